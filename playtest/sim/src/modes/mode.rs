//! What the game asks of a mode.

use formats::Pos;
use level::{Level, Rules};

use crate::entity::{Entity, PlayerId};
use crate::input::Choice;
use crate::status::Status;
use crate::world::{Player, World};

/// The rules of one way to play. The [`Game`](crate::game::Game) moves the players; a mode does the rest.
pub(crate) trait Mode: Send {
    /// Gives a new member of `world.players` its place and its mobility.
    fn join(&mut self, world: &mut World, player: PlayerId);
    /// The player is already gone from the world.
    fn leave(&mut self, world: &mut World, player: PlayerId);
    fn step(&mut self, world: &mut World);
    /// The world has a new level and its players are settled in it; the rest must follow.
    fn edited(&mut self, world: &mut World, old: &Level, shift: Pos);
    /// The level in play, if the mode has made it itself, as it would be had the host's map had these rules.
    fn own_level_under(&self, _rules: &Rules) -> Option<Level> {
        None
    }
    fn depth(&self) -> u32 {
        1
    }
    /// Adds everything visible, players included.
    fn entities(&self, world: &World, entities: &mut Vec<Entity>);
    fn status(&self, world: &World, player: &Player) -> Status;
    fn choose(&mut self, _world: &mut World, _player: PlayerId, _choice: Choice) {}
    /// The host's shortcut past a fight.
    fn clear_room(&mut self, _world: &mut World, _host: PlayerId) {}
}
