//! The kinds of enemy, one file each.

mod boss;
mod dark_skeleton;
mod knight;
mod skeleton;
mod slime;

use std::f32::consts::TAU;

use formats::{EnemyKind, Pos};
use glam::Vec2;
use level::Rules;
use rand::{Rng, RngExt};

use super::enemy::{Brain, Enemy};
use super::shot::Trajectory;
use crate::{Entity, EntityId, Role};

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

    /// An enemy of this kind. A mode that wants a boss of its own brings the brain itself.
    pub(crate) fn spawn(self, id: EntityId, tile: Pos, rules: &Rules) -> Enemy {
        let (health, brain): (f32, Box<dyn Brain>) = match self {
            Species::Skeleton => (rules.skeleton.health, Box::<skeleton::Skeleton>::default()),
            Species::Slime => (rules.slime.health, Box::<slime::Slime>::default()),
            Species::DarkSkeleton => {
                (rules.dark_skeleton.health, Box::<dark_skeleton::DarkSkeleton>::default())
            }
            Species::Knight => (rules.knight.health, Box::<knight::Knight>::default()),
            Species::Boss | Species::Doppelganger => (rules.boss.health, Box::<boss::Boss>::default()),
        };
        Enemy::new(id, self, tile, health, brain)
    }
}

impl From<EnemyKind> for Species {
    fn from(kind: EnemyKind) -> Species {
        Species::ALL[kind as usize]
    }
}

/// Straight shots spread evenly round a circle, the first along `first`.
fn ring(first: Vec2, count: u32) -> impl Iterator<Item = (Vec2, Trajectory)> {
    (0..count).map(move |index| {
        (Vec2::from_angle(TAU * index as f32 / count as f32).rotate(first), Trajectory::Straight)
    })
}
