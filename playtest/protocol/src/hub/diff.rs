//! What a client knows against what it should know, and the most urgent differences that fit a snapshot.

use glam::Vec2;
use sim::time::Tick;
use sim::{EntityId, Role};

use crate::wire::delta::{DeltaWriter, EntityDelta, WireEntity};

/// The most bytes of changes in one snapshot, which keeps it to one datagram.
pub(super) const BURST_BYTES: usize = 900;
/// A guess at the gap between two ids, which is not known until the changes are chosen.
const GAP_BYTES: usize = 2;

/// One entity that the client knows, should know, or both.
struct Item<'a> {
    known: Option<&'a WireEntity>,
    truth: Option<&'a WireEntity>,
    /// Its place among the chosen changes.
    change: Option<u32>,
}

pub(super) struct SnapshotDiff<'a> {
    me: EntityId,
    viewer: Vec2,
    clock: Tick,
    items: Vec<Item<'a>>,
    /// The items that the client has wrong: an urgency in the high half, and an index in the low.
    wrong: Vec<u64>,
    /// Entities that the client has yet to learn of, and since when, in the order of their ids.
    pub(super) waiting: Vec<(u32, Tick)>,
}

impl<'a> SnapshotDiff<'a> {
    pub(super) fn with_capacity(visible: usize, me: EntityId, viewer: Vec2, clock: Tick) -> SnapshotDiff<'a> {
        let capacity = 2 * visible;
        let (items, wrong) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        SnapshotDiff { me, viewer, clock, items, wrong, waiting: Vec::with_capacity(visible) }
    }

    /// Merges three lists that are in the order of their ids.
    pub(super) fn compare(
        &mut self,
        known: &'a [WireEntity],
        visible: &[(&'a WireEntity, Vec2)],
        waiting: &[(u32, Tick)],
    ) {
        let (mut known, mut waiting) = (known.iter().peekable(), waiting.iter().peekable());
        for &(truth, pos) in visible {
            while let Some(gone) = known.next_if(|known| known.id < truth.id) {
                self.add(Some(gone), None, Some(f32::MAX));
            }
            let known = known.next_if(|known| known.id == truth.id);
            let wrong_since = match known {
                Some(known) => (!known.passes_for(truth)).then_some(known.stamp),
                None => {
                    while waiting.next_if(|(id, _)| *id < truth.id).is_some() {}
                    let since =
                        waiting.next_if(|(id, _)| *id == truth.id).map_or(self.clock, |&(_, since)| since);
                    self.waiting.push((truth.id, since));
                    Some(since)
                }
            };
            self.add(known, Some(truth), wrong_since.map(|since| self.urgency(truth, pos, since)));
        }
        for gone in known {
            self.add(Some(gone), None, Some(f32::MAX));
        }
    }

    #[inline]
    fn add(&mut self, known: Option<&'a WireEntity>, truth: Option<&'a WireEntity>, urgency: Option<f32>) {
        if let Some(urgency) = urgency {
            // The bits of positive floats sort as the floats do, and whole keys sort faster than pairs.
            self.wrong.push(u64::from(!urgency.to_bits()) << 32 | self.items.len() as u64);
        }
        self.items.push(Item { known, truth, change: None });
    }

    /// It grows while the client has not acknowledged a change, so nothing waits for ever, and what was
    /// sent goes on being sent until it is known to have arrived.
    #[inline]
    fn urgency(&self, truth: &WireEntity, pos: Vec2, since: Tick) -> f32 {
        if truth.id == self.me.0 {
            return f32::MAX;
        }
        let weight = match truth.role() {
            Role::Hazard | Role::Enemy | Role::Bumper => 8.0,
            Role::Player | Role::Opponent => 3.0,
            Role::Shot | Role::Pickup => 1.0,
        };
        weight * (4 + self.clock - since) as f32 / (4.0 + pos.distance(self.viewer))
    }

    /// The changes that fit in about `allowance` bytes, and their size.
    pub(super) fn write(&mut self, allowance: usize) -> (Vec<u32>, usize) {
        let chosen = self.choose(allowance);
        let mut writer = DeltaWriter::with_capacity(allowance);
        for item in &mut self.items {
            // Where gaps were dearer than guessed, the last ids make way.
            item.change.take_if(|index| !writer.push_within(&chosen[*index as usize], BURST_BYTES));
        }
        writer.finish()
    }

    /// In a throng most changes wait, so only those that are chosen are worked out.
    fn choose(&mut self, allowance: usize) -> Vec<EntityDelta> {
        self.wrong.sort_unstable();
        let (mut chosen, mut spent) = (Vec::with_capacity(self.wrong.len()), 0);
        for &key in &self.wrong {
            let item = &mut self.items[key as u32 as usize];
            let change = match (item.known, item.truth) {
                (Some(known), Some(truth)) => known.change_to(truth),
                (None, Some(truth)) => WireEntity::blank(truth.id, self.viewer, self.clock).change_to(truth),
                (Some(known), None) => EntityDelta::gone(known.id),
                (None, None) => unreachable!("an item is known, visible or both"),
            };
            spent += GAP_BYTES + change.bytes();
            if spent > allowance {
                break;
            }
            item.change = Some(chosen.len() as u32);
            chosen.push(change);
        }
        chosen
    }

    /// What the client will know once it has decoded what was written.
    pub(super) fn known_afterwards(&self) -> Vec<WireEntity> {
        let afterwards = |item: &Item<'a>| if item.change.is_some() { item.truth } else { item.known };
        let mut entities = Vec::with_capacity(self.items.len());
        entities.extend(self.items.iter().filter_map(afterwards));
        entities
    }
}
