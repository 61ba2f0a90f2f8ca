//! Many short rounds of an arena or a duel, and what they add up to.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::Pos;
use level::{Level, ModeKind};
use rayon::prelude::*;
use sim::bots::{Persona, Reflexes};
use sim::time::{Tick, seconds};
use sim::trial::{Appearance, Estimate, Round, Trial};

use super::spawn_area::{SpawnArea, SpawnAreas, most_central};
use super::unused_ground::UnusedGround;
use crate::words::{clock, counted, in_percent};

/// One bot has nobody to contend with.
const USUAL_PLAYERS: u16 = 4;
const FAIR_CHANCE: f32 = 0.5;
/// A map has many areas, so one must be off by more than its interval, and by enough to be felt.
const MARGINS_OF_DOUBT: f32 = 1.5;
const FELT: f32 = 0.05;
const FEWEST_STARTS: u32 = 8;
/// Rounds are summed so many at a time, which bounds the memory.
const BATCH: u32 = 256;

pub struct ContestPlan {
    /// They take turns, and all the players of a round are of one.
    pub personas: Vec<Persona>,
    pub reflexes: Option<Reflexes>,
    pub players: u16,
    pub seed: u64,
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Fairness {
    /// As far as these rounds can tell.
    Fair,
    Favoured,
    Handicapped,
}

/// How long players take to meet another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting(Tick);

impl Meeting {
    /// The time by which this share of the players has.
    fn of(appearances: &[Appearance], share: f32) -> Option<Meeting> {
        let mut times: Vec<_> = appearances.iter().filter_map(|appearance| appearance.met_after).collect();
        times.sort_unstable();
        times.get((times.len() as f32 * share) as usize).copied().map(Meeting)
    }

    /// None if it is longer than was played.
    pub fn seconds(self) -> Option<f32> {
        (self.0 < Round::LONGEST).then(|| seconds(self.0))
    }
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let over = if self.seconds().is_none() { "over " } else { "" };
        f.pad(&format!("{over}{}", clock(seconds(self.0).round())))
    }
}

/// What came of appearing in one area.
pub struct SpawnResults {
    /// Users' text, so it needs escaping.
    pub name: String,
    /// A tile near its middle.
    pub tile: Pos,
    /// The chance of being ahead of a given rival when the round is scored. Its runs are the starts here.
    pub chance: Estimate,
    pub fairness: Fairness,
    /// The share of players that had by then been eaten, or were in a battle at once.
    pub clashes: f32,
    pub meeting: Option<Meeting>,
}

impl SpawnResults {
    fn of(name: String, appearances: &[Appearance]) -> SpawnResults {
        let chance = Estimate::of(appearances.iter().map(|appearance| appearance.standing));
        let lead = chance.mean - FAIR_CHANCE;
        let is_clear =
            chance.runs >= FEWEST_STARTS && lead.abs() > (MARGINS_OF_DOUBT * chance.margin).max(FELT);
        SpawnResults {
            name,
            tile: most_central(&appearances.iter().map(|appearance| appearance.tile).collect::<Vec<_>>()),
            chance,
            fairness: match (is_clear, lead > 0.0) {
                (false, _) => Fairness::Fair,
                (true, true) => Fairness::Favoured,
                (true, false) => Fairness::Handicapped,
            },
            clashes: appearances.iter().filter(|it| it.has_clashed).count() as f32 / appearances.len() as f32,
            meeting: Meeting::of(appearances, 0.5),
        }
    }

    /// "47% ±6", or "unknown" after only a few starts.
    pub fn chance_in_words(&self) -> String {
        if self.chance.runs < FEWEST_STARTS { "unknown".to_owned() } else { in_percent(self.chance) }
    }
}

pub struct Contest {
    pub level: Arc<Level>,
    pub rounds: u32,
    pub players: u16,
    pub spawns: Vec<SpawnResults>,
    /// When half of the players have met another, and when nine in ten have.
    pub meeting: Option<(Meeting, Meeting)>,
    /// None if the rounds were too few for so large a map.
    pub unused: Option<UnusedGround>,
}

impl Contest {
    pub fn suits(mode: ModeKind) -> bool {
        !mode.can_be_won()
    }

    /// For a playable level. It uses rayon's pool, and calls `on_round` after each round. `None` means that `cancel`
    /// was set.
    pub fn play(
        level: &Arc<Level>,
        plan: &ContestPlan,
        cancel: &AtomicBool,
        on_round: impl Fn() + Sync,
    ) -> Option<Contest> {
        let &ContestPlan { ref personas, reflexes, players, seed, rounds } = plan;
        let players = if players > 1 { players } else { USUAL_PLAYERS };
        let play = |number: u32| {
            let persona = personas[number as usize % personas.len()];
            Trial { reflexes, players, seed, ..Trial::new(Arc::clone(level), persona) }.round(number, cancel)
        };
        let (mut appearances, mut steps) = (Vec::new(), HashMap::new());
        for first in (0..rounds).step_by(BATCH as usize) {
            let batch = (first..rounds.min(first + BATCH)).into_par_iter().map(play).inspect(|_| on_round());
            for round in batch.collect::<Option<Vec<Round>>>()? {
                appearances.extend(round.appearances);
                round.steps.into_iter().for_each(|(tile, count)| *steps.entry(tile).or_default() += count);
            }
        }
        let (areas, mut by_area) = (SpawnAreas::of(level), BTreeMap::<SpawnArea, Vec<_>>::new());
        appearances
            .iter()
            .for_each(|&appearance| by_area.entry(areas.at(appearance.tile)).or_default().push(appearance));
        Some(Contest {
            level: Arc::clone(level),
            rounds,
            players,
            spawns: by_area.iter().map(|(&area, own)| SpawnResults::of(areas.name(area), own)).collect(),
            meeting: Meeting::of(&appearances, 0.5).zip(Meeting::of(&appearances, 0.9)),
            unused: UnusedGround::of(level, &steps),
        })
    }

    pub fn settings(&self) -> String {
        let (rounds, length) = (counted(self.rounds as usize, "round"), seconds(Round::LENGTH));
        format!("{rounds} of {length} s with {}", counted(self.players.into(), "player"))
    }

    /// What [`SpawnResults::clashes`] counts.
    pub fn clash_name(&self) -> &'static str {
        if self.level.mode == ModeKind::Arena { "eaten" } else { "ambushed" }
    }

    /// A sentence each on fairness, meeting and ground, in lower case and with no full stop.
    pub fn findings(&self) -> Vec<String> {
        let unfair = self.spawns.iter().filter(|spawn| spawn.fairness != Fairness::Fair).count();
        let fairness = match unfair {
            0 => "no spawn area is shown to be unfair".to_owned(),
            1 => format!("1 of {} is unfair", counted(self.spawns.len(), "spawn area")),
            _ => format!("{unfair} of {} are unfair", counted(self.spawns.len(), "spawn area")),
        };
        let meeting = self.meeting.map(|(half, most)| {
            format!("half of the players meet another after {half}, and nine in ten after {most}")
        });
        let ground = match &self.unused {
            None => "the rounds were too few to tell which ground of so large a map is unused".to_owned(),
            Some(unused) if unused.patches.is_empty() => "all the ground is used".to_owned(),
            Some(UnusedGround { patches, share }) => {
                format!(
                    "{:.0}% of the ground is hardly used, in {}",
                    (share * 100.0).max(1.0),
                    counted(patches.len(), "patch")
                )
            }
        };
        [fairness].into_iter().chain(meeting).chain([ground]).collect()
    }
}
