//! The snapshots that a client holds, and the world between them.

use std::collections::VecDeque;
use std::time::Duration;

use sim::movement::Mobility;
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::{Entity, Role};

use crate::wire::delta::WireEntity;

/// Characters are drawn this far in the past, so that there is usually a later snapshot to move towards.
const DELAY_TICKS: f64 = 4.0;
/// With no later snapshot things move on along their velocity, but not for ever.
const MAX_GUESS_TICKS: f32 = 12.0;
const LONGEST_GLIDE: f32 = 3.0;
/// More than the server keeps as baselines.
const MAX_SNAPSHOTS: usize = 40;
const TICKS_KEPT_FOR_DRAWING: Tick = 16;

pub(super) struct ReceivedSnapshot {
    pub(super) clock: Tick,
    pub(super) mobility: Mobility,
    pub(super) entities: Vec<WireEntity>,
}

impl ReceivedSnapshot {
    pub(super) fn find(&self, id: u32) -> Option<&WireEntity> {
        self.entities.binary_search_by_key(&id, |entity| entity.id).ok().map(|index| &self.entities[index])
    }
}

#[derive(Default)]
pub(super) struct Timeline {
    snapshots: VecDeque<ReceivedSnapshot>,
    /// The server's clock less the local time in ticks, smoothed over the jitter of arrivals.
    offset: f64,
}

fn in_ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICKS_PER_SECOND)
}

impl Timeline {
    pub(super) fn newest(&self) -> Option<&ReceivedSnapshot> {
        self.snapshots.back()
    }

    pub(super) fn at(&self, clock: Tick) -> Option<&ReceivedSnapshot> {
        self.snapshots.iter().rev().find(|received| received.clock == clock)
    }

    /// The server never goes back to a baseline older than the one that it has just used.
    pub(super) fn push(&mut self, received: ReceivedSnapshot, baseline: Option<Tick>, now: Duration) {
        let offset = f64::from(received.clock) - in_ticks(now);
        let is_far_off = self.snapshots.is_empty() || (offset - self.offset).abs() > 30.0;
        self.offset += (offset - self.offset) * if is_far_off { 1.0 } else { 0.05 };
        let oldest_needed = baseline.unwrap_or(0).min(received.clock.saturating_sub(TICKS_KEPT_FOR_DRAWING));
        while self.snapshots.len() >= MAX_SNAPSHOTS
            || self.snapshots.front().is_some_and(|received| received.clock < oldest_needed)
        {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(received);
    }

    /// Everything as it is to be drawn. Missiles are drawn in the present, because they fly predictably
    /// and are what players dodge.
    pub(super) fn entities(&self, now: Duration) -> Vec<Entity> {
        let Some(newest) = self.newest() else { return Vec::new() };
        let present = in_ticks(now) + self.offset;
        let past = present - DELAY_TICKS;
        let index = self.snapshots.partition_point(|received| f64::from(received.clock) <= past).max(1);
        let (before, after) = (&self.snapshots[index - 1], self.snapshots.get(index));
        let ticks_on = |received: &ReceivedSnapshot, time: f64| {
            ((time - f64::from(received.clock)) as f32).clamp(-2.0, MAX_GUESS_TICKS)
        };
        let glide = |known: &WireEntity| {
            let (from, ticks) = (known.entity(before.clock, 0.0), ticks_on(before, past).max(0.0));
            let Some((after, to)) = after.and_then(|after| Some((after, after.find(known.id)?))) else {
                return known.entity(before.clock, ticks);
            };
            let (to, share) =
                (to.entity(after.clock, 0.0), (ticks / (after.clock - before.clock) as f32).min(1.0));
            Entity {
                pos: if from.pos.distance(to.pos) < LONGEST_GLIDE {
                    from.pos.lerp(to.pos, share)
                } else {
                    from.pos
                },
                facing: from.facing.lerp(to.facing, share).normalize_or(from.facing),
                ..from
            }
        };
        // A pickup is in the present too, so that it goes as the player reaches it.
        let is_current =
            |known: &&WireEntity| matches!(known.role(), Role::Shot | Role::Hazard | Role::Pickup);
        let current = newest
            .entities
            .iter()
            .filter(is_current)
            .map(|known| known.entity(newest.clock, ticks_on(newest, present)));
        before.entities.iter().filter(|known| !is_current(known)).map(glide).chain(current).collect()
    }
}
