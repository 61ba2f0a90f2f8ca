//! What a client knows against what it should know, and the most urgent differences that fit a snapshot.

use glam::Vec2;
use sim::time::Tick;
use sim::{EntityId, Role};

use super::index::{EntityIndex, Listing};
use super::versions::VersionId;
use crate::wire::delta::{DeltaWriter, EntityDelta};

/// The most bytes of changes in one snapshot, which keeps it to one datagram.
pub(super) const BURST_BYTES: usize = 900;
/// A guess at the gap between two ids, which is not known until the changes are chosen.
const GAP_BYTES: usize = 2;

/// What a client has of an entity that it knows or should know.
#[derive(Clone, Copy)]
pub(super) struct Belief {
    id: u32,
    /// The stamp of its version, or else when the entity came into view.
    since: Tick,
    version_number: Option<u16>,
}

impl Belief {
    fn right_about(listing: &Listing) -> Belief {
        Belief { id: listing.id, since: listing.version.stamp, version_number: Some(listing.version.number) }
    }

    fn version(&self) -> Option<VersionId> {
        Some(VersionId { number: self.version_number?, stamp: self.since })
    }
}

struct Item {
    belief: Belief,
    /// Its place in the index, unless it has gone from view.
    listed: Option<u32>,
    /// Its place among the chosen changes.
    change: Option<u16>,
}

pub(super) struct SnapshotDiff {
    me: EntityId,
    viewer: Vec2,
    clock: Tick,
    items: Vec<Item>,
    /// The items that the client has wrong: an urgency in the high half, and an index in the low.
    wrong: Vec<u64>,
}

impl SnapshotDiff {
    /// Merges two lists that are in the order of their ids. `visible` holds places in the index.
    pub(super) fn between(
        beliefs: &[Belief],
        visible: &[u32],
        index: &EntityIndex,
        me: EntityId,
        viewer: Vec2,
    ) -> SnapshotDiff {
        let (capacity, clock) = (beliefs.len() + visible.len(), index.clock);
        let (items, wrong) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        let mut diff = SnapshotDiff { me, viewer, clock, items, wrong };
        let mut beliefs = beliefs.iter().copied().peekable();
        for &listed in visible {
            let listing = &index.listings[listed as usize];
            while let Some(belief) = beliefs.next_if(|belief| belief.id < listing.id) {
                diff.add_gone(belief);
            }
            let untold = Belief { id: listing.id, since: clock, version_number: None };
            let belief = beliefs.next_if(|belief| belief.id == listing.id).unwrap_or(untold);
            if belief.version() != Some(listing.version) {
                diff.mark_next_as_wrong(diff.urgency(listing, belief.since));
            }
            diff.items.push(Item { belief, listed: Some(listed), change: None });
        }
        beliefs.for_each(|belief| diff.add_gone(belief));
        diff
    }

    #[inline]
    fn add_gone(&mut self, belief: Belief) {
        if belief.version().is_some() {
            self.mark_next_as_wrong(f32::MAX);
            self.items.push(Item { belief, listed: None, change: None });
        }
    }

    #[inline]
    fn mark_next_as_wrong(&mut self, urgency: f32) {
        // The bits of positive floats sort as the floats do, and whole keys sort faster than pairs.
        self.wrong.push(u64::from(!urgency.to_bits()) << 32 | self.items.len() as u64);
    }

    /// It grows while the client has not acknowledged a change, so nothing waits for ever, and what was
    /// sent goes on being sent until it is known to have arrived.
    #[inline]
    fn urgency(&self, listing: &Listing, since: Tick) -> f32 {
        if listing.id == self.me.0 {
            return f32::MAX;
        }
        let weight = match listing.role {
            Role::Hazard | Role::Enemy | Role::Bumper => 8.0,
            Role::Player | Role::Opponent => 3.0,
            Role::Shot | Role::Pickup => 1.0,
        };
        weight * (4 + self.clock - since) as f32 / (4.0 + listing.pos.distance(self.viewer))
    }

    /// The changes that fit in about `allowance` bytes, and what the client will know once it has decoded them.
    pub(super) fn write(mut self, index: &mut EntityIndex, allowance: usize) -> (Vec<u8>, Vec<Belief>) {
        let chosen = self.choose(index, allowance);
        let mut writer = DeltaWriter::within(BURST_BYTES);
        let mut beliefs = Vec::with_capacity(self.items.len());
        for Item { belief, listed, change } in self.items {
            // Where gaps were dearer than guessed, the last ids make way.
            if !change.is_some_and(|change| writer.push(belief.id, &chosen[usize::from(change)])) {
                beliefs.push(belief);
            } else if let Some(listed) = listed {
                beliefs.push(Belief::right_about(&index.listings[listed as usize]));
            }
        }
        (writer.finish(), beliefs)
    }

    /// In a throng most changes wait, so only those that are chosen are fetched.
    fn choose(&mut self, index: &mut EntityIndex, allowance: usize) -> Vec<EntityDelta> {
        self.wrong.sort_unstable();
        let (mut chosen, mut spent) = (Vec::with_capacity(self.wrong.len()), 0);
        for &key in &self.wrong {
            let item = &mut self.items[key as u32 as usize];
            let change = item.listed.map_or(EntityDelta::GONE, |listed| {
                let versions = &mut index.versions[listed as usize];
                let shared = item.belief.version().and_then(|known| versions.change_from(known, self.clock));
                shared.unwrap_or_else(|| versions.newest().introduction(self.viewer, self.clock))
            });
            spent += GAP_BYTES + change.len();
            if spent > allowance {
                break;
            }
            item.change = Some(chosen.len() as u16);
            chosen.push(change);
        }
        chosen
    }
}
