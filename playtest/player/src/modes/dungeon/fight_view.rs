//! Painting whoever takes part in a fight: for the game's window, and for a view that has nothing else of it.

use art::Sprite;
use egui::Painter;
use glam::Vec2;
use level::Level;
use sim::{Entity, Pose, Role};

use super::{enemies, fighters};
use crate::actors::{Actor, ActorTracker};
use crate::brush::WorldBrush;
use crate::canvas::{Camera, Sprites};
use crate::palette::{BLOOD, LEAF};

/// The fighters and shots of a game as a player would see them, with no ground, sparks or HUD.
#[derive(Default)]
pub struct FightView {
    actors: ActorTracker,
    time: f32,
}

impl FightView {
    /// Takes in the entities as they are so many seconds after the last ones.
    pub fn update(&mut self, entities: &[Entity], seconds: f32) {
        self.actors.update(entities, seconds);
        self.time += seconds;
    }

    pub fn paint(&self, painter: &Painter, camera: Camera, sprites: &Sprites, level: &Level) {
        let (brush, actors) =
            (WorldBrush { painter, camera, sprites, time: self.time }, self.actors.back_to_front());
        actors.iter().for_each(|actor| paint_actor(&brush, actor, level));
        actors.iter().for_each(|actor| paint_health(&brush, &actor.entity, level));
    }
}

pub(super) fn paint_actor(brush: &WorldBrush<'_>, actor: &Actor, level: &Level) {
    let entity = &actor.entity;
    match (entity.shot_kind(), entity.species(&level.rules)) {
        (Some(kind), _) => fighters::paint_shot(brush, actor, kind, &level.rules),
        _ if entity.pose == Pose::Dead => fighters::paint_remains(brush, actor, &level.rules),
        (_, Some(species)) => enemies::paint(brush, actor, species, level),
        _ if entity.role == Role::Player => fighters::paint_hero(brush, actor, Sprite::Player, &level.rules),
        _ => {}
    }
}

/// Only the wounded have a bar.
pub(super) fn paint_health(brush: &WorldBrush<'_>, entity: &Entity, level: &Level) {
    if entity.health > 0.0 && entity.health < 1.0 && entity.pose != Pose::Hopping {
        let color = if entity.role == Role::Player { LEAF } else { BLOOD };
        let height = enemies::tag_height(entity.species(&level.rules));
        brush.bar(entity.pos - Vec2::Y * height, entity.health, color);
    }
}
