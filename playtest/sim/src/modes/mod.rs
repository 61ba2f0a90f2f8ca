//! The ways to play a map, behind one interface.

pub mod arena;
pub mod duel;
pub mod dungeon;
pub mod endless;
mod pairs;

use formats::Pos;
use level::{Level, ModeKind};
use serde::{Deserialize, Serialize};

use crate::world::{Player, World};
use crate::{Choice, Entity, PlayerId};

/// The rules of one way to play. The [`Game`] moves the players; a mode does the rest.
pub(crate) trait Mode: Send {
    /// Gives a new member of `world.players` its place and its mobility.
    fn join(&mut self, world: &mut World, player: PlayerId);
    /// The player is already gone from the world.
    fn leave(&mut self, world: &mut World, player: PlayerId);
    fn step(&mut self, world: &mut World);
    /// The world has a new level and its players are settled in it; the rest must follow.
    fn edited(&mut self, world: &mut World, old: &Level, shift: Pos);
    /// Adds everything visible, players included.
    fn entities(&self, world: &World, entities: &mut Vec<Entity>);
    fn status(&self, world: &World, player: &Player) -> Status;
    fn choose(&mut self, _world: &mut World, _player: PlayerId, _choice: Choice) {}
    /// The host's shortcut past a fight.
    fn clear_room(&mut self, _world: &mut World, _host: PlayerId) {}
}

/// What a mode tells one player and nobody else. It is sent when it changes, so it gives times as
/// ticks rather than counting down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Dungeon(dungeon::DungeonStatus),
    Arena(arena::ArenaStatus),
    Duel(duel::DuelStatus),
    Endless(endless::EndlessStatus),
}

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
