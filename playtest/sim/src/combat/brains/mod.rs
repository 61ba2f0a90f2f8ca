//! How each kind of enemy fights, one file each.

mod boss;
mod dark_skeleton;
mod knight;
mod skeleton;
mod slime;

use formats::Pos;
use level::Rules;

use super::enemy::{Brain, Enemy};
use super::species::Species;
use crate::entity::EntityId;

/// An enemy of this kind. A mode that wants a boss of its own brings the brain itself.
pub(crate) fn spawn_enemy(species: Species, id: EntityId, tile: Pos, rules: &Rules) -> Enemy {
    let (health, brain): (f32, Box<dyn Brain>) = match species {
        Species::Skeleton => (rules.skeleton.health, Box::<skeleton::Skeleton>::default()),
        Species::Slime => (rules.slime.health, Box::<slime::Slime>::default()),
        Species::DarkSkeleton => (rules.dark_skeleton.health, Box::<dark_skeleton::DarkSkeleton>::default()),
        Species::Knight => (rules.knight.health, Box::<knight::Knight>::default()),
        Species::Boss | Species::Doppelganger => (rules.boss.health, Box::<boss::Boss>::default()),
    };
    Enemy::new(id, species, tile, health, brain)
}
