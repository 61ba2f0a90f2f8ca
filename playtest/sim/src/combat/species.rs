//! The kinds of enemy. How each fights is in `brains`.

use formats::{Encounter, EnemyKind};
use level::Rules;
use rand::{Rng, RngExt};

use crate::entity::{Entity, Role};

/// The `look` of an enemy. Recordings store the discriminant, so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Species {
    Skeleton,
    Slime,
    DarkSkeleton,
    Knight,
    Boss,
    /// A boss in a player's shape. Its `item` is its weapon.
    Doppelganger,
}

impl Species {
    pub fn of(entity: &Entity) -> Option<Species> {
        Species::from_repr(entity.look).filter(|_| entity.role == Role::Enemy)
    }

    pub fn is_boss(self) -> bool {
        matches!(self, Species::Boss | Species::Doppelganger)
    }

    /// What an encounter's kind is in the game. None for a kind that maps can hold and the game lacks.
    pub fn of_kind(kind: EnemyKind) -> Option<Species> {
        match kind {
            EnemyKind::Skeleton => Some(Species::Skeleton),
            EnemyKind::Slime => Some(Species::Slime),
            EnemyKind::DarkSkeleton => Some(Species::DarkSkeleton),
            EnemyKind::Knight => Some(Species::Knight),
            _ => None,
        }
    }

    /// One of the common kinds, by their shares. With no shares at all it is a skeleton.
    pub(super) fn draw(rules: &Rules, rng: &mut impl Rng) -> Species {
        let shares = [
            (Species::Skeleton, rules.skeleton.share),
            (Species::Slime, rules.slime.share),
            (Species::DarkSkeleton, rules.dark_skeleton.share),
            (Species::Knight, rules.knight.share),
        ];
        let total: u32 = shares.iter().map(|&(_, share)| share).sum();
        at_place(rng.random_range(0..total.max(1)), shares).unwrap_or(Species::Skeleton)
    }

    /// The enemy at this place when an encounter stands in line, kind by kind.
    pub(super) fn in_encounter(encounter: Encounter, place: u32) -> Option<Species> {
        let counts = EnemyKind::ALL.iter().map(|&kind| (kind, encounter.count(kind).into()));
        Species::of_kind(at_place(place, counts)?)
    }
}

/// The kind at a place in a line that has so many of each, in turn.
fn at_place<Kind>(place: u32, counts: impl IntoIterator<Item = (Kind, u32)>) -> Option<Kind> {
    let mut end = 0;
    counts.into_iter().find_map(|(kind, count)| {
        end += count;
        (place < end).then_some(kind)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_that_a_map_can_hold_is_the_species_of_its_name() {
        for &kind in EnemyKind::ALL {
            let species = Species::in_encounter(Encounter::default().with(kind, 1), 0);
            let species = species.unwrap_or_else(|| panic!("the game has no {}", kind.name()));
            assert_eq!(format!("{species:?}").to_lowercase(), kind.name().replace(' ', ""));
        }
    }
}
