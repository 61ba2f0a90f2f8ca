//! Finding an encounter that gives one room its target.
//!
//! Runs are what it costs, so each candidate gets only as many as it takes to rule it out. The number of enemies is
//! found first, by jumps and then between the nearest on either side. If one enemy is too large a step, single
//! enemies are swapped. All candidates meet the same dice.

use std::sync::atomic::AtomicBool;

use formats::Encounter;
use sim::rating::{Rating, RoomTrial};

use super::mix::Mix;
use super::outcome::{Shortfall, can_be_won};
use crate::words::causes;

/// In health bars, or above a target of 1 in shares of it: how near a figure must be, how near it is tried for,
/// and the margin to which it is measured.
const MET: f32 = 0.05;
const AIM: f32 = 0.03;
const MARGIN: f32 = 0.04;
/// After this many near misses, one that is not within `AIM` will do.
const NEAR_MISSES: usize = 2;
const FIRST_RUNS: u32 = 16;
const RUNS_FOR_ADVICE: u32 = 64;
const TRIES_PER_MIX: usize = 20;
/// Difficulty grows faster than the number of enemies, since more of them also last longer.
const ENEMIES_EXPONENT: f32 = 0.65;

struct Candidate {
    /// None for the room as it is.
    change: Option<Encounter>,
    encounter: Encounter,
    trial: RoomTrial,
    rating: Rating,
}

impl Candidate {
    fn can_be_won(&self) -> bool {
        can_be_won(self.rating.stuck_runs(), self.rating.runs())
    }

    fn cost(&self) -> f32 {
        if self.can_be_won() { self.rating.estimate().mean } else { f32::INFINITY }
    }
}

pub(super) struct Found {
    pub(super) change: Option<Encounter>,
    pub(super) trial: RoomTrial,
    pub(super) rating: Rating,
    pub(super) shortfall: Option<Shortfall>,
}

/// Its methods give `None` if `cancel` was set.
pub(super) struct Search<'a> {
    room: RoomTrial,
    target: f32,
    /// The enemies that fit.
    most: u32,
    is_pinned: bool,
    cancel: &'a AtomicBool,
    tried: Vec<Candidate>,
}

impl<'a> Search<'a> {
    pub(super) fn new(room: RoomTrial, target: f32, most: u32, cancel: &'a AtomicBool) -> Search<'a> {
        Search { room, target, most, is_pinned: false, cancel, tried: Vec::new() }
    }

    /// For a room that may not be changed.
    pub(super) fn only_measure(mut self) -> Option<Found> {
        self.is_pinned = true;
        self.try_out(None, Encounter::default())?;
        self.conclude()
    }

    /// `own` is the room's encounter, which stays if it will do. `others` are the kit's species.
    pub(super) fn run(
        mut self,
        own: Option<Encounter>,
        first: Encounter,
        mix: &Mix,
        others: &[&str],
    ) -> Option<Found> {
        self.try_out(Some(first).filter(|&first| own != Some(first)), first)?;
        self.follow(mix, 0, others)?;
        // Each species alone, for a room whose own are too weak.
        for species in others {
            if self.is_done() || !self.is_always_too_easy() {
                break;
            }
            let (mix, start) = (Mix::only(species), self.tried.len());
            let first = mix.resized(Encounter::default(), self.most.min(4));
            self.try_out(Some(first), first)?;
            self.follow(&mix, start, &[])?;
        }
        self.conclude()
    }

    /// Goes on from the candidates that have been tried since `start`.
    fn follow(&mut self, mix: &Mix, start: usize, others: &[&str]) -> Option<()> {
        while !self.is_done() && self.tried.len() - start < TRIES_PER_MIX {
            let Some(next) = self.next_to_try(&self.tried[start..], mix, others) else { break };
            self.try_out(Some(next), next)?;
        }
        Some(())
    }

    /// Plays until the candidate is ruled out or measured.
    fn try_out(&mut self, change: Option<Encounter>, encounter: Encounter) -> Option<()> {
        let trial = change.map_or_else(|| self.room.clone(), |change| self.room.with_encounter(change));
        let mut candidate = Candidate { change, encounter, trial, rating: Rating::default() };
        let tolerance = if change.is_none() { MET } else { AIM };
        candidate.rating.play(&candidate.trial, FIRST_RUNS, self.cancel)?;
        while candidate.can_be_won()
            && !candidate.rating.estimate().is_off(self.target, tolerance)
            && !self.is_measured(&candidate)
        {
            candidate.rating.play(&candidate.trial, Rating::BATCH, self.cancel)?;
        }
        self.tried.push(candidate);
        Some(())
    }

    fn next_to_try(&self, tried: &[Candidate], mix: &Mix, others: &[&str]) -> Option<Encounter> {
        let (easier, harder): (Vec<_>, Vec<_>) =
            tried.iter().partition(|candidate| candidate.cost() < self.target);
        let nearest = self.nearest(tried)?;
        let total = match (self.nearest(easier), self.nearest(harder)) {
            (Some(easier), Some(harder)) => {
                let [few, many] = [easier, harder].map(|candidate| candidate.encounter.total());
                let share = (self.target - easier.cost()) / (harder.cost() - easier.cost());
                let between =
                    || (few + (share * (many - few) as f32).round() as u32).clamp(few + 1, many - 1);
                (many > few + 1).then(between)
            }
            (Some(_), None) => {
                let largest = tried.iter().max_by_key(|candidate| candidate.encounter.total())?;
                let now = Some(largest.encounter.total()).filter(|&now| now < self.most)?;
                Some(self.jump_from(largest).clamp(now + 1, 2 * now + 1).min(self.most))
            }
            (None, _) => {
                let smallest = tried.iter().min_by_key(|candidate| candidate.encounter.total())?;
                Some(self.jump_from(smallest).min(smallest.encounter.total().checked_sub(1)?).min(self.most))
            }
        };
        let resized = total.map(|total| mix.resized(nearest.encounter, total));
        let variations = mix.variations(nearest.encounter, nearest.cost() < self.target, others);
        let is_new =
            |next: &Encounter| next.total() <= self.most && tried.iter().all(|it| it.encounter != *next);
        resized.into_iter().chain(variations).find(is_new)
    }

    /// The number of enemies that should give the target.
    fn jump_from(&self, candidate: &Candidate) -> u32 {
        let factor = (self.target / candidate.cost().max(0.01)).powf(ENEMIES_EXPONENT);
        (candidate.encounter.total() as f32 * factor).round() as u32
    }

    fn scaled(&self, tolerance: f32) -> f32 {
        tolerance * self.target.max(1.0)
    }

    fn gap(&self, candidate: &Candidate) -> f32 {
        (candidate.cost() - self.target).abs()
    }

    fn is_measured(&self, candidate: &Candidate) -> bool {
        candidate.rating.is_within(self.scaled(MARGIN))
    }

    fn nearest<'c>(&self, candidates: impl IntoIterator<Item = &'c Candidate>) -> Option<&'c Candidate> {
        candidates.into_iter().min_by(|a, b| self.gap(a).total_cmp(&self.gap(b)))
    }

    fn is_done(&self) -> bool {
        let measured = self.tried.iter().filter(|candidate| self.is_measured(candidate));
        let has_tried_enough = measured.clone().count() > NEAR_MISSES;
        self.nearest(measured).is_some_and(|best| {
            self.gap(best) <= self.scaled(if has_tried_enough || best.change.is_none() { MET } else { AIM })
        })
    }

    fn is_always_too_easy(&self) -> bool {
        self.tried.iter().all(|candidate| candidate.cost() < self.target)
    }

    fn conclude(mut self) -> Option<Found> {
        let is_too_easy = self.is_always_too_easy();
        let has_no_harder_win = self.tried.iter().all(|it| !it.can_be_won() || it.cost() < self.target);
        let is_always_too_hard = self.tried.iter().all(|it| it.cost() >= self.target);
        let nearest = (0..self.tried.len())
            .min_by(|&a, &b| self.gap(&self.tried[a]).total_cmp(&self.gap(&self.tried[b])));
        let mut best = self.tried.swap_remove(nearest?);
        // One that is far off needs no better figure, and may be very slow to play.
        while self.gap(&best) <= self.scaled(MET) && !self.is_measured(&best) {
            best.rating.play(&best.trial, Rating::BATCH, self.cancel)?;
        }
        let shortfall = if self.gap(&best) <= self.scaled(MET) {
            None
        } else if self.is_pinned {
            Some(Shortfall::Pinned)
        } else if is_too_easy {
            Some(self.too_easy(&mut best)?)
        } else if has_no_harder_win {
            Some(Shortfall::CannotBeWon)
        } else if is_always_too_hard {
            Some(Shortfall::TooHardWhenEmpty {
                causes: causes(&best.rating.harms(), &self.room.level().rules),
            })
        } else {
            Some(Shortfall::StepsOver)
        };
        Some(Found { change: best.change, trial: best.trial, rating: best.rating, shortfall })
    }

    /// Cover also shields enemies, so less of it is advised only where that has been seen to help.
    fn too_easy(&self, best: &mut Candidate) -> Option<Shortfall> {
        let mut without_cover = None;
        if let Some(bare) = best.trial.without_cover() {
            best.rating.play(&best.trial, RUNS_FOR_ADVICE.saturating_sub(best.rating.runs()), self.cancel)?;
            let mut rating = Rating::default();
            rating.play(&bare, RUNS_FOR_ADVICE, self.cancel)?;
            let change = rating.change_from(&best.rating);
            without_cover = (change.is_real() && change.mean > 0.0).then(|| rating.estimate());
        }
        Some(Shortfall::TooEasyWhenFull { enemies: self.most, without_cover })
    }
}
