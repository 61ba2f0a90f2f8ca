//! The "use" button, and the breaking of crates by it and by weapons.

use std::sync::Arc;

use level::things::{Behaviour, ThingIndex};

use super::state::Dungeon;
use crate::entity::PlayerId;
use crate::things::usable;
use crate::world::World;

/// Shares that add up to one may fall short of it by rounding.
const BROKEN_SHARE: f32 = 0.9999;

impl Dungeon {
    pub(super) fn answer_use_buttons(&mut self, world: &mut World) {
        let level = Arc::clone(&world.level);
        let things = level.layout.things();
        let pressers: Vec<_> =
            world.present().filter(|player| player.pressed_use).map(|player| player.id).collect();
        for id in pressers {
            if !self.party.get(&id).is_some_and(|fighter| fighter.is_alive()) {
                continue;
            }
            let player = &world.players[&id];
            let Some(index) = usable(&level, &world.progress, &player.body, player.facing) else {
                self.rejoin(world, id);
                continue;
            };
            match &things[index].behaviour {
                Behaviour::Exit { to } => return self.take_exit(world, to.as_deref()),
                Behaviour::Teleporter { .. } => self.teleport(world, id, index),
                Behaviour::Chest { .. } => self.open_chest(world, id, index),
                Behaviour::Crate { .. } => {
                    self.wear_crate(world, index, 1.0 / level.rules.crates.kicks as f32)
                }
                _ => things.activate(index, &mut world.progress.flags),
            }
        }
    }

    fn teleport(&mut self, world: &mut World, id: PlayerId, teleporter: ThingIndex) {
        let Some(tile) = world.level.layout.things().destination(teleporter, &world.level.map) else {
            return;
        };
        self.party.entry(id).and_modify(|fighter| fighter.move_to(world, id, tile));
    }

    pub(super) fn batter_crates(&mut self, world: &mut World) {
        for blow in std::mem::take(&mut self.combat.crate_blows) {
            if let Behaviour::Crate { health, .. } = world.level.layout.things()[blow.victim].behaviour {
                let share = world.damage_dealt(blow.attacker, blow.damage) / health;
                self.wear_crate(world, blow.victim, share);
            }
        }
    }

    fn wear_crate(&mut self, world: &mut World, index: ThingIndex, share: f32) {
        let lost = self.crate_damage.entry(index).or_default();
        *lost += share;
        if *lost >= BROKEN_SHARE {
            self.crate_damage.remove(&index);
            world.progress.flags.set(index, true);
        }
    }
}
