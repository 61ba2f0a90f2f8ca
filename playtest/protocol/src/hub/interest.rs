//! What one client sees, and what it is known to have been told.

use std::collections::VecDeque;

use glam::Vec2;
use sim::movement::Mobility;
use sim::time::Tick;
use sim::{EntityId, Role, VIEW_RADIUS};

use super::diff::{BURST_BYTES, Belief, SnapshotDiff};
use super::index::EntityIndex;

/// Bytes of changes that each snapshot earns. With the headers that is under 16 kB/s.
const EARNED_BYTES: usize = 400;
/// Snapshots that are kept as possible baselines: about a second's worth.
const MAX_UNACKNOWLEDGED: usize = 32;
/// In a throng, a client's view of other players and of their shots draws in to hold about this many.
const CROWDS: [(Role, usize); 2] = [(Role::Player, 64), (Role::Shot, 64)];
const NARROWEST_VIEW: f32 = 2.0;
const MAX_VISIBLE: usize = 4096;

/// What a client knows if it has decoded the snapshot of this clock.
struct SentSnapshot {
    clock: Tick,
    mobility: Mobility,
    beliefs: Vec<Belief>,
}

pub(super) struct Update {
    pub(super) baseline_age: u8,
    pub(super) mobility: Option<Mobility>,
    pub(super) changes: Vec<u8>,
}

pub(super) struct Interest {
    sent: VecDeque<SentSnapshot>,
    acknowledged: Option<Tick>,
    allowance: usize,
    /// How far each role is seen.
    reach: [f32; Role::ALL.len()],
}

impl Default for Interest {
    fn default() -> Interest {
        Interest {
            sent: VecDeque::new(),
            acknowledged: None,
            allowance: BURST_BYTES,
            reach: [VIEW_RADIUS; _],
        }
    }
}

impl Interest {
    pub(super) fn acknowledge(&mut self, clock: Tick) {
        if let Some(index) = self.sent.iter().position(|sent| sent.clock == clock) {
            self.sent.drain(..index);
            self.acknowledged = Some(clock);
        }
    }

    pub(super) fn update(
        &mut self,
        index: &mut EntityIndex,
        me: EntityId,
        viewer: Vec2,
        mobility: Mobility,
    ) -> Update {
        let clock = index.clock;
        let visible = self.look_around(index, me, viewer);
        let baseline = self.sent.front().filter(|sent| Some(sent.clock) == self.acknowledged);
        let diff =
            SnapshotDiff::between(baseline.map_or(&[], |sent| &sent.beliefs), &visible, index, me, viewer);

        self.allowance = (self.allowance + EARNED_BYTES).min(BURST_BYTES);
        let (changes, beliefs) = diff.write(index, self.allowance);
        self.allowance = self.allowance.saturating_sub(changes.len());

        let update = Update {
            baseline_age: baseline.map_or(0, |sent| (clock - sent.clock) as u8),
            mobility: Some(mobility).filter(|_| baseline.is_none_or(|sent| sent.mobility != mobility)),
            changes,
        };
        if self.sent.len() == MAX_UNACKNOWLEDGED {
            self.sent.pop_front();
        }
        self.sent.push_back(SentSnapshot { clock, mobility, beliefs });
        update
    }

    /// The places in the index of the entities in view, in order.
    fn look_around(&mut self, index: &EntityIndex, me: EntityId, viewer: Vec2) -> Vec<u32> {
        let mut near = index.nothing();
        let mut room_for: [usize; Role::ALL.len()] =
            std::array::from_fn(|role| near.add_near(Role::ALL[role], viewer, self.reach[role]));
        for (role, crowd) in CROWDS {
            let (count, reach) = (&mut room_for[role as usize], &mut self.reach[role as usize]);
            // It holds still over a range of counts, so that those at its edge do not flicker.
            let change = match *count {
                count if count > crowd => 0.93,
                count if count < crowd * 3 / 4 => 1.02,
                _ => 1.0,
            };
            *reach = (*reach * change).clamp(NARROWEST_VIEW, VIEW_RADIUS);
            *count = (*count).min(crowd * 3 / 2);
        }
        let mut visible = Vec::with_capacity(room_for.iter().sum::<usize>().min(MAX_VISIBLE) + 1);
        near.for_each(|listed, entity| {
            let room = &mut room_for[entity.role as usize];
            if (*room > 0 && visible.len() < MAX_VISIBLE) || entity.id == me.0 {
                *room = room.saturating_sub(1);
                visible.push(listed);
            }
        });
        visible
    }
}
