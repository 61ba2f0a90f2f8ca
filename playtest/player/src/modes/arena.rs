//! Arena mode on the screen.

use art::{Cell, Sprite};
use egui::{Align2, Color32, vec2};
use glam::Vec2;
use sim::{Choice, Entity, Pose, Role, Status};

use super::screen::ModeScreen;
use crate::actors::{Actor, ActorChange};
use crate::brush::WorldBrush;
use crate::canvas::{PlacedSprite, player_color};
use crate::effects::{Burst, Effects};
use crate::hud::{HelpLine, Hud, bar};
use crate::palette::{BLOOD, BONE, DUST, FLAME, GOLD, ICE, LEAF, VIOLET};
use crate::sound::Sound;
use crate::view::PlayerView;

/// The camera's zoom for a newcomer; it falls to 1 at the largest size.
const CLOSEST: f32 = 1.5;
/// Of each kind of food, in the sheet's order.
const CRUMBS: [Color32; 6] = [BLOOD, GOLD, VIOLET, ICE, FLAME, FLAME];
const CHEWING_SECONDS: f32 = 0.25;
/// Smaller differences of radius are lost in a snapshot's rounding.
const TELLING_DIFFERENCE: f32 = 0.02;

#[derive(Default)]
pub(super) struct ArenaScreen {
    score: u32,
    was_bouncing: bool,
}

/// How far the player has grown, from 0 to 1.
fn growth(view: &PlayerView<'_>) -> f32 {
    let rules = &view.frame.level.rules.arena;
    let radius = view.me().map_or(0.0, |me| me.radius);
    let range = (rules.largest_radius - rules.smallest_radius).max(f32::EPSILON);
    ((radius - rules.smallest_radius) / range).clamp(0.0, 1.0)
}

fn round(brush: &WorldBrush<'_>, cell: Cell, entity: &Entity) -> PlacedSprite {
    PlacedSprite {
        size: egui::Vec2::splat(2.08 * entity.radius * brush.camera.zoom),
        ..brush.place(cell, entity.pos)
    }
}

fn is_touching(a: &Entity, b: &Entity) -> bool {
    a.pos.distance(b.pos) < a.radius + b.radius + 0.2
}

impl ModeScreen for ArenaScreen {
    fn help(&self) -> &'static [HelpLine] {
        &[("Food", "Scores 1 and makes you grow"), ("Red ring, skull", "That player can eat you")]
    }

    fn closeness(&self, view: &PlayerView<'_>) -> f32 {
        egui::lerp(CLOSEST..=1.0, growth(view))
    }

    fn react(&mut self, view: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects) {
        let (entity, color) = (&actor.entity, player_color(actor.entity.id.0));
        match (entity.role, change) {
            (Role::Pickup, ActorChange::Vanished) => {
                effects.burst(
                    entity.pos,
                    CRUMBS[food_kind(entity)],
                    Burst { speed: 2.5, size: 0.14, ..Burst::SPARKS },
                );
            }
            (Role::Player, ActorChange::Left(_)) if entity.pose == Pose::Dead => {
                effects.burst(entity.pos, color, Burst::BLAST);
                effects.ring(entity.pos, color, 2.5);
                effects.sound(entity.pos, if view.is_me(entity) { Sound::Fall } else { Sound::Kill });
                effects.shake(if view.is_me(entity) { 0.3 } else { 0.0 });
            }
            (Role::Player, ActorChange::Appeared | ActorChange::Left(Pose::Dead)) => {
                effects.ring(entity.pos, color, 1.5);
                effects.sound(entity.pos, Sound::Appear);
            }
            (Role::Player, ActorChange::Stepped) => {
                let tail = entity.pos - entity.velocity.normalize_or_zero() * entity.radius;
                effects.burst(
                    tail,
                    color.gamma_multiply(0.6),
                    Burst { size: 0.12 + entity.radius * 0.12, ..Burst::PUFF },
                );
            }
            _ => {}
        }
    }

    fn paint_ground(&mut self, _: &WorldBrush<'_>, view: &PlayerView<'_>, effects: &mut Effects) {
        let (Status::Arena(status), Some(me)) = (view.frame.status, view.me()) else { return };
        if let gained @ 1.. = status.score.saturating_sub(std::mem::replace(&mut self.score, status.score)) {
            effects.rising_text(me.pos - Vec2::Y * (me.radius + 0.3), GOLD, format!("+{gained}"));
            effects.sound(me.pos, Sound::Eat);
        }
        let bumper =
            view.frame.entities.iter().find(|other| other.role == Role::Bumper && is_touching(me, other));
        if let Some(bumper) = bumper.filter(|_| !self.was_bouncing) {
            effects.ring(bumper.pos, ICE, bumper.radius * 1.7);
            effects.sound(bumper.pos, Sound::Bounce);
            effects.burst(bumper.pos.move_towards(me.pos, bumper.radius), ICE, Burst::SPARKS);
        }
        self.was_bouncing = bumper.is_some();
    }

    fn paint(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor, _: &mut Effects) {
        let entity = &actor.entity;
        match entity.role {
            Role::Pickup => {
                let bob = (brush.time * 3.0 + (entity.id.0 % 64) as f32).sin() * 0.05;
                let food =
                    brush.place(Sprite::Food.frame(food_kind(entity) as u32), entity.pos + Vec2::Y * bob);
                brush.paint(PlacedSprite { size: food.size * (actor.age * 5.0).min(1.0), ..food });
            }
            Role::Bumper => brush.paint(round(brush, Sprite::Bumper.frame(0), entity)),
            _ if entity.pose == Pose::Dead => {}
            _ => paint_blob(brush, view, actor),
        }
    }

    fn paint_tag(&self, brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor) {
        let entity = &actor.entity;
        if entity.role != Role::Player || entity.pose == Pose::Dead {
            return;
        }
        view.paint_name(brush, entity, entity.radius + 0.15);
        let leader = view.frame.standings.top.first().filter(|&&(_, score)| score > 0);
        if leader.is_some_and(|&(player, _)| entity.id == player.into()) {
            let name_height = if view.is_me(entity) { 0.0 } else { 16.0 };
            let top = brush.camera.to_screen(entity.pos - Vec2::Y * entity.radius);
            brush.paint(PlacedSprite::new(Sprite::Crown.frame(0), top - vec2(0.0, 14.0 + name_height), 2.0));
        }
        if is_threat(view, entity) {
            let foot = brush.camera.to_screen(entity.pos + Vec2::Y * (entity.radius + 0.1));
            brush.paint(PlacedSprite::new(Sprite::Skull.frame(0), foot, 2.0));
        }
    }

    fn hud(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) -> Option<Choice> {
        let Status::Arena(status) = view.frame.status else { return None };
        hud.panel("size", Align2::LEFT_TOP, |ui| {
            hud.row(ui, Sprite::Food, |ui| hud.heading(ui, &status.score.to_string(), 3.0, BONE));
            bar(ui, vec2(190.0, 12.0), growth(view), LEAF, "Size");
            ui.colored_label(
                DUST,
                format!("Best {}, players eaten {}", status.best_score, status.players_eaten),
            );
        });
        let eaten = status.eaten?;
        hud.dialog("eaten", 300.0, |ui| {
            hud.heading(ui, "Eaten!", 4.0, BLOOD);
            ui.label(format!(
                "{} got you. Back in {} s",
                view.name_of(eaten.by),
                view.seconds_until(eaten.returns_at)
            ));
        });
        None
    }
}

fn food_kind(food: &Entity) -> usize {
    usize::from(food.look) % CRUMBS.len()
}

/// Scores tell for certain, but only the leaders' are known.
fn is_threat(view: &PlayerView<'_>, other: &Entity) -> bool {
    let standings = &view.frame.standings;
    match standings.top.iter().find(|&&(player, _)| other.id == player.into()) {
        Some(&(_, score)) => score > standings.score,
        None => view.me().is_some_and(|me| other.radius > me.radius + TELLING_DIFFERENCE),
    }
}

fn paint_blob(brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor) {
    let entity = &actor.entity;
    let gulp = (1.0 - actor.since_growth / CHEWING_SECONDS).max(0.0);
    let wobble = (actor.age * 9.0).sin() * if actor.is_moving() { 0.05 } else { 0.015 };
    let mut body = round(brush, Sprite::Blob.frame(0), entity);
    body.size = body.size * vec2(1.0 + wobble, 1.0 - wobble) * (1.0 + gulp * 0.08);
    if is_threat(view, entity) {
        brush.ring(entity.pos, entity.radius + 0.12, 1.0, BLOOD);
    }
    brush.paint(PlacedSprite { tint: player_color(entity.id.0), ..body });
    let glance = entity.velocity.clamp_length_max(4.0) * 0.025 * entity.radius * brush.camera.zoom;
    let cell = Sprite::BlobFace.frame(u32::from(gulp > 0.0));
    brush.paint(PlacedSprite { cell, center: body.center + vec2(glance.x, glance.y), ..body });
}
