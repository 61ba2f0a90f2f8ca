//! What lies about in an arena: obstacles, food, and the clear spots between them.

use std::collections::BTreeMap;

use formats::{Pos, Tile};
use glam::Vec2;
use level::Level;
use level::grid::{TilePicker, middle_of, offset_of, tile_at};
use rand::RngExt;

use super::growth::LARGEST_BOUNCING_RADIUS;
use crate::entity::{Entity, PlayerId, Role};
use crate::movement::collision::covered;
use crate::world::World;

/// Food's `look` is one of this many.
const FOOD_KINDS: u8 = 6;
const FOOD_RADIUS: f32 = 0.2;
const MAX_OBSTACLES: usize = 500;
/// Random tries for each thing that is wanted, so that a full map costs a bounded time.
const TRIES: usize = 20;
/// Eaten food comes back over a few ticks.
const TRIES_PER_TICK: usize = 16;
/// The gap that a newcomer is given from other players where there is room.
const HEAD_START: f32 = 4.0;

/// A player who can eat and be eaten just now.
#[derive(Clone, Copy)]
pub(super) struct Blob {
    pub(super) id: PlayerId,
    pub(super) pos: Vec2,
    pub(super) radius: f32,
}

pub(super) struct ArenaField {
    ground: TilePicker,
    /// At most one to a tile.
    food: BTreeMap<Pos, Entity>,
}

impl ArenaField {
    pub(super) fn scatter(world: &mut World) -> ArenaField {
        let mut field =
            ArenaField { ground: TilePicker::of_mask(world.level.layout.reachable()), food: BTreeMap::new() };
        field.fill(world);
        field
    }

    fn fill(&mut self, world: &mut World) {
        let wanted =
            (self.ground.tiles() as f32 * world.level.rules.arena.obstacles_per_1000_tiles / 1000.0) as usize;
        let wanted = wanted.min(MAX_OBSTACLES);
        world.bumpers.truncate(wanted);
        for _ in 0..TRIES * (wanted - world.bumpers.len()) {
            if world.bumpers.len() < wanted {
                self.try_obstacle(world);
            }
        }
        self.food.retain(|_, food| is_clear_of_obstacles(world, food.pos, FOOD_RADIUS));
        // If an edit calls for less food, the newest goes, which thins it evenly.
        let mut ids: Vec<_> = self.food().map(|food| food.id).collect();
        ids.sort_unstable();
        if let Some(&first_too_many) = ids.get(self.food_wanted(&world.level)) {
            self.food.retain(|_, food| food.id < first_too_many);
        }
        self.add_food(world, &[], TRIES * self.food_wanted(&world.level));
    }

    fn food_wanted(&self, level: &Level) -> usize {
        let rules = &level.rules.arena;
        ((self.ground.tiles() as f32 * rules.food_per_100_tiles / 100.0).ceil() as usize)
            .min(rules.max_food as usize)
    }

    fn try_obstacle(&self, world: &mut World) {
        let Some(pos) = self.ground.pick(&mut world.rng).map(middle_of) else { return };
        // In whole eighths, which snapshots carry exactly, so that clients predict the same bounces.
        let radius =
            (world.level.rules.arena.obstacle_radius * world.rng.random_range(6.0..10.0)).round() / 8.0;
        let lane = 2.0 * LARGEST_BOUNCING_RADIUS + 0.3;
        let is_off_players =
            world.players.values().all(|player| player.body.pos.distance(pos) > radius + lane);
        if stands_in_the_open(&world.level, pos, radius)
            && is_clear_of_obstacles(world, pos, radius + lane)
            && is_off_players
        {
            world.bumpers.push(Entity {
                id: world.ids.next(),
                role: Role::Bumper,
                pos,
                radius,
                ..Entity::default()
            });
        }
    }

    fn add_food(&mut self, world: &mut World, blobs: &[Blob], tries: usize) {
        let wanted = self.food_wanted(&world.level);
        for _ in 0..tries {
            let Some(tile) = (self.food.len() < wanted).then(|| self.ground.pick(&mut world.rng)).flatten()
            else {
                return;
            };
            let pos = middle_of(tile) + Vec2::from([(); 2].map(|()| world.rng.random_range(-0.25..0.25)));
            let is_under_a_player =
                || blobs.iter().any(|blob| blob.pos.distance(pos) < blob.radius + FOOD_RADIUS);
            if !self.food.contains_key(&tile)
                && is_clear_of_obstacles(world, pos, 2.0 * FOOD_RADIUS)
                && !is_under_a_player()
            {
                let look = world.rng.random_range(0..FOOD_KINDS);
                self.food.insert(
                    tile,
                    Entity { id: world.ids.next(), role: Role::Pickup, look, pos, ..Entity::default() },
                );
            }
        }
    }

    pub(super) fn replenish(&mut self, world: &mut World, blobs: &[Blob]) {
        self.add_food(world, blobs, TRIES_PER_TICK);
    }

    fn food_near(&self, pos: Vec2, reach: f32) -> impl Iterator<Item = (Pos, f32)> {
        let area = covered(pos, reach);
        let column = move |x| self.food.range(Pos::new(x, area.min.y)..Pos::new(x, area.max.y));
        let distances = (area.min.x..area.max.x)
            .flat_map(column)
            .map(move |(&tile, food)| (tile, food.pos.distance(pos)));
        distances.filter(move |&(_, distance)| distance < reach)
    }

    /// Removes the food that players touch, and gives an eater for each. Of two who reach one piece in
    /// the same tick, the nearer gets it.
    pub(super) fn take_food(&mut self, level: &Level, blobs: &[Blob]) -> Vec<PlayerId> {
        let mut bites = Vec::new();
        for blob in blobs {
            let touched = self.food_near(blob.pos, blob.radius + FOOD_RADIUS);
            let in_reach = touched.filter(|(tile, _)| level.is_open_between(blob.pos, self.food[tile].pos));
            bites.extend(in_reach.map(|(tile, distance)| (distance.to_bits(), blob.id, tile)));
        }
        bites.sort_unstable();
        bites.into_iter().filter_map(|(_, eater, tile)| self.food.remove(&tile).map(|_| eater)).collect()
    }

    /// A tile clear of players, obstacles and food, or the best of several tries where there is none.
    pub(super) fn clear_spot(&self, world: &mut World, blobs: &[Blob]) -> Option<Pos> {
        let radius = world.level.rules.arena.smallest_radius;
        let tries: Vec<_> = (0..2 * TRIES).filter_map(|_| self.ground.pick(&mut world.rng)).collect();
        tries.into_iter().max_by_key(|&tile| {
            let pos = middle_of(tile);
            let gap = blobs
                .iter()
                .map(|blob| blob.pos.distance(pos) - blob.radius - radius)
                .fold(HEAD_START, f32::min);
            let is_off_food = self.food_near(pos, radius + FOOD_RADIUS).next().is_none();
            (is_clear_of_obstacles(world, pos, radius), gap > 0.0, is_off_food, (gap * 8.0) as i32)
        })
    }

    pub(super) fn food(&self) -> impl Iterator<Item = Entity> {
        self.food.values().copied()
    }

    /// Keeps what still has ground under it, and makes up the numbers.
    pub(super) fn follow_edit(&mut self, world: &mut World, shift: Pos) {
        let level = &world.level;
        let is_on_the_ground = |entity: &Entity| level.layout.reachable().contains(tile_at(entity.pos));
        let moved = |entity: Entity| Entity { pos: entity.pos + offset_of(shift), ..entity };
        self.ground = TilePicker::of_mask(level.layout.reachable());
        self.food =
            self.food().map(moved).filter(is_on_the_ground).map(|food| (tile_at(food.pos), food)).collect();
        let obstacles = world.bumpers.iter().copied().map(moved).filter(is_on_the_ground);
        world.bumpers =
            obstacles.filter(|obstacle| stands_in_the_open(level, obstacle.pos, obstacle.radius)).collect();
        self.fill(world);
    }
}

/// Whether the largest player could pass on every side, so that it shuts no way.
fn stands_in_the_open(level: &Level, pos: Vec2, radius: f32) -> bool {
    covered(pos, radius + LARGEST_BOUNCING_RADIUS + 0.6)
        .positions()
        .all(|tile| level.map.tile(tile) == Tile::Floor)
}

fn is_clear_of_obstacles(world: &World, pos: Vec2, radius: f32) -> bool {
    world
        .bumpers
        .iter()
        .all(|obstacle| obstacle.pos.distance_squared(pos) >= (obstacle.radius + radius).powi(2))
}
