//! Balancing every room of a map that has a target.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::{Details, DifficultyTarget, Encounter, Pos};
use level::layout::RoomId;
use level::{Level, ModeKind};
use rayon::prelude::*;
use sim::modes::endless::Garrison;
use sim::rating::{Approaches, Lineup, RoomTrial, order_of_play};

use super::depth_costs::DepthCosts;
use super::mix::{Mix, usual_species};
use super::outcome::{BalancedRoom, Shortfall};
use super::search::Search;

/// With less floor for each, enemies stand in one another's way.
const TILES_PER_ENEMY: u32 = 8;

pub struct Balance {
    pub level: Arc<Level>,
    /// Each room that has a target, in the order of play.
    pub rooms: Vec<BalancedRoom>,
    /// For endless mode.
    pub depths: Option<DepthCosts>,
}

fn rooms_with_targets(level: &Level) -> BTreeSet<RoomId> {
    let rooms = level.map.details().rooms.keys().filter_map(|&anchor| level.layout.room_at(anchor));
    rooms.filter(|&room| level.layout.target(room).is_some()).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum CannotBalance {
    #[error("{0} mode has no fights to balance")]
    NoFights(ModeKind),
    #[error("no room has a target")]
    NoTargets,
}

impl Balance {
    /// How many steps [`find`](Balance::find) takes.
    pub fn steps(level: &Level) -> Result<usize, CannotBalance> {
        if !level.mode.needs().chambers {
            return Err(CannotBalance::NoFights(level.mode));
        }
        let costs =
            if DepthCosts::are_used_by(level) { Garrison::measured(&level.rules.endless).len() } else { 0 };
        Some(rooms_with_targets(level).len() + costs)
            .filter(|&steps| steps > 0)
            .ok_or(CannotBalance::NoTargets)
    }

    /// For a level whose mode has fights. It uses rayon's pool, and calls `on_step` after each step. `None` means that
    /// `cancel` was set.
    pub fn find(
        level: &Arc<Level>,
        lineup: Lineup,
        cancel: &AtomicBool,
        on_step: impl Fn() + Sync,
    ) -> Option<Balance> {
        let (approaches, mut unreachable) = (Approaches::of(level), rooms_with_targets(level));
        let stops = order_of_play(&approaches).into_iter().map(|stop| stop.room);
        let mut rooms: Vec<_> = stops.filter(|room| unreachable.remove(room)).collect();
        rooms.extend(unreachable);
        let aims: Vec<_> =
            rooms.into_iter().filter_map(|room| Some((room, level.layout.target(room)?))).collect();
        // One at a time, since a hard room takes many times as long as an easy one.
        let aims = aims.into_par_iter().with_max_len(1).enumerate();
        let balanced = aims.map(|(turn, aim)| balance_room(&approaches, aim, turn as u64, lineup, cancel));
        let depths = if DepthCosts::are_used_by(level) {
            Some(DepthCosts::measure(level, lineup, cancel, &on_step)?)
        } else {
            None
        };
        Some(Balance {
            level: Arc::clone(level),
            depths,
            rooms: balanced.inspect(|_| on_step()).collect::<Option<_>>()?,
        })
    }

    pub fn changes_anything(&self) -> bool {
        self.rooms.iter().any(|room| room.encounter.is_some())
            || self.depths.as_ref().is_some_and(DepthCosts::change_anything)
    }

    /// What it has to say of the room that has this tile.
    pub fn room_at(&self, tile: Pos) -> Option<&BalancedRoom> {
        let room = self.level.layout.room_at(tile)?;
        self.rooms.iter().find(|balanced| balanced.room == room)
    }

    /// To the details of the map that was balanced.
    pub fn apply(&self, details: &mut Details) {
        if let Some(depths) = &self.depths {
            depths.apply(details);
        }
        for room in &self.rooms {
            if let Some(((anchor, _), encounter)) = self.level.layout.details(room.room).zip(room.encounter) {
                details.rooms.entry(anchor).or_default().encounter = Some(encounter);
            }
        }
    }
}

fn balance_room(
    approaches: &Approaches,
    (room, target): (RoomId, DifficultyTarget),
    turn: u64,
    lineup: Lineup,
    cancel: &AtomicBool,
) -> Option<BalancedRoom> {
    let (level, layout) = (approaches.level(), &approaches.level().layout);
    let as_it_is = |runs, shortfall| BalancedRoom { room, target, encounter: None, runs, shortfall };
    if !layout.is_reachable(room) {
        return Some(as_it_is(None, Some(Shortfall::Unreachable)));
    }
    let fitting = (layout.room(room).area() / TILES_PER_ENEMY).clamp(1, level.rules.chamber.max_living);
    let trial = RoomTrial::new(approaches, room, lineup);
    let search = Search::new(trial, target.health_bars() as f32, fitting, cancel);
    let found = if layout.is_pinned(room) {
        search.only_measure()?
    } else {
        // Enemies that come by the room's area change with the seed, so even a fitting number is written down.
        let own = layout.encounter(room).or((layout.automatic_enemies(room) == 0).then(Encounter::default));
        let mix = Mix::of(level, room, lineup.seed.wrapping_add(turn));
        let first = own.unwrap_or_else(|| {
            mix.resized(Encounter::default(), layout.automatic_enemies(room).min(fitting))
        });
        search.run(own, first, &mix, &usual_species(level))?
    };
    // Emptying a room whose fight cannot be won would only hide the fault.
    if found.shortfall == Some(Shortfall::CannotBeWon) {
        return Some(as_it_is(None, found.shortfall));
    }
    Some(BalancedRoom {
        encounter: found.change,
        ..as_it_is(Some((found.trial.into(), found.rating.into())), found.shortfall)
    })
}
