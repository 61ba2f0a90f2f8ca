//! What players are given: potions, the contents of chests, and what a cleared room lets go.

use level::things::{Behaviour, Reward, ThingIndex};

use super::state::Dungeon;
use crate::entity::PlayerId;
use crate::movement::collision::covered;
use crate::world::World;

impl Dungeon {
    pub(super) fn hand_out_rewards(&mut self, world: &mut World) {
        let full_health = world.full_health();
        let (things, flags) = (world.level.layout.things(), &mut world.progress.flags);
        for player in world.players.values().filter(|player| !player.is_away) {
            let Some(fighter) = self.party.get_mut(&player.id).filter(|fighter| fighter.is_alive()) else {
                continue;
            };
            let is_quiet =
                |room: &_| !self.chambers.contains_key(room) && !self.sleeping_rooms.contains(*room);
            if let Some(room) = player.body.room.filter(is_quiet) {
                things.fired_on_clearing(room).iter().for_each(|&index| things.activate(index, flags));
            }
            let underfoot = covered(player.body.pos, player.mobility.half_side).positions();
            for index in underfoot.flat_map(|tile| things.at(tile)) {
                if let Behaviour::Potion { heal } = things[index].behaviour
                    && fighter.health < full_health
                    && !flags.has(index)
                {
                    fighter.health = (fighter.health + heal).min(full_health);
                    flags.set(index, true);
                }
            }
        }
    }

    /// Treasure goes to the opener's score, and an upgrade to the whole party.
    pub(super) fn open_chest(&mut self, world: &mut World, opener: PlayerId, chest: ThingIndex) {
        let (behaviour, health_before) = (&world.level.layout.things()[chest].behaviour, world.full_health());
        world.progress.flags.set(chest, true);
        world.progress.upgrades = world.progress.upgrades.with(behaviour);
        if let &Behaviour::Chest { gives: Reward::Treasure, amount } = behaviour {
            world
                .players
                .entry(opener)
                .and_modify(|player| player.score = player.score.saturating_add(amount));
        }
        let (more_health, mobility) = (world.full_health() - health_before, world.on_foot());
        for (&id, fighter) in self.party.iter_mut().filter(|(_, fighter)| fighter.is_alive()) {
            fighter.health = (fighter.health + more_health).min(world.full_health());
            world.players.entry(id).and_modify(|player| player.mobility = mobility);
        }
    }
}
