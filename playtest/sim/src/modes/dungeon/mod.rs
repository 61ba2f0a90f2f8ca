//! Dungeon mode: fight from the spawn through locking chambers, and kill the boss.

mod edit;
mod exits;
mod fight;
mod fighter;
mod nearby;
mod regrouping;
mod rewards;
mod sleeping_rooms;
mod state;
mod thing_lookup;
mod traps;
mod using;

use formats::Pos;
use level::Level;

pub(crate) use fighter::Fighter;
pub(crate) use state::{Dungeon, Party};

use super::mode::Mode;
use crate::combat::{Chamber, spawn_enemy};
use crate::entity::{Entity, PlayerId};
use crate::status::Status;
use crate::world::{Player, World};

pub(super) fn start(world: &mut World) -> Box<dyn Mode> {
    Box::new(Dungeon::new(world, |world, _, tile| spawn_enemy(world.level.boss(), world.ids.next(), tile)))
}

impl Mode for Dungeon {
    fn join(&mut self, world: &mut World, player: PlayerId) {
        // Teammates may have been waiting for a long time.
        if !world.players.values().any(|other| other.is_human && other.id != player) {
            self.started_at = world.tick;
        }
        let place = self.place_for_a_latecomer(world);
        self.enlist(world, player, Fighter::default(), place);
    }

    fn leave(&mut self, _: &mut World, player: PlayerId) {
        self.party.remove(&player);
    }

    fn step(&mut self, world: &mut World) {
        if self.is_over(world.tick) {
            world.players.values_mut().for_each(|player| player.score = 0);
            self.party.clear();
            world.go_home();
            self.begin_anew(world);
        }
        self.fight(world);
        if world.hides_far_enemies {
            self.nearby.follow(&self.chambers, world);
        }
    }

    fn edited(&mut self, world: &mut World, old: &Level, shift: Pos) {
        self.follow_edit(world, old, shift);
    }

    fn entities(&self, world: &World, entities: &mut Vec<Entity>) {
        for player in world.present() {
            if let Some(fighter) = self.party.get(&player.id) {
                entities.push(fighter.entity(player, world.full_health()));
                entities.extend(fighter.arms.boomerang_in_flight());
            }
        }
        let list = |chamber: &Chamber| {
            for enemy in &chamber.enemies {
                entities.push(enemy.body.entity());
                entities.extend(enemy.brain.missile());
            }
        };
        if world.hides_far_enemies {
            self.nearby.rooms.iter().filter_map(|room| self.chambers.get(room)).for_each(list);
        } else {
            self.chambers.values().for_each(list);
        }
        entities.extend(self.fallen.iter().map(|&(_, entity)| entity));
        entities.extend(self.combat.shots());
    }

    fn status(&self, world: &World, player: &Player) -> Status {
        Status::Dungeon(self.dungeon_status(world, player))
    }

    fn clear_room(&mut self, world: &mut World, host: PlayerId) {
        let room = world.players.get(&host).and_then(|host| host.body.room);
        if let Some(chamber) = room.and_then(|room| self.chambers.get_mut(&room)) {
            chamber.slay_all();
        }
    }
}
