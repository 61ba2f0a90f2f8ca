//! Choosing what to tell one client: what is near, has changed, and fits.

use std::collections::VecDeque;

use glam::Vec2;
use sim::movement::Mobility;
use sim::time::Tick;
use sim::{Entity, EntityId, Role, VIEW_RADIUS};

use crate::protocol::delta::{ChangeWriter, Seen, cost};

/// Bytes of changes that each snapshot earns, and the most that can be saved up for a burst. With the
/// headers that is under 16 kB/s, and under the size of one datagram.
const EARNED_BYTES: usize = 400;
const BURST_BYTES: usize = 900;
/// Snapshots that are kept as possible baselines: about a second's worth.
const MAX_UNACKNOWLEDGED: usize = 32;
/// In a throng, a client's view of other players and of their shots draws in to hold about this many.
const CROWDS: [(Role, usize); 2] = [(Role::Player, 64), (Role::Shot, 128)];
const NARROWEST_VIEW: f32 = 2.0;
const MAX_VISIBLE: usize = 4096;

/// Every entity of one tick, in the order of their ids. Places are kept apart, because every client's
/// snapshot runs through them all.
#[derive(Default)]
pub(super) struct Scene {
    clock: Tick,
    entities: Vec<Seen>,
    places: Vec<(Vec2, Role)>,
}

impl Scene {
    pub(super) fn refresh(&mut self, entities: &[Entity], clock: Tick, is_paused: bool) {
        let mut in_order: Vec<_> = entities.iter().collect();
        in_order.sort_by_key(|entity| entity.id);
        let seen = |entity: &&Entity| {
            Seen::of(
                &Entity { velocity: if is_paused { Vec2::ZERO } else { entity.velocity }, ..**entity },
                clock,
            )
        };
        *self = Scene {
            clock,
            entities: in_order.iter().map(seen).collect(),
            places: in_order.iter().map(|entity| (entity.pos, entity.role)).collect(),
        };
    }
}

/// What a client knows if it has decoded the snapshot of this clock.
struct View {
    clock: Tick,
    mobility: Mobility,
    entities: Vec<Seen>,
}

pub(super) struct Update {
    pub(super) baseline_age: u8,
    pub(super) mobility: Option<Mobility>,
    pub(super) changes: Vec<u32>,
}

/// One entity that the client knows, should know, or both.
struct Item<'a> {
    known: Option<&'a Seen>,
    truth: Option<(&'a Seen, f32)>,
    is_sent: bool,
}

pub(super) struct Interest {
    sent: VecDeque<View>,
    acknowledged: Option<Tick>,
    allowance: usize,
    /// How far each role is seen.
    reach: [f32; Role::ALL.len()],
    /// Entities that the client has yet to learn of, and since when.
    waiting: Vec<(u32, Tick)>,
}

impl Default for Interest {
    fn default() -> Interest {
        Interest {
            sent: VecDeque::new(),
            acknowledged: None,
            allowance: BURST_BYTES,
            reach: [VIEW_RADIUS; _],
            waiting: Vec::new(),
        }
    }
}

impl Interest {
    pub(super) fn acknowledge(&mut self, clock: Tick) {
        if let Some(index) = self.sent.iter().position(|view| view.clock == clock) {
            self.sent.drain(..index);
            self.acknowledged = Some(clock);
        }
    }

    pub(super) fn update(&mut self, scene: &Scene, me: EntityId, viewer: Vec2, mobility: Mobility) -> Update {
        let clock = scene.clock;
        let visible = self.look_around(scene, me, viewer);
        let baseline = self.sent.front().filter(|view| Some(view.clock) == self.acknowledged);
        let mut items = pair_up(baseline.map_or(&[], |view| &view.entities), &visible);
        let newcomers =
            items.iter().filter(|item| item.known.is_none()).filter_map(|item| Some(item.truth?.0.id));
        self.waiting = newcomers.map(|id| (id, waiting_since(&self.waiting, id).unwrap_or(clock))).collect();

        self.allowance = (self.allowance + EARNED_BYTES).min(BURST_BYTES);
        let mut changes = write(&items, viewer, clock);
        if bytes(&changes) > self.allowance {
            ration(&mut items, &self.waiting, (me, viewer), clock, self.allowance);
            changes = write(&items, viewer, clock);
        }
        self.allowance = self.allowance.saturating_sub(bytes(&changes));

        let after = |item: &Item<'_>| {
            if item.is_sent { item.truth.map(|(truth, _)| *truth) } else { item.known.copied() }
        };
        let mut entities = Vec::with_capacity(items.len());
        entities.extend(items.iter().filter_map(after));
        let update = Update {
            baseline_age: baseline.map_or(0, |view| (clock - view.clock) as u8),
            mobility: Some(mobility).filter(|_| baseline.is_none_or(|view| view.mobility != mobility)),
            changes,
        };
        if self.sent.len() == MAX_UNACKNOWLEDGED {
            self.sent.pop_front();
        }
        self.sent.push_back(View { clock, mobility, entities });
        update
    }

    /// The entities in view, with their squared distances.
    fn look_around<'a>(&mut self, scene: &'a Scene, me: EntityId, viewer: Vec2) -> Vec<(&'a Seen, f32)> {
        let limits = self.reach.map(|reach| reach * reach);
        let mut room_for = [MAX_VISIBLE; Role::ALL.len()];
        CROWDS.iter().for_each(|&(role, crowd)| room_for[role as usize] = 2 * crowd);
        let mut counts = [0; Role::ALL.len()];
        let mut visible = Vec::with_capacity(256);
        for (&(pos, role), entity) in scene.places.iter().zip(&scene.entities) {
            let distance = pos.distance_squared(viewer);
            if distance <= limits[role as usize] {
                counts[role as usize] += 1;
                if (counts[role as usize] <= room_for[role as usize] && visible.len() < MAX_VISIBLE)
                    || entity.id == me.0
                {
                    visible.push((entity, distance));
                }
            }
        }
        for (role, crowd) in CROWDS {
            // It holds still over a range of counts, so that those at its edge do not flicker.
            let change = match counts[role as usize] {
                count if count > crowd => 0.93,
                count if count < crowd * 3 / 4 => 1.02,
                _ => 1.0,
            };
            self.reach[role as usize] =
                (self.reach[role as usize] * change).clamp(NARROWEST_VIEW, VIEW_RADIUS);
        }
        visible
    }
}

/// Merges two lists that are in the order of their ids, marking all that differs as to be sent.
fn pair_up<'a>(known: &'a [Seen], visible: &[(&'a Seen, f32)]) -> Vec<Item<'a>> {
    let mut items = Vec::with_capacity(visible.len() + 16);
    let mut known = known.iter().peekable();
    let gone = |known| Item { known: Some(known), truth: None, is_sent: true };
    for &(truth, distance) in visible {
        items.extend(std::iter::from_fn(|| known.next_if(|known| known.id < truth.id)).map(gone));
        let known = known.next_if(|known| known.id == truth.id);
        items.push(Item {
            known,
            truth: Some((truth, distance)),
            is_sent: !known.is_some_and(|known| known.passes_for(truth)),
        });
    }
    items.extend(known.map(gone));
    items
}

fn waiting_since(waiting: &[(u32, Tick)], id: u32) -> Option<Tick> {
    waiting.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| waiting[index].1)
}

impl Item<'_> {
    fn start(&self, viewer: Vec2, clock: Tick) -> Seen {
        self.known
            .copied()
            .unwrap_or_else(|| Seen::blank(self.truth.map_or(0, |(truth, _)| truth.id), viewer, clock))
    }
}

fn write(items: &[Item<'_>], viewer: Vec2, clock: Tick) -> Vec<u32> {
    let mut writer = ChangeWriter::default();
    for item in items.iter().filter(|item| item.is_sent) {
        writer.push(&item.start(viewer, clock), item.truth.map(|(truth, _)| truth));
    }
    writer.numbers
}

fn bytes(changes: &[u32]) -> usize {
    changes.iter().copied().map(cost).sum()
}

/// Keeps the most urgent changes that fit. Urgency grows while the client has not acknowledged one, so
/// nothing waits for ever, and what was sent goes on being sent until it is known to have arrived.
fn ration(
    items: &mut [Item<'_>],
    waiting: &[(u32, Tick)],
    (me, viewer): (EntityId, Vec2),
    clock: Tick,
    allowance: usize,
) {
    let urgency = |item: &Item<'_>| {
        let Some((truth, distance)) = item.truth.filter(|(truth, _)| truth.id != me.0) else {
            return f32::MAX;
        };
        let since = item.known.map(|known| known.stamp).or_else(|| waiting_since(waiting, truth.id));
        let weight = match truth.role() {
            Role::Hazard | Role::Enemy | Role::Bumper => 8.0,
            Role::Player | Role::Opponent => 3.0,
            Role::Shot | Role::Pickup => 1.0,
        };
        weight * (4 + clock - since.unwrap_or(clock)) as f32 / (4.0 + distance.sqrt())
    };
    let wanted = items.iter().enumerate().filter(|(_, item)| item.is_sent);
    let mut by_urgency: Vec<_> =
        wanted.map(|(index, item)| (std::cmp::Reverse(urgency(item).to_bits()), index)).collect();
    by_urgency.sort_unstable();
    let mut spent = 0;
    for (_, index) in by_urgency {
        let item = &mut items[index];
        // The gap between ids is not known yet; it is seldom more than a byte.
        spent += 2;
        if let Some((truth, _)) = item.truth.filter(|_| spent <= allowance) {
            item.start(viewer, clock).change_to(truth, |number| spent += cost(number));
        }
        item.is_sent = spent <= allowance;
    }
    // Where gaps were dearer than thought, the last ids make way.
    while bytes(&write(items, viewer, clock)) > BURST_BYTES {
        items.iter_mut().rev().filter(|item| item.is_sent).take(8).for_each(|item| item.is_sent = false);
    }
}
