//! The runs of one room so far, which more runs refine.

use std::sync::atomic::AtomicBool;

use super::room_trial::RoomTrial;
use crate::harm::Harm;
use crate::time::TICKS_PER_SECOND;
use crate::trial::{Estimate, RoomTally, Stuck, Tally};

/// Fewer runs can look steady by chance, and stopping then would make the intervals too narrow.
const MIN_RUNS: u32 = 64;
const MAX_RUNS: u32 = 1024;
/// The play after which a room of very long fights is left as it is, summed over the players.
const MAX_TICKS: u64 = 8 * 60 * 60 * TICKS_PER_SECOND as u64;

/// Runs 0, 1, 2 and so on of a [`RoomTrial`], or of any that [plays like it](RoomTrial::plays_like).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rating {
    /// The health bars that each run cost a player.
    costs: Vec<f32>,
    /// With the places of the cut-out.
    tally: Tally,
}

impl Rating {
    /// The margin at which a rating is settled.
    pub const MARGIN: f32 = 0.05;
    /// Whether it is settled is asked after every so many runs.
    pub const BATCH: u32 = 8;

    /// Plays until it [is settled](Rating::is_settled). `None` means that `cancel` was set.
    pub fn settled(trial: &RoomTrial, cancel: &AtomicBool) -> Option<Rating> {
        let mut rating = Rating::default();
        while !rating.is_settled() {
            rating.play(trial, Rating::BATCH, cancel)?;
        }
        Some(rating)
    }

    /// Plays the next so many runs on the calling thread. If `cancel` is set, it keeps the runs that were finished
    /// and gives `None`.
    pub fn play(&mut self, trial: &RoomTrial, runs: u32, cancel: &AtomicBool) -> Option<()> {
        for _ in 0..runs {
            let run = trial.watch(self.runs(), cancel, |_| {})?;
            self.costs.push(run.rooms.values().map(|room| room.difficulty(&trial.level().rules)).sum());
            self.tally = std::mem::take(&mut self.tally).merged(run);
        }
        Some(())
    }

    pub fn runs(&self) -> u32 {
        self.costs.len() as u32
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::of(self.costs.iter().copied())
    }

    /// Whether it is within [`MARGIN`](Rating::MARGIN), or has reached its cap.
    pub fn is_settled(&self) -> bool {
        self.is_within(Rating::MARGIN)
    }

    /// The same, for another margin.
    pub fn is_within(&self, margin: f32) -> bool {
        let is_precise = || self.runs() >= MIN_RUNS && self.estimate().margin <= margin;
        self.runs().is_multiple_of(Rating::BATCH) && (self.is_at_its_cap() || is_precise())
    }

    /// The play that it has taken so far, summed over the players.
    pub fn ticks(&self) -> u64 {
        self.tally.stats.ticks
    }

    /// The runs in which the bots could not finish.
    pub fn stuck_runs(&self) -> u32 {
        self.tally.stuck.len() as u32
    }

    /// What did the damage, and the share of each, the worst first.
    pub fn harms(&self) -> Vec<(Harm, f32)> {
        self.tally.rooms.values().flat_map(RoomTally::harms).collect()
    }

    /// A fight that bots have never finished will not get a better figure from more runs.
    pub fn is_at_its_cap(&self) -> bool {
        let is_hopeless = self.runs() >= Rating::BATCH && self.tally.cleared() == 0;
        self.runs() >= MAX_RUNS || self.ticks() >= MAX_TICKS || is_hopeless
    }

    /// How much harder it is than `earlier`, run for run. See [`Estimate::is_real`].
    pub fn change_from(&self, earlier: &Rating) -> Estimate {
        Estimate::of(self.costs.iter().zip(&earlier.costs).map(|(now, before)| now - before))
    }

    /// The run whose cost is nearest to the mean.
    pub fn typical_run(&self) -> Option<u32> {
        let mean = self.estimate().mean;
        self.run_with_least(|cost| (cost - mean).abs())
    }

    pub fn worst_run(&self) -> Option<u32> {
        self.run_with_least(|cost| -cost)
    }

    fn run_with_least(&self, measure: impl Fn(f32) -> f32) -> Option<u32> {
        (0..self.runs()).min_by(|&a, &b| measure(self.cost_of(a)).total_cmp(&measure(self.cost_of(b))))
    }

    /// In health bars, for a run that has been played.
    pub fn cost_of(&self, run: u32) -> f32 {
        self.costs[run as usize]
    }

    /// Time, deaths, damage and its causes, and the runs that were not finished, on the whole map of `trial`.
    pub fn tally(&self, trial: &RoomTrial) -> Tally {
        let (Tally { durations, stuck, stats, score, rooms, tiles, .. }, corner) =
            (&self.tally, trial.corner());
        let place = |stuck: &Stuck| Stuck { tile: stuck.tile + corner, room: Some(trial.room()), ..*stuck };
        Tally {
            durations: durations.clone(),
            stuck: stuck.iter().map(place).collect(),
            stats: *stats,
            score: *score,
            depths: Vec::new(),
            rooms: rooms.values().map(|room| (trial.room(), room.clone())).collect(),
            tiles: tiles.iter().map(|(&tile, &stats)| (tile + corner, stats)).collect(),
        }
    }
}
