//! Barriers and teleporters divide a map into areas. Death takes nobody out of theirs, and nobody is left
//! behind in one.

use std::collections::BTreeMap;

use formats::Pos;
use level::grid::tile_at;

use super::fighter::{arrival, start_tile};
use super::state::Dungeon;
use crate::entity::PlayerId;
use crate::time::Tick;
use crate::world::{Player, World};

const TICKS_BETWEEN_ROLL_CALLS: Tick = 15;
/// In a scattered throng, only the people in so many areas can be rejoined.
const MAX_GROUPS: usize = 8;

impl Dungeon {
    pub(super) fn track_areas(&mut self, world: &World) {
        if !self.lookup.has_areas() {
            self.party.values_mut().for_each(|fighter| fighter.cut_off_from = None);
            return;
        }
        let puzzle = world.level.puzzle();
        for player in world.players.values() {
            let tile = tile_at(player.body.pos);
            if let Some(fighter) = self.party.get_mut(&player.id) {
                let area = puzzle.area_at(tile);
                if area.is_none() || area != puzzle.area_at(fighter.entered_at) {
                    fighter.entered_at = tile;
                }
            }
        }
        if world.tick.is_multiple_of(TICKS_BETWEEN_ROLL_CALLS) {
            self.find_the_cut_off(world);
        }
    }

    /// Players rejoin people, never a session's own teammates, who come after them by themselves.
    fn find_the_cut_off(&mut self, world: &World) {
        let puzzle = world.level.puzzle();
        let mut groups = Vec::new();
        for person in world.present().filter(|player| player.is_human) {
            let tile = tile_at(person.body.pos);
            let area = puzzle.area_at(tile);
            if groups.len() < MAX_GROUPS && groups.iter().all(|&(_, _, known)| known != area) {
                groups.push((person.id, tile, area));
            }
        }
        let mut by_area = BTreeMap::new();
        for player in world.present() {
            let Some(fighter) = self.party.get_mut(&player.id) else { continue };
            let here = tile_at(player.body.pos);
            let first_out_of_reach = || {
                let group =
                    groups.iter().find(|&&(_, tile, _)| !puzzle.can_walk(here, tile, &world.progress.flags));
                group.map(|&(id, ..)| id)
            };
            // Someone in a door is in no area, and is only passing through.
            let area = puzzle.area_at(here).filter(|_| fighter.is_alive() && !is_in_a_fight(world, player));
            fighter.cut_off_from =
                area.and_then(|area| *by_area.entry(area).or_insert_with(first_out_of_reach));
        }
    }

    pub(super) fn rejoin(&mut self, world: &mut World, id: PlayerId) {
        let friend = self.party.get(&id).and_then(|fighter| world.players.get(&fighter.cut_off_from?));
        let Some(friend) = friend.filter(|_| !is_in_a_fight(world, &world.players[&id])) else { return };
        let tile = arrival(world, Some(tile_at(friend.body.pos)), self.party.keys().copied());
        self.party.entry(id).and_modify(|fighter| fighter.move_to(world, id, tile));
    }

    /// Where the party is, if it has left the area of the start.
    pub(super) fn place_for_a_latecomer(&self, world: &World) -> Option<Pos> {
        let members = world.present().filter(|player| self.party.contains_key(&player.id));
        let first = members.min_by_key(|player| !player.is_human).filter(|_| self.lookup.has_areas())?;
        let (puzzle, tile) = (world.level.puzzle(), tile_at(first.body.pos));
        (puzzle.area_at(tile) != puzzle.area_at(start_tile(world))).then_some(tile)
    }

    /// The checkpoint or the start if that is in the player's area, and else where it came into that area.
    pub(super) fn place_to_return_to(&self, world: &World, id: PlayerId) -> Option<Pos> {
        if !self.lookup.has_areas() {
            return self.checkpoint;
        }
        let (puzzle, entered_at) = (world.level.puzzle(), self.party.get(&id)?.entered_at);
        let area = puzzle.area_at(entered_at);
        let mut places = self.checkpoint.into_iter().chain([start_tile(world)]);
        places.find(|&place| area.is_some() && puzzle.area_at(place) == area).or(Some(entered_at))
    }
}

fn is_in_a_fight(world: &World, player: &Player) -> bool {
    player.body.locked_in(world.progress.terrain(&world.level, &[])).is_some()
}
