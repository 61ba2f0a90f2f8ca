//! The states of one entity that clients may know, and the changes that lead from each to the newest.
//!
//! Whether a guess has drifted from the truth does not depend on who guesses. So it is judged once, here, and only a
//! drift makes a new version. A client is right if it has the newest. All who have the same earlier one need the
//! same change, which is encoded for the first of them and copied for the rest.

use std::collections::VecDeque;

use sim::time::Tick;

use crate::wire::delta::{EntityDelta, WireEntity};

/// A second's worth for an entity that never holds still. A client that is further behind is told of it anew.
const MAX_EARLIER: usize = 32;

/// Names a version. The number finds it, and the stamp tells it from one of an earlier entity with that id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VersionId {
    pub(super) number: u16,
    pub(super) stamp: Tick,
}

struct Earlier {
    state: WireEntity,
    /// To the newest, in the snapshots of this clock.
    change: Option<(Tick, EntityDelta)>,
}

pub(super) struct Versions {
    newest: WireEntity,
    number: u16,
    /// The latest first.
    earlier: VecDeque<Earlier>,
}

impl Versions {
    pub(super) fn new(truth: WireEntity) -> Versions {
        Versions { newest: truth, number: 0, earlier: VecDeque::new() }
    }

    pub(super) fn newest(&self) -> &WireEntity {
        &self.newest
    }

    pub(super) fn newest_id(&self) -> VersionId {
        VersionId { number: self.number, stamp: self.newest.stamp }
    }

    pub(super) fn follow(&mut self, truth: WireEntity) {
        if !self.newest.passes_for(&truth) {
            self.earlier.truncate(MAX_EARLIER - 1);
            self.earlier.push_front(Earlier { state: self.newest, change: None });
            (self.newest, self.number) = (truth, self.number.wrapping_add(1));
        }
    }

    /// None if that version is forgotten.
    #[inline]
    pub(super) fn change_from(&mut self, known: VersionId, clock: Tick) -> Option<EntityDelta> {
        let place = self.number.wrapping_sub(known.number).checked_sub(1)?;
        let earlier = self.earlier.get_mut(place.into()).filter(|it| it.state.stamp == known.stamp)?;
        match earlier.change {
            Some((made_at, change)) if made_at == clock => Some(change),
            _ => Some(earlier.change.insert((clock, earlier.state.change_to(&self.newest, clock))).1),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use sim::Entity;

    use super::*;

    fn at(x: f32, clock: Tick) -> WireEntity {
        WireEntity::of(&Entity { pos: Vec2::new(x, 0.0), ..Entity::default() }, clock)
    }

    #[test]
    fn only_a_drift_makes_a_version_and_old_ones_are_forgotten() {
        let mut versions = Versions::new(at(0.0, 0));
        let first = versions.newest_id();
        versions.follow(at(0.0, 1));
        assert_eq!(versions.newest_id(), first);
        for step in 1..=MAX_EARLIER as Tick + 1 {
            versions.follow(at(step as f32, 1 + step));
            assert_eq!(versions.change_from(first, 1 + step).is_some(), step <= MAX_EARLIER as Tick);
        }
    }

    #[test]
    fn a_version_of_an_earlier_entity_with_the_same_id_is_not_built_on() {
        let known = Versions::new(at(0.0, 0)).newest_id();
        let mut reborn = Versions::new(at(5.0, 10));
        reborn.follow(at(6.0, 12));
        assert!(reborn.change_from(known, 12).is_none());
    }
}
