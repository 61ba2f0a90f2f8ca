//! The kinds of enemy. How each fights is in `brains`.

use formats::EnemyKind;
use level::Rules;
use rand::{Rng, RngExt};

use crate::entity::{Entity, Role};

/// The `look` of an enemy. Recordings store the discriminant, so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub const ALL: [Species; 6] = [
        Species::Skeleton,
        Species::Slime,
        Species::DarkSkeleton,
        Species::Knight,
        Species::Boss,
        Species::Doppelganger,
    ];

    pub fn of(entity: &Entity) -> Option<Species> {
        Species::ALL.get(usize::from(entity.look)).copied().filter(|_| entity.role == Role::Enemy)
    }

    pub fn is_boss(self) -> bool {
        matches!(self, Species::Boss | Species::Doppelganger)
    }

    /// One of the four common kinds, by their shares.
    pub(super) fn draw(rules: &Rules, rng: &mut impl Rng) -> Species {
        let shares = [rules.skeleton.share, rules.slime.share, rules.dark_skeleton.share, rules.knight.share];
        Species::holding(rng.random_range(0..shares.iter().sum::<u32>().max(1)), shares)
    }

    /// The common kind that place `index` falls to when they stand in line, `counts` of each.
    pub(super) fn holding(index: u32, counts: impl IntoIterator<Item = u32>) -> Species {
        let mut before = 0;
        let kind = counts.into_iter().position(|count| {
            before += count;
            index < before
        });
        Species::ALL[kind.unwrap_or(0)]
    }
}

impl From<EnemyKind> for Species {
    fn from(kind: EnemyKind) -> Species {
        Species::ALL[kind as usize]
    }
}
