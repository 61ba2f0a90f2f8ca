//! Every entity of one tick, arranged for the hundreds of clients that each ask what is near them.

use glam::Vec2;
use sim::time::Tick;
use sim::{Entity, Role};

use crate::wire::delta::WireEntity;

#[derive(Default)]
pub(super) struct EntityIndex {
    pub(super) clock: Tick,
    /// In the order of their ids.
    entities: Vec<(WireEntity, Vec2)>,
    /// For each role, places from left to right, with their indices in `entities`.
    by_role: [Vec<(Vec2, u32)>; Role::ALL.len()],
}

impl EntityIndex {
    pub(super) fn refresh(&mut self, entities: &[Entity], clock: Tick, is_paused: bool) {
        let on_the_wire = |entity: &Entity| {
            let velocity = if is_paused { Vec2::ZERO } else { entity.velocity };
            (WireEntity::of(&Entity { velocity, ..*entity }, clock), entity.pos)
        };
        self.clock = clock;
        self.entities.clear();
        self.entities.extend(entities.iter().map(on_the_wire));
        self.entities.sort_by_key(|(entity, _)| entity.id);
        self.by_role.iter_mut().for_each(Vec::clear);
        for (index, (entity, pos)) in (0..).zip(&self.entities) {
            self.by_role[entity.role() as usize].push((*pos, index));
        }
        for places in &mut self.by_role {
            places.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        }
    }

    pub(super) fn nothing(&self) -> EntitySet<'_> {
        EntitySet { index: self, bits: vec![0; self.entities.len().div_ceil(64)] }
    }
}

/// Some of an index's entities. A bit for each keeps them in the order of their ids without sorting.
pub(super) struct EntitySet<'a> {
    index: &'a EntityIndex,
    bits: Vec<u64>,
}

impl<'a> EntitySet<'a> {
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

    /// In the order of their ids, with their places.
    pub(super) fn for_each(&self, mut visit: impl FnMut(&'a WireEntity, Vec2)) {
        for (mut word, entities) in self.bits.iter().copied().zip(self.index.entities.chunks(64)) {
            while word != 0 {
                let (entity, pos) = &entities[word.trailing_zeros() as usize];
                visit(entity, *pos);
                word &= word - 1;
            }
        }
    }
}
