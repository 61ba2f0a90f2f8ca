//! The ways to play a map, behind one interface.

pub mod arena;
pub mod duel;
pub mod dungeon;
pub mod endless;
mod mode;
mod pairs;

use level::{Level, ModeKind};

pub(crate) use mode::Mode;

use crate::world::World;

/// Sets up the mode of the world's level.
pub(crate) fn start(world: &mut World) -> Box<dyn Mode> {
    match world.level.mode {
        ModeKind::Dungeon => dungeon::start(world),
        ModeKind::Arena => arena::start(world),
        ModeKind::Duel => duel::start(world),
        ModeKind::Endless => endless::start(world),
    }
}

/// Why the level is too cramped for its mode, if it is.
pub fn lack_of_space(level: &Level) -> Option<String> {
    match level.mode {
        ModeKind::Dungeon | ModeKind::Endless => None,
        ModeKind::Arena => arena::lack_of_space(level),
        ModeKind::Duel => duel::lack_of_space(level),
    }
}
