//! Finding the reaction and the aim with which a persona plays as recorded people did.
//!
//! Neither can be read from a recording, so bots play the very fights that the people won, and are adjusted until two
//! things agree: the health that they lose, which goes mostly by reaction, and the angle by which their attacks are
//! off, which goes mostly by aim. Each step plays the four corners of a box round the guess, lays a plane through
//! each measure, and moves to where both planes meet the people's values. The box shrinks from step to step.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use sim::bots::{Persona, Reflexes};
use sim::people::{Conduct, Visit};
use sim::rating::Lineup;
use sim::time::seconds;
use sim::trial::Estimate;

use super::figures::People;
use crate::words::counted;

const FEWEST_FIGHTS: usize = 3;
const FEWEST_ATTACKS: u32 = 20;
const MOST_FIGHTS: usize = 128;
/// For each guess, in whole rounds of the fights.
const FEWEST_RUNS: usize = 96;

const FIRST_GUESS: Guess = Guess { log_reaction: 2.8, aim: 14.0 };
/// Half the sides of each step's box.
const BOXES: [Guess; 3] = [
    Guess { log_reaction: 0.55, aim: 10.0 },
    Guess { log_reaction: 0.35, aim: 6.0 },
    Guess { log_reaction: 0.25, aim: 4.0 },
];
/// A plane is trusted for so many of those from its middle.
const TRUST: f32 = 2.5;
/// Slopes are taken to be at least these, since noise may make them flat or turn them round.
const LEAST_COST_SLOPE: f32 = 0.2;
const LEAST_MISS_SLOPE: f32 = 0.001;
/// Added to costs, so that a harmless fight has a logarithm.
const SCRATCH: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    #[error("the recordings hold {} that people won, and a fit needs {FEWEST_FIGHTS}", counted(*.0, "fight"))]
    TooFewFights(usize),
    #[error("people made {} in the recorded fights, and a fit needs {FEWEST_ATTACKS}", counted(*.0 as usize, "attack"))]
    TooFewAttacks(u32),
    #[error("the recorded fights hardly hurt even slow bots, so they say nothing of reactions")]
    Harmless,
    #[error("the fit was cancelled")]
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub persona: Persona,
    pub reflexes: Reflexes,
    /// In seconds, the reactions that these fights cannot tell from it.
    pub reaction_interval: [f32; 2],
    pub fights: u32,
    /// The health bars that the mean fight cost the people, and costs the fitted bots.
    pub people_cost: f32,
    pub bot_cost: f32,
    /// Whether those agree. People may play better or worse than any bot can.
    pub is_close: bool,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fit { persona, reflexes, reaction_interval: [low, high], people_cost, bot_cost, .. } = *self;
        write!(
            f,
            "the {persona}, fitted to {}, reacts in {:.2} s ({low:.2} to {high:.2}) and aims within {}°. A fight costs \
             it {:.0}%, and cost the people {:.0}%",
            counted(self.fights as usize, "fight"),
            seconds(reflexes.reaction),
            reflexes.aim_error_degrees,
            bot_cost * 100.0,
            people_cost * 100.0,
        )?;
        if self.is_close {
            Ok(())
        } else {
            f.write_str(": no reaction brings it closer, so try another persona")
        }
    }
}

/// The reaction is in ticks, and the aim in degrees.
#[derive(Clone, Copy)]
struct Guess {
    log_reaction: f32,
    aim: f32,
}

impl Guess {
    fn of(reflexes: Reflexes) -> Guess {
        Guess { log_reaction: (reflexes.reaction as f32).ln(), aim: reflexes.aim_error_degrees as f32 }
    }

    /// The nearest that a bot can have.
    fn reflexes(self) -> Reflexes {
        let within = |value: f32, range: RangeInclusive<u32>| {
            (value.round() as u32).clamp(*range.start(), *range.end())
        };
        Reflexes {
            reaction: within(self.log_reaction.exp(), Reflexes::REACTIONS),
            aim_error_degrees: within(self.aim, Reflexes::AIM_ERRORS),
        }
    }
}

fn mean_cost(conducts: &[Conduct]) -> f32 {
    conducts.iter().map(|conduct| conduct.cost).sum::<f32>() / conducts.len() as f32
}

fn log_cost(conducts: &[Conduct]) -> f32 {
    (mean_cost(conducts) + SCRATCH).ln()
}

fn attacks(conducts: &[Conduct]) -> u32 {
    conducts.iter().map(|conduct| conduct.attacks).sum()
}

fn mean_miss(conducts: &[Conduct]) -> f32 {
    conducts.iter().map(|conduct| conduct.missed_by).sum::<f32>() / attacks(conducts).max(1) as f32
}

/// How a measure changes over a box.
struct Plane {
    /// From the middle of the box to the people's value.
    gap: f32,
    by_reaction: f32,
    by_aim: f32,
}

impl Plane {
    /// `corners` are quick and true, quick and wild, slow and true, slow and wild.
    fn through(corners: [f32; 4], half: Guess, wanted: f32) -> Plane {
        let [a, b, c, d] = corners;
        Plane {
            gap: wanted - (a + b + c + d) / 4.0,
            by_reaction: (c + d - a - b) / (4.0 * half.log_reaction),
            by_aim: (b + d - a - c) / (4.0 * half.aim),
        }
    }
}

struct Fitter<'a, OnGuess> {
    fights: Vec<&'a Visit>,
    people: Vec<Conduct>,
    lineup: Lineup,
    cancel: &'a AtomicBool,
    on_guess: OnGuess,
}

impl<OnGuess: Fn() + Sync> Fitter<'_, OnGuess> {
    /// Run `n` is of fight `n`, counted round. Guesses with the same `dice` meet the same luck.
    fn play(&self, reflexes: Reflexes, dice: usize) -> Result<Vec<Conduct>, FitError> {
        let runs = FEWEST_RUNS.next_multiple_of(self.fights.len());
        let play = |run: usize| {
            let trial = &self.fights[run % self.fights.len()].trial;
            let lineup = Lineup { reflexes: Some(reflexes), players: trial.lineup().players, ..self.lineup };
            Conduct::of_bots(&trial.played_by(lineup), (dice * runs + run) as u32, self.cancel)
        };
        let conducts = (0..runs).into_par_iter().map(play).collect::<Option<_>>();
        (self.on_guess)();
        conducts.ok_or(FitError::Cancelled)
    }

    /// A better guess, and how steeply the logarithm of the cost rises with that of the reaction.
    fn step(&self, guess: Guess, reach: Guess, dice: usize) -> Result<(Guess, f32), FitError> {
        let corner = |side: f32| {
            Guess {
                log_reaction: guess.log_reaction + side * reach.log_reaction,
                aim: guess.aim + side * reach.aim,
            }
            .reflexes()
        };
        let (best, worst) = (corner(-1.0), corner(1.0));
        let corners = [
            best,
            Reflexes { reaction: best.reaction, ..worst },
            Reflexes { reaction: worst.reaction, ..best },
            worst,
        ];
        let played: Vec<_> =
            corners.into_iter().map(|corner| self.play(corner, dice)).collect::<Result<_, _>>()?;
        if dice == 0 && mean_cost(&played[3]) < SCRATCH {
            return Err(FitError::Harmless);
        }
        let (low, high) = (Guess::of(best), Guess::of(worst));
        let half = Guess {
            log_reaction: (high.log_reaction - low.log_reaction) / 2.0,
            aim: (high.aim - low.aim) / 2.0,
        };
        let plane = |measure: fn(&[Conduct]) -> f32| {
            Plane::through(
                std::array::from_fn(|corner| measure(&played[corner])),
                half,
                measure(&self.people),
            )
        };
        let (cost, miss) = (plane(log_cost), plane(mean_miss));
        let (cost_slope, miss_slope) =
            (cost.by_reaction.max(LEAST_COST_SLOPE), miss.by_aim.max(LEAST_MISS_SLOPE));
        let middle = Guess { log_reaction: low.log_reaction + half.log_reaction, aim: low.aim + half.aim };
        // Each in turn, so that one that has come to its limit leaves the other as good as it can be.
        let mut next = middle;
        for _ in 0..8 {
            let aim = (miss.gap - miss.by_reaction * (next.log_reaction - middle.log_reaction)) / miss_slope;
            next.aim = middle.aim + aim.clamp(-TRUST * reach.aim, TRUST * reach.aim);
            next = Guess::of(next.reflexes());
            let reaction = (cost.gap - cost.by_aim * (next.aim - middle.aim)) / cost_slope;
            next.log_reaction =
                middle.log_reaction + reaction.clamp(-TRUST * reach.log_reaction, TRUST * reach.log_reaction);
            next = Guess::of(next.reflexes());
        }
        Ok((next, cost_slope))
    }
}

impl Fit {
    /// How many guesses a fit plays.
    pub const GUESSES: usize = 4 * BOXES.len() + 1;

    /// Of `lineup`, the persona and the seed count. It uses rayon's pool, and calls `on_guess` after each guess.
    pub fn find(
        people: &People,
        lineup: Lineup,
        cancel: &AtomicBool,
        on_guess: impl Fn() + Sync,
    ) -> Result<Fit, FitError> {
        let won: Vec<_> = people.visits().filter(|visit| visit.is_a_won_fight).collect();
        let count = won.len().min(MOST_FIGHTS);
        let fights: Vec<_> = (0..count).map(|index| won[index * won.len() / count]).collect();
        let people: Vec<_> = fights.iter().map(|fight| fight.conduct).collect();
        if count < FEWEST_FIGHTS {
            return Err(FitError::TooFewFights(count));
        } else if attacks(&people) < FEWEST_ATTACKS {
            return Err(FitError::TooFewAttacks(attacks(&people)));
        }
        let fitter = Fitter { fights, people, lineup, cancel, on_guess };
        let (mut guess, mut mean_slope) = (FIRST_GUESS, 0.0);
        for (dice, reach) in BOXES.into_iter().enumerate() {
            let (better, slope) = fitter.step(guess, reach, dice)?;
            (guess, mean_slope) = (better, mean_slope + slope / BOXES.len() as f32);
        }

        let bots = fitter.play(guess.reflexes(), BOXES.len())?;
        let surplus = |(fight, person): (usize, &Conduct)| {
            person.cost - mean_cost(&bots.iter().skip(fight).step_by(count).copied().collect::<Vec<_>>())
        };
        let gap = Estimate::of(fitter.people.iter().enumerate().map(surplus));
        let doubt = gap.margin / (mean_cost(&bots) + SCRATCH) / mean_slope;
        let reaction_at =
            |off: f32| seconds(Guess { log_reaction: guess.log_reaction + off, ..guess }.reflexes().reaction);
        Ok(Fit {
            persona: lineup.persona,
            reflexes: guess.reflexes(),
            reaction_interval: [-doubt, doubt].map(reaction_at),
            fights: count as u32,
            people_cost: mean_cost(&fitter.people),
            bot_cost: mean_cost(&bots),
            is_close: !gap.is_real(),
        })
    }
}
