//! Arena mode: eat food, grow, and eat whoever has eaten less.

mod field;
mod growth;

use std::collections::BTreeMap;

use formats::Pos;
use glam::Vec2;
use level::Level;

use field::{ArenaField, Blob};

use super::mode::Mode;
use crate::entity::{Entity, PlayerId, Pose};
use crate::modes::pairs::close_pairs;
use crate::movement::{Body, Mobility};
use crate::status::{ArenaStatus, Eaten, Status};
use crate::time::ticks;
use crate::world::{GameEvent, Player, World};

/// Fewer tiles than this leave no room to get away.
const SMALLEST_ARENA: usize = 100;

pub(super) fn start(world: &mut World) -> Box<dyn Mode> {
    Box::new(Arena { field: ArenaField::scatter(world), eaters: BTreeMap::new() })
}

pub(super) fn lack_of_space(level: &Level) -> Option<String> {
    let tiles = level.layout.reachable().count();
    (tiles < SMALLEST_ARENA)
        .then(|| format!("an arena needs {SMALLEST_ARENA} tiles to walk on, and this map has {tiles}"))
}

struct Arena {
    field: ArenaField,
    /// The scores in these are not kept up; the world's players hold them.
    eaters: BTreeMap<PlayerId, ArenaStatus>,
}

impl Arena {
    fn is_in_play(&self, player: &Player) -> bool {
        !player.is_away && self.eaters.get(&player.id).is_some_and(|eater| eater.eaten.is_none())
    }

    fn blobs(&self, world: &World) -> Vec<Blob> {
        let blob = |player: &Player| Blob {
            id: player.id,
            pos: player.body.pos,
            radius: world.level.rules.arena.radius(player.score),
        };
        world.players.values().filter(|player| self.is_in_play(player)).map(blob).collect()
    }

    fn appear(&mut self, world: &mut World, id: PlayerId) {
        let others: Vec<_> = self.blobs(world).into_iter().filter(|blob| blob.id != id).collect();
        let tile = self.field.clear_spot(world, &others);
        if let Some(player) = world.players.get_mut(&id) {
            player.body = tile.map_or(player.body, |tile| Body::at(&world.level, tile));
            player.mobility = growth::mobility(&world.level.rules.arena, 0);
        }
        self.eaters.entry(id).or_default().eaten = None;
    }

    fn eat_players(&mut self, world: &mut World, blobs: &[Blob]) {
        let places: Vec<_> = blobs.iter().map(|blob| blob.pos).collect();
        let widest = blobs.iter().map(|blob| blob.radius).fold(0.0, f32::max);
        for (a, b) in close_pairs(&places, 2.0 * widest).into_iter().map(|(a, b)| (blobs[a], blobs[b])) {
            let (first, second) = (&world.players[&a.id], &world.players[&b.id]);
            let (eater, meal) = if first.score > second.score { (first, second) } else { (second, first) };
            let can_eat = eater.score > meal.score
                && !meal.is_invulnerable
                && self.is_in_play(eater)
                && self.is_in_play(meal);
            if can_eat
                && a.pos.distance(b.pos) < a.radius + b.radius
                && world.level.is_open_between(a.pos, b.pos)
            {
                let (eater, meal) = (eater.id, meal.id);
                self.swallow(world, eater, meal);
            }
        }
    }

    fn swallow(&mut self, world: &mut World, eater: PlayerId, meal: PlayerId) {
        let Some(player) = world.players.get_mut(&meal) else { return };
        let score = std::mem::take(&mut player.score);
        (player.mobility, player.body.velocity) = (Mobility::STILL, Vec2::ZERO);
        world.events.push(GameEvent::Died { player: meal, pos: player.body.pos, room: player.body.room });
        let returns_at = world.tick + ticks(world.level.rules.arena.respawn_seconds);
        self.eaters.entry(meal).or_default().eaten = Some(Eaten { by: eater, returns_at });
        self.eaters.entry(eater).or_default().players_eaten += 1;
        self.feed(world, eater, score);
    }

    fn feed(&mut self, world: &mut World, id: PlayerId, points: u32) {
        let Some(player) = world.players.get_mut(&id) else { return };
        player.score = player.score.saturating_add(points);
        player.mobility = growth::mobility(&world.level.rules.arena, player.score);
        player.body.clear_of_walls(player.mobility.half_side, &world.level);
        let best = &mut self.eaters.entry(id).or_default().best_score;
        *best = player.score.max(*best);
    }
}

impl Mode for Arena {
    fn join(&mut self, world: &mut World, player: PlayerId) {
        self.appear(world, player);
    }

    fn leave(&mut self, _: &mut World, player: PlayerId) {
        self.eaters.remove(&player);
    }

    fn step(&mut self, world: &mut World) {
        let due = self
            .eaters
            .iter()
            .filter(|(_, eater)| eater.eaten.is_some_and(|eaten| eaten.returns_at <= world.tick));
        for id in due.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.appear(world, id);
        }
        let blobs = self.blobs(world);
        for eater in self.field.take_food(&world.level, &blobs) {
            self.feed(world, eater, 1);
        }
        self.eat_players(world, &blobs);
        self.field.replenish(world, &blobs);
    }

    fn edited(&mut self, world: &mut World, _: &Level, shift: Pos) {
        self.field.follow_edit(world, shift);
        for blob in self.blobs(world) {
            self.feed(world, blob.id, 0);
        }
    }

    fn entities(&self, world: &World, entities: &mut Vec<Entity>) {
        entities.extend(world.present().map(|player| {
            let entity = Entity { radius: world.level.rules.arena.radius(player.score), ..player.entity() };
            if self.is_in_play(player) { entity } else { Entity { pose: Pose::Dead, health: 0.0, ..entity } }
        }));
        entities.extend(self.field.food());
    }

    fn status(&self, _: &World, player: &Player) -> Status {
        Status::Arena(ArenaStatus {
            score: player.score,
            ..self.eaters.get(&player.id).copied().unwrap_or_default()
        })
    }
}
