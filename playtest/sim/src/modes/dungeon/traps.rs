//! Spikes and turrets.

use glam::Vec2;
use level::grid::{middle_of, offset_of, tile_at};
use level::things::Behaviour;

use super::state::Dungeon;
use crate::harm::Harm;
use crate::things::{is_on_the_beat, spikes_at};
use crate::time::ticks;
use crate::world::World;

/// Just past the turret's own tile, which may be a wall.
const MUZZLE_LENGTH: f32 = 0.55;

impl Dungeon {
    pub(super) fn spring_traps(&mut self, world: &mut World) {
        self.raise_spikes(world);
        if self.lookup.has_turrets() {
            self.fire_turrets(world);
        }
    }

    fn raise_spikes(&mut self, world: &mut World) {
        for (&id, fighter) in self.party.iter_mut().filter(|(_, fighter)| fighter.is_alive()) {
            let Some(player) = world.players.get(&id) else { continue };
            if player.is_away || player.body.slide.is_some() || world.tick < fighter.spared_until {
                continue;
            }
            let (rules, things) = (&world.level.rules, world.level.layout.things());
            let underfoot = things.at(tile_at(player.body.pos));
            let wounds = underfoot.filter_map(|index| match things[index].behaviour {
                Behaviour::Spikes { rhythm, damage } if damage > 0.0 => {
                    spikes_at(rhythm, world.tick, rules).is_up.then_some(damage)
                }
                _ => None,
            });
            if let Some(damage) = wounds.reduce(f32::max) {
                fighter.spared_until = world.tick + ticks(rules.spikes.hurt_interval);
                fighter.hurt(world, id, damage, Harm::Spikes);
            }
        }
    }

    fn fire_turrets(&mut self, world: &mut World) {
        let players: Vec<Vec2> = world.present().map(|player| player.body.pos).collect();
        let (level, reach) = (&world.level, world.level.rules.turret.wake_distance);
        for index in self.lookup.turrets_around(&players, reach) {
            let turret = &level.layout.things()[index];
            let Behaviour::Turret { towards, rhythm } = turret.behaviour else { continue };
            let (middle, direction) = (middle_of(turret.at), offset_of(towards));
            if !is_on_the_beat(rhythm, world.tick) || players.iter().all(|pos| pos.distance(middle) > reach) {
                continue;
            }
            // From the very edge of its own tile if it can, so that a crate in front of it takes the bolt.
            let is_in_a_wall = level.map.tile(turret.at).blocks_shots();
            let muzzle = middle + direction * if is_in_a_wall { MUZZLE_LENGTH } else { 1.0 - MUZZLE_LENGTH };
            self.combat.fire_turret(world.ids.next(), level, muzzle, direction);
        }
    }
}
