//! Every entity of one tick, arranged for the hundreds of clients that each ask what is near them.

use glam::Vec2;
use sim::time::Tick;
use sim::{Entity, Role};

use super::versions::{VersionId, Versions};
use crate::wire::delta::WireEntity;

/// All that a client's turn reads of an entity that it is not told about, kept small for the processor's cache.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub(super) id: u32,
    pub(super) version: VersionId,
    pub(super) pos: Vec2,
    pub(super) role: Role,
}

#[derive(Default)]
pub(super) struct EntityIndex {
    pub(super) clock: Tick,
    /// In the order of their ids.
    pub(super) listings: Vec<Listing>,
    /// In the same order.
    pub(super) versions: Vec<Versions>,
    /// For each role, places from left to right, with their indices in `listings`.
    by_role: [Vec<(Vec2, u32)>; Role::ALL.len()],
}

impl EntityIndex {
    pub(super) fn refresh(&mut self, entities: &[Entity], clock: Tick, is_paused: bool) {
        let mut by_id: Vec<&Entity> = entities.iter().collect();
        by_id.sort_by_key(|entity| entity.id);
        let mut before =
            std::mem::replace(&mut self.versions, Vec::with_capacity(by_id.len())).into_iter().peekable();
        self.clock = clock;
        self.listings.clear();
        self.by_role.iter_mut().for_each(Vec::clear);
        for (index, entity) in (0..).zip(by_id) {
            let velocity = if is_paused { Vec2::ZERO } else { entity.velocity };
            let truth = WireEntity::of(&Entity { velocity, ..*entity }, clock);
            while before.next_if(|gone| gone.newest().id < truth.id).is_some() {}
            let same = before.next_if(|versions| versions.newest().id == truth.id);
            let mut versions = same.unwrap_or_else(|| Versions::new(truth));
            versions.follow(truth);
            let (pos, role) = (entity.pos, entity.role);
            self.listings.push(Listing { id: truth.id, version: versions.newest_id(), pos, role });
            self.versions.push(versions);
            self.by_role[role as usize].push((pos, index));
        }
        for places in &mut self.by_role {
            places.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        }
    }

    pub(super) fn nothing(&self) -> EntitySet<'_> {
        EntitySet { index: self, bits: vec![0; self.listings.len().div_ceil(64)] }
    }
}

/// Some of an index's entities. A bit for each keeps them in the order of their ids without sorting.
pub(super) struct EntitySet<'a> {
    index: &'a EntityIndex,
    bits: Vec<u64>,
}

impl EntitySet<'_> {
    /// Adds those of a role that are within `reach`, and counts them.
    pub(super) fn add_near(&mut self, role: Role, center: Vec2, reach: f32) -> usize {
        let places = &self.index.by_role[role as usize];
        let left_of = |x: f32| places.partition_point(|(pos, _)| pos.x < x);
        let mut count = 0;
        for &(pos, index) in &places[left_of(center.x - reach)..left_of(center.x + reach)] {
            // Without a branch, which a crowd would make unpredictable.
            let is_near = pos.distance_squared(center) <= reach * reach;
            self.bits[index as usize / 64] |= u64::from(is_near) << (index % 64);
            count += usize::from(is_near);
        }
        count
    }

    /// In the order of their ids, with their indices.
    pub(super) fn for_each(&self, mut visit: impl FnMut(u32, &Listing)) {
        for (mut word, first) in self.bits.iter().copied().zip((0..).step_by(64)) {
            while word != 0 {
                let index = first + word.trailing_zeros();
                visit(index, &self.index.listings[index as usize]);
                word &= word - 1;
            }
        }
    }
}
