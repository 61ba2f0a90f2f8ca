//! The woken rooms whose enemies matter to a game that only bots watch.
//!
//! A party wakes many rooms that it never enters. On a huge map, listing their thousands of enemies in every tick
//! would take far longer than playing.

use std::collections::BTreeMap;

use formats::Rect;
use level::grid::tile_at;
use level::layout::RoomId;

use crate::combat::Chamber;
use crate::world::{Player, World};

/// From a player's room, in tiles. No bot heeds an enemy that is further off.
const REACH: i32 = 12;

#[derive(Default)]
pub(super) struct NearbyChambers {
    pub(super) rooms: Vec<RoomId>,
    /// Where the players were, and how many rooms had woken, when those were chosen.
    chosen_for: (Vec<Rect>, usize),
}

impl NearbyChambers {
    pub(super) fn follow(&mut self, chambers: &BTreeMap<RoomId, Chamber>, world: &World) {
        let (layout, woken) = (&world.level.layout, chambers.len() + world.progress.cleared.len());
        let whereabouts = |player: &Player| match player.body.room {
            Some(room) => layout.room(room).bounds(),
            None => Rect::new(tile_at(player.body.pos), 1, 1),
        };
        let occupied = || world.present().map(whereabouts);
        if self.chosen_for.1 == woken && occupied().eq(self.chosen_for.0.iter().copied()) {
            return;
        }
        self.chosen_for = (occupied().collect(), woken);
        let is_near = |room: RoomId| {
            let around = layout.room(room).bounds().grown(REACH);
            self.chosen_for.0.iter().any(|own| !own.intersection(around).is_empty())
        };
        // The watchdog counts wounds, so wounded enemies must not come and go.
        let listed = chambers.values().filter(|chamber| chamber.is_disturbed || is_near(chamber.room));
        self.rooms = listed.map(|chamber| chamber.room).collect();
    }
}
