//! Measuring the costs by which endless mode fills its depths, for a map's kit and rules and for this lineup.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::Details;
use level::layout::RoomKind;
use level::{Level, ModeKind};
use rayon::prelude::*;
use sim::modes::endless::{Garrison, GeneratedDepth, target_at};
use sim::rating::{Approaches, Lineup, RoomTrial};
use sim::trial::Estimate;

use super::outcome::can_be_won;

/// Chambers differ more than runs of one chamber do, so each is played once.
const CHAMBERS: usize = 192;
/// The least that the game numbers take.
const LEAST_COST: f64 = 0.001;
const MOST_COST: f64 = 1000.0;

pub struct DepthCost {
    /// The game number that holds it, and that number's value now.
    pub name: &'static str,
    pub before: f32,
    pub measured: Estimate,
}

pub struct DepthCosts {
    pub costs: Vec<DepthCost>,
    /// Bots could not finish many of the fights, so the figures say nothing.
    pub are_stuck: bool,
}

impl DepthCosts {
    pub fn are_used_by(level: &Level) -> bool {
        level.mode == ModeKind::Endless && target_at(2, &level.rules.endless).is_some()
    }

    /// It uses rayon's pool, and calls `on_cost` after each cost. `None` means that `cancel` was set.
    pub(super) fn measure(
        level: &Level,
        lineup: Lineup,
        cancel: &AtomicBool,
        on_cost: impl Fn(),
    ) -> Option<DepthCosts> {
        let mut found = DepthCosts { costs: Vec::new(), are_stuck: false };
        for (garrison, name, before) in Garrison::measured(&level.rules.endless) {
            let trials = chambers(level, garrison, lineup);
            let runs = trials.par_iter().enumerate().map(|(run, trial)| {
                let tally = trial.watch(run as u32, cancel, |_| {})?;
                let cost: f32 = tally.rooms.values().map(|room| room.difficulty(&level.rules)).sum();
                Some((cost, tally.stuck.is_empty()))
            });
            let runs: Vec<_> = runs.collect::<Option<_>>()?;
            let stuck = runs.iter().filter(|&&(_, is_won)| !is_won).count();
            found.are_stuck |= runs.is_empty() || !can_be_won(stuck as u32, runs.len() as u32);
            on_cost();
            found.costs.push(DepthCost {
                name,
                before,
                measured: Estimate::of(runs.iter().map(|run| run.0)),
            });
        }
        Some(found)
    }

    /// Numbers that chance could have moved so far stay as they are.
    pub(super) fn change_anything(&self) -> bool {
        let has_moved =
            |cost: &DepthCost| (cost.measured.mean - cost.before).abs() > 2.0 * cost.measured.margin;
        !self.are_stuck && self.costs.iter().any(has_moved)
    }

    pub(super) fn apply(&self, details: &mut Details) {
        for cost in self.costs.iter().filter(|_| self.change_anything()) {
            let spellings: Vec<_> = details.rules.iter().map(|(name, _)| name.to_owned()).collect();
            for spelling in spellings.iter().filter(|spelling| spelling.eq_ignore_ascii_case(cost.name)) {
                details.rules.remove(spelling);
            }
            let rounded = (f64::from(cost.measured.mean) * 1000.0).round() / 1000.0;
            details.rules.set(cost.name, rounded.clamp(LEAST_COST, MOST_COST));
        }
    }

    /// What comes of them, to follow "the depths".
    pub fn verdict(&self) -> &'static str {
        if self.are_stuck {
            "cannot be measured, because bots cannot win in their chambers"
        } else if self.change_anything() {
            "get new costs, which bring them back to their curve"
        } else {
            "are on their curve"
        }
    }
}

/// Of generated dungeons in every style.
fn chambers(level: &Level, garrison: Garrison, lineup: Lineup) -> Vec<RoomTrial> {
    let chambers_of = |number: u32| -> Vec<_> {
        let seed = lineup.seed.wrapping_mul(CHAMBERS as u64).wrapping_add(number.into());
        let dungeon = GeneratedDepth::new(2 + number % 6, seed, level).manned_by(garrison, &level.rules);
        let approaches = Approaches::of(&Arc::new(dungeon));
        let rooms = approaches.level().layout.rooms().filter(|(_, room)| room.kind() == RoomKind::Chamber);
        rooms.map(|(room, _)| RoomTrial::new(&approaches, room, lineup)).collect()
    };
    (0..CHAMBERS as u32).flat_map(chambers_of).take(CHAMBERS).collect()
}
