//! What limits a move: how the player may move, and through what.

use level::layout::RoomId;
use level::things::ThingFlags;
use level::{Level, Rules};
use serde::{Deserialize, Serialize};

use super::obstacles::Obstacles;
use crate::entity::Entity;
use crate::upgrades::Upgrades;

/// Half the side of a player's square: it fits a one-tile gap with room to spare.
pub const PLAYER_HALF_SIDE: f32 = 0.3;

/// How a mode lets a player move just now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mobility {
    /// Tiles a second. Zero holds the player still.
    pub speed: f32,
    /// Below one half.
    pub half_side: f32,
    /// The share of a wanted change of velocity that happens each tick; 1 is no inertia.
    pub grip: f32,
    /// The player's radius against bumpers, and the share of its speed that a bounce keeps.
    pub bounce: Option<(f32, f32)>,
    pub slides: bool,
}

impl Mobility {
    pub const STILL: Mobility =
        Mobility { speed: 0.0, half_side: PLAYER_HALF_SIDE, grip: 1.0, bounce: None, slides: false };

    pub(crate) fn on_foot(rules: &Rules, upgrades: Upgrades) -> Mobility {
        Mobility { speed: upgrades.walking_speed(rules), slides: true, ..Mobility::STILL }
    }
}

/// What a player moves through.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub level: &'a Level,
    /// The rooms that anyone may enter and nobody may leave, in order.
    pub locked: &'a [RoomId],
    pub flags: &'a ThingFlags,
    pub bumpers: &'a [Entity],
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(crate) fn obstacles(self) -> Obstacles<'a> {
        Obstacles { level: self.level, flags: self.flags }
    }
}
