//! What runs add up to, for the map, each room and each tile.

use std::collections::{BTreeMap, HashMap};
use std::ops::AddAssign;

use formats::Pos;
use level::Rules;
use level::grid::tile_at;
use level::layout::RoomId;

use super::watchdog::Stuck;
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::GameEvent;

/// Damage is summed in whole steps, so that a sum does not depend on the order in which runs finish.
const STEPS_PER_HEALTH: f64 = 100.0;

/// What a place cost the players, summed over all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayStats {
    pub ticks: u64,
    pub deaths: u64,
    damage_steps: u64,
}

impl PlayStats {
    pub(crate) fn of_time(ticks: Tick) -> PlayStats {
        PlayStats { ticks: ticks.into(), ..PlayStats::default() }
    }

    pub(crate) fn of_damage(damage: f32) -> PlayStats {
        PlayStats {
            damage_steps: (f64::from(damage) * STEPS_PER_HEALTH).round() as u64,
            ..PlayStats::default()
        }
    }

    pub(crate) fn of_a_death() -> PlayStats {
        PlayStats { deaths: 1, ..PlayStats::default() }
    }

    pub fn damage(self) -> f64 {
        self.damage_steps as f64 / STEPS_PER_HEALTH
    }

    pub fn seconds(self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_PER_SECOND)
    }
}

impl AddAssign for PlayStats {
    fn add_assign(&mut self, other: PlayStats) {
        self.ticks += other.ticks;
        self.deaths += other.deaths;
        self.damage_steps = self.damage_steps.saturating_add(other.damage_steps);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoomTally {
    /// The runs in which anyone entered it.
    pub visits: u32,
    /// The sizes of those runs' parties, summed.
    pub visitors: u32,
    pub stats: PlayStats,
}

impl RoomTally {
    /// The health bars that a player loses here: 0 is harmless, and at 1 a player can expect to die.
    pub fn difficulty(&self, rules: &Rules) -> f32 {
        (self.stats.damage() / f64::from(self.visitors.max(1))) as f32 / rules.player.health
    }

    /// The time that a player spends here in a run that comes here.
    pub fn seconds_per_visit(&self) -> f64 {
        self.stats.seconds() / f64::from(self.visitors.max(1))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// How long each run took, shortest first.
    pub durations: Vec<Tick>,
    /// The runs that did not finish, in order.
    pub stuck: Vec<Stuck>,
    pub stats: PlayStats,
    /// Each player's best score in each run, summed.
    pub score: u64,
    /// Only the rooms that were visited.
    pub rooms: BTreeMap<RoomId, RoomTally>,
    /// Only the tiles that were stood on.
    pub tiles: HashMap<Pos, PlayStats>,
}

impl Tally {
    pub fn runs(&self) -> u32 {
        self.durations.len() as u32
    }

    pub fn cleared(&self) -> u32 {
        self.runs() - self.stuck.len() as u32
    }

    /// The length of all runs together.
    pub fn ticks(&self) -> u64 {
        self.durations.iter().copied().map(u64::from).sum()
    }

    pub fn minutes_per_run(&self) -> f64 {
        self.per_run(self.ticks() as f64 / f64::from(60 * TICKS_PER_SECOND))
    }

    /// Of the whole party.
    pub fn deaths_per_run(&self) -> f64 {
        self.per_run(self.stats.deaths as f64)
    }

    pub fn per_run(&self, sum: f64) -> f64 {
        sum / f64::from(self.runs().max(1))
    }

    /// The same whichever way round, so runs can be summed as they finish.
    #[must_use]
    pub fn merged(mut self, other: Tally) -> Tally {
        if self.runs() < other.runs() {
            return other.merged(self);
        }
        self.durations.extend(other.durations);
        self.durations.sort();
        self.stuck.extend(other.stuck);
        self.stuck.sort_by_key(|stuck| stuck.run);
        self.stats += other.stats;
        self.score += other.score;
        for (id, theirs) in other.rooms {
            let room = self.rooms.entry(id).or_default();
            room.visits += theirs.visits;
            room.visitors += theirs.visitors;
            room.stats += theirs.stats;
        }
        for (tile, stats) in other.tiles {
            *self.tiles.entry(tile).or_default() += stats;
        }
        self
    }

    /// Counts towards one run, which [`closed`](Tally::closed) then ends.
    pub fn add(&mut self, tile: Pos, room: Option<RoomId>, stats: PlayStats) {
        self.stats += stats;
        *self.tiles.entry(tile).or_default() += stats;
        if let Some(room) = room {
            self.rooms.entry(room).or_default().stats += stats;
        }
    }

    pub(super) fn count(&mut self, event: &GameEvent, is_on_first_map: bool) {
        let (pos, room, stats) = match *event {
            GameEvent::Hurt { damage, pos, room, .. } => (pos, room, PlayStats::of_damage(damage)),
            GameEvent::Died { pos, room, .. } => (pos, room, PlayStats::of_a_death()),
            _ => return,
        };
        if is_on_first_map {
            self.add(tile_at(pos), room, stats);
        } else {
            self.stats += stats;
        }
    }

    #[must_use]
    pub fn closed(mut self, ticks: Tick, players: u16, stuck: Option<Stuck>) -> Tally {
        self.rooms.values_mut().for_each(|room| (room.visits, room.visitors) = (1, players.into()));
        Tally { durations: vec![ticks], stuck: Vec::from_iter(stuck), ..self }
    }
}
