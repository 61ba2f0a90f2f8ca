//! What runs add up to, for the map, each room and each tile.

use std::collections::{BTreeMap, HashMap};
use std::ops::AddAssign;

use formats::Pos;
use level::Rules;
use level::grid::tile_at;
use level::layout::RoomId;

use super::depths::DepthRun;
use super::estimate::Estimate;
use super::watchdog::Stuck;
use crate::harm::Harm;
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomTally {
    /// The runs in which anyone entered it.
    pub visits: u32,
    /// The sizes of those runs' parties, summed.
    pub visitors: u32,
    pub stats: PlayStats,
    /// The square of each run's damage to a player, summed, which gives the spread.
    squared_steps: u128,
    /// Recordings do not say what did the damage.
    harms: BTreeMap<Harm, PlayStats>,
}

impl RoomTally {
    /// Its [`difficulty`](RoomTally::difficulty), with the interval.
    pub fn estimate(&self, rules: &Rules) -> Estimate {
        let steps_per_bar = STEPS_PER_HEALTH * f64::from(rules.player.health);
        let bars_per_visit = self.stats.damage_steps as f64 / f64::from(self.visitors.max(1)) / steps_per_bar;
        let squares = self.squared_steps as f64 / (steps_per_bar * steps_per_bar);
        let estimate = Estimate::of_sums(self.visits, bars_per_visit * f64::from(self.visits), squares);
        Estimate { mean: self.difficulty(rules), ..estimate }
    }

    /// What did the damage, and the share of each, the worst first.
    pub fn harms(&self) -> Vec<(Harm, f32)> {
        let share = |stats: &PlayStats| (stats.damage() / self.stats.damage()) as f32;
        let harmful = self.harms.iter().filter(|(_, stats)| stats.damage_steps > 0);
        let mut harms: Vec<_> = harmful.map(|(&harm, stats)| (harm, share(stats))).collect();
        harms.sort_by(|a, b| b.1.total_cmp(&a.1));
        harms
    }

    fn absorb(&mut self, other: RoomTally) {
        self.visits += other.visits;
        self.visitors += other.visitors;
        self.stats += other.stats;
        self.squared_steps = self.squared_steps.saturating_add(other.squared_steps);
        for (harm, stats) in other.harms {
            *self.harms.entry(harm).or_default() += stats;
        }
    }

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
    /// In endless mode, each depth that each run came to, in order.
    pub depths: Vec<DepthRun>,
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
        self.depths.extend(other.depths);
        self.depths.sort_by_key(|played| (played.depth, played.run));
        for (id, theirs) in other.rooms {
            self.rooms.entry(id).or_default().absorb(theirs);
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
            if let (&GameEvent::Hurt { by, .. }, Some(room)) = (event, room) {
                *self.rooms.entry(room).or_default().harms.entry(by).or_default() += stats;
            }
        } else {
            self.stats += stats;
        }
    }

    #[must_use]
    pub fn closed(mut self, ticks: Tick, players: u16, stuck: Option<Stuck>) -> Tally {
        for room in self.rooms.values_mut() {
            (room.visits, room.visitors) = (1, players.into());
            room.squared_steps = u128::from(room.stats.damage_steps / u64::from(players.max(1))).pow(2);
        }
        Tally { durations: vec![ticks], stuck: Vec::from_iter(stuck), ..self }
    }
}
