//! Carrying a dungeon's state over a live edit, after which rooms may be split, merged or renumbered.

use std::collections::btree_map::Entry;
use std::sync::Arc;

use formats::Pos;
use level::Level;
use level::grid::offset_of;
use level::layout::{Layout, RoomId};
use level::things::Behaviour;

use super::state::Dungeon;
use crate::movement::Obstacles;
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
        self.crate_damage.clear();
        self.boss_is_dead &= level.layout.boss().is_some();
        self.carry_fights(old, world.obstacles(), shift);
        world.progress.fighting.clear();
        world.progress.cleared = self.cleared_rooms(&old.layout, &level.layout, shift);
        for fighter in self.party.values_mut() {
            fighter.entered_at = fighter.entered_at + shift;
        }
        let mobility = world.on_foot();
        for (id, fighter) in self.party.iter_mut().filter(|(_, fighter)| fighter.is_alive()) {
            fighter.health = fighter.health.min(world.full_health());
            fighter.arms.recall();
            world.players.entry(*id).and_modify(|player| player.mobility = mobility);
        }
        self.survey(world);
    }

    /// A fight that has begun goes on in the room that has most of its floor. The others go back to
    /// sleep, and so wake as the edited map says.
    fn carry_fights(&mut self, old: &Level, obstacles: Obstacles<'_>, shift: Pos) {
        let new = obstacles.level;
        let boss_room = new.layout.boss_room();
        for (room, mut chamber) in
            std::mem::take(&mut self.chambers).into_iter().filter(|(_, chamber)| chamber.is_disturbed)
        {
            let shares = new.layout.overlaps(old.layout.strips_of(room).map(|strip| strip.shifted(shift)));
            let Some((heir, _)) = shares.into_iter().max_by_key(|&(_, tiles)| tiles) else { continue };
            if old.layout.encounter(room) != new.layout.encounter(heir)
                || !placed_enemies(old, room).eq(placed_enemies(new, heir))
            {
                continue;
            }
            let keeps_the_boss = Some(heir) == boss_room && old.boss().name == new.boss().name;
            chamber.enemies.retain(|enemy| !enemy.body.is_boss || keeps_the_boss);
            chamber.follow_species(old, new);
            chamber.resettle(heir, obstacles, shift);
            match self.chambers.entry(heir) {
                Entry::Occupied(mut merged) => merged.get_mut().absorb(chamber),
                Entry::Vacant(own) if !chamber.is_empty() => _ = own.insert(chamber),
                Entry::Vacant(_) => {}
            }
        }
        let mut enemies = self.chambers.values().flat_map(|chamber| &chamber.enemies);
        self.boss_has_appeared = enemies.any(|enemy| enemy.body.is_boss);
    }

    /// A room is cleared if most of the floor that it had before the edit is. So enlarging a cleared
    /// room keeps it cleared, and so does undoing its merger with another.
    fn cleared_rooms(&self, old: &Layout, new: &Layout, shift: Pos) -> Vec<RoomId> {
        let is_cleared = |&(room, cleared): &(RoomId, u32)| {
            let earlier: u32 =
                old.overlaps(new.strips_of(room).map(|strip| strip.shifted(-shift))).values().sum();
            let is_boss_room = new.boss_room() == Some(room);
            2 * cleared >= earlier
                && !self.chambers.contains_key(&room)
                && (!is_boss_room || self.is_past_the_boss())
        };
        new.overlaps(self.cleared_floor.iter().copied())
            .into_iter()
            .filter(is_cleared)
            .map(|(room, _)| room)
            .collect()
    }
}

/// Who is placed in a room, wherever they stand in it.
fn placed_enemies(level: &Level, room: RoomId) -> impl Iterator<Item = (&str, &Behaviour)> {
    let things = level.layout.things();
    things.enemies_in(room).iter().map(|&enemy| (things[enemy].id.as_str(), &things[enemy].behaviour))
}
