//! What a room cost its players and how well they aimed. Only what a recording shows goes into it, so that people
//! and bots are measured alike.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use glam::Vec2;
use level::Level;
use level::grid::tile_at;
use level::layout::RoomId;

use crate::combat::lead;
use crate::entity::{Entity, EntityId, Pose, Role};
use crate::input::Weapon;
use crate::rating::RoomTrial;
use crate::recording::TICKS_PER_FRAME;

/// An attack that is further off, in radians, was not aimed at all, and must not outweigh those that were.
const WORST_MISS: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conduct {
    /// The health bars that a player lost.
    pub cost: f32,
    pub attacks: u32,
    /// The angles by which those were off the nearest enemy, summed.
    pub missed_by: f32,
}

impl Conduct {
    /// Of one run of bots. `None` means that `cancel` was set.
    pub fn of_bots(trial: &RoomTrial, run: u32, cancel: &AtomicBool) -> Option<Conduct> {
        let mut aim = AimLog::default();
        let tally = trial.watch(run, cancel, |game| {
            if game.tick().is_multiple_of(TICKS_PER_FRAME) {
                let players = game.entities().iter().filter(|entity| entity.role == Role::Player);
                players.for_each(|player| {
                    aim.observe(player, game.entities(), game.level(), trial.room_alone())
                });
            }
        })?;
        Some(aim.at_a_cost_of(tally.rooms.values().map(|room| room.difficulty(&trial.level().rules)).sum()))
    }
}

/// On the room's floor, or on a marker in it.
pub(super) fn is_in(level: &Level, room: RoomId, pos: Vec2) -> bool {
    let tile = tile_at(pos);
    let is_on_a_marker =
        || level.layout.room(room).bounds().contains(tile) && !level.map.tile(tile).blocks_shots();
    level.layout.room_at(tile).map_or_else(is_on_a_marker, |found| found == room)
}

pub(super) fn living_enemies<'a>(
    entities: &'a [Entity],
    level: &Level,
    room: RoomId,
) -> impl Iterator<Item = &'a Entity> {
    let living = entities.iter().filter(|entity| entity.role == Role::Enemy && entity.pose != Pose::Dead);
    living.filter(move |enemy| is_in(level, room, enemy.pos))
}

#[derive(Default)]
pub(super) struct AimLog {
    /// Each player's count of strikes in the frame before.
    strikes: BTreeMap<EntityId, u8>,
    attacks: u32,
    missed_by: f32,
}

impl AimLog {
    /// Called for each player in every frame.
    pub(super) fn observe(&mut self, player: &Entity, entities: &[Entity], level: &Level, room: RoomId) {
        if self.strikes.insert(player.id, player.strikes).is_none_or(|before| before == player.strikes) {
            return;
        }
        let misses = living_enemies(entities, level, room).map(|enemy| miss(player, enemy, level));
        if let Some(least) = misses.reduce(f32::min) {
            self.attacks += 1;
            self.missed_by += least.min(WORST_MISS);
        }
    }

    pub(super) fn at_a_cost_of(&self, cost: f32) -> Conduct {
        Conduct { cost, attacks: self.attacks, missed_by: self.missed_by }
    }
}

/// Any aim from the enemy itself to where a missile would meet it counts as true.
fn miss(player: &Entity, enemy: &Entity, level: &Level) -> f32 {
    let speed = match Weapon::from_index(player.item) {
        Weapon::Bow => level.rules.bow.speed,
        Weapon::Boomerang => level.rules.boomerang.speed,
        Weapon::Sword => f32::INFINITY,
    };
    let direct = enemy.pos - player.pos;
    let angle_of = |way: Vec2| libm::atan2f(direct.perp_dot(way), direct.dot(way));
    let (aimed, ahead) =
        (angle_of(player.facing), angle_of(lead(player.pos, enemy.pos, enemy.velocity, speed)));
    (aimed - aimed.clamp(ahead.min(0.0), ahead.max(0.0))).abs()
}
