//! Leaving a map by an exit, for the campaign's next map or for the win.

use std::sync::Arc;

use level::ModeKind;

use super::state::Dungeon;
use crate::world::World;

impl Dungeon {
    pub(super) fn take_exit(&mut self, world: &mut World, to: Option<&str>) {
        // Endless mode makes its own next map.
        let to = to.filter(|_| world.level.mode == ModeKind::Dungeon);
        let Some(index) = to.and_then(|to| world.campaign.destination(world.map_index, to)) else {
            return self.win(world);
        };
        let level = if index == 0 { &world.home } else { &world.campaign.maps()[index].level };
        world.move_on_to(Arc::clone(level));
        world.map_index = index;
        self.begin_anew(world);
    }
}
