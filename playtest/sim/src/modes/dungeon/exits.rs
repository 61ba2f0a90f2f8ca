//! Leaving a map by an exit, for the campaign's next map or for the win.

use std::sync::Arc;

use level::ModeKind;
use level::grid::tile_at;
use level::proof::{Goal, Plan};

use super::state::Dungeon;
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::{GameEvent, World};

const TICKS_BETWEEN_CHECKS: Tick = TICKS_PER_SECOND;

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
        world.events.push(GameEvent::MovedOn);
        self.begin_anew(world);
    }

    /// The proof ends at the boss, so it does not vouch for the way on from there. A party that has killed
    /// the boss and can reach no exit has won.
    pub(super) fn win_if_shut_in(&mut self, world: &mut World) {
        if !self.boss_is_dead || self.victory.is_some() || !world.tick.is_multiple_of(TICKS_BETWEEN_CHECKS) {
            return;
        }
        let (puzzle, flags) = (world.level.puzzle(), &world.progress.flags);
        let mut tiles: Vec<_> = world.present().map(|player| tile_at(player.body.pos)).collect();
        tiles.sort_by_key(|&tile| puzzle.area_at(tile));
        tiles.dedup_by_key(|&mut tile| puzzle.area_at(tile));
        // A search may be long, so it is made again only when the party has gone elsewhere or changed something.
        let situation = (tiles.iter().map(|&tile| puzzle.area_at(tile)).collect(), flags.clone());
        if tiles.is_empty() || self.last_searched.as_ref() == Some(&situation) {
            return;
        }
        self.last_searched = Some(situation);
        if tiles.iter().all(|&tile| matches!(puzzle.plan(tile, flags, Goal::Exit), Plan::Stuck)) {
            self.win(world);
        }
    }
}
