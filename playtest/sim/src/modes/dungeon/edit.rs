//! Carrying a dungeon's state over a live edit, after which rooms may be split, merged or renumbered.

use std::collections::btree_map::Entry;
use std::sync::Arc;

use formats::Pos;
use level::Level;
use level::grid::offset_of;
use level::layout::{Layout, RoomId};

use super::state::Dungeon;
use crate::movement::Mobility;
use crate::world::World;

impl Dungeon {
    pub(super) fn follow_edit(&mut self, world: &mut World, old: &Level, shift: Pos) {
        let level = Arc::clone(&world.level);
        for strip in &mut self.cleared_floor {
            *strip = strip.shifted(shift);
        }
        self.cleared_floor.sort_unstable_by_key(|strip| (strip.min, strip.max));
        self.cleared_floor.dedup();
        self.checkpoint =
            self.checkpoint.map(|tile| tile + shift).filter(|&tile| level.layout.reachable().contains(tile));
        self.combat.resettle(&level, offset_of(shift));
        self.fallen.clear();
        self.carry_fights(old, &level, shift);
        world.progress.fighting.clear();
        world.progress.cleared = self.cleared_rooms(&old.layout, &level.layout, shift);
        for (id, fighter) in self.party.iter_mut().filter(|(_, fighter)| fighter.is_alive()) {
            fighter.health = fighter.health.min(level.rules.player.health);
            fighter.arms.recall();
            world.players.entry(*id).and_modify(|player| player.mobility = Mobility::on_foot(&level.rules));
        }
        self.survey(world);
    }

    /// A fight that has begun goes on in the room that has most of its floor. The others go back to
    /// sleep, and so wake as the edited map says.
    fn carry_fights(&mut self, old: &Level, new: &Level, shift: Pos) {
        let boss_room = new.layout.boss().map(|(room, _)| room);
        for (room, mut chamber) in
            std::mem::take(&mut self.chambers).into_iter().filter(|(_, chamber)| chamber.is_disturbed)
        {
            let shares = new.layout.overlaps(old.layout.strips_of(room).map(|strip| strip.shifted(shift)));
            let Some((heir, _)) = shares.into_iter().max_by_key(|&(_, tiles)| tiles) else { continue };
            if old.layout.encounter(room) != new.layout.encounter(heir) {
                continue;
            }
            chamber.enemies.retain(|enemy| !enemy.body.species.is_boss() || Some(heir) == boss_room);
            chamber.resettle(heir, new, offset_of(shift));
            match self.chambers.entry(heir) {
                Entry::Occupied(mut merged) => merged.get_mut().enemies.append(&mut chamber.enemies),
                Entry::Vacant(own) if !chamber.enemies.is_empty() => _ = own.insert(chamber),
                Entry::Vacant(_) => {}
            }
        }
        let mut enemies = self.chambers.values().flat_map(|chamber| &chamber.enemies);
        self.boss_has_appeared = enemies.any(|enemy| enemy.body.species.is_boss());
    }

    /// A room is cleared if most of the floor that it had before the edit is. So enlarging a cleared
    /// room keeps it cleared, and so does undoing its merger with another.
    fn cleared_rooms(&self, old: &Layout, new: &Layout, shift: Pos) -> Vec<RoomId> {
        let is_cleared = |&(room, cleared): &(RoomId, u32)| {
            let earlier: u32 =
                old.overlaps(new.strips_of(room).map(|strip| strip.shifted(-shift))).values().sum();
            let is_boss_room = new.boss().is_some_and(|(boss_room, _)| boss_room == room);
            2 * cleared >= earlier
                && !self.chambers.contains_key(&room)
                && (!is_boss_room || self.victory.is_some())
        };
        new.overlaps(self.cleared_floor.iter().copied())
            .into_iter()
            .filter(is_cleared)
            .map(|(room, _)| room)
            .collect()
    }
}
