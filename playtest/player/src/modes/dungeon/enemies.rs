//! Paints an enemy as its species is defined, with warnings of where it is about to hurt.

use std::f32::consts::PI;

use art::{Sprite, sprite_cell};
use glam::Vec2;
use level::Level;
use level::grid::tile_at;
use level::kit::enemies::{Effect, Moves, Phase, ShotKind, Species};
use level::kit::{BuiltInSprite, Picture, SpritePose};
use sim::{Entity, Pose};

use super::fighters::{paint_body, paint_held, paint_hero, paint_weapon};
use super::sparks::is_boss;
use crate::actors::Actor;
use crate::brush::WorldBrush;
use crate::canvas::{PlacedSprite, color32};
use crate::palette::{BLOOD, VIOLET};

const STRIKE_SECONDS: f32 = 0.2;
const HOP_HEIGHT: f32 = 1.6;
/// Tiles between the points at which a charge's lane is tested for walls.
const LANE_STEP: f32 = 0.25;
/// A taller sprite is centred rather than standing, so that a shot at its chest hits.
const TALLEST_STANDING: f32 = 2.0;

pub(super) fn paint(brush: &WorldBrush<'_>, actor: &Actor, species: &Species, level: &Level) {
    let (entity, rules) = (&actor.entity, &level.rules);
    let phase = species.phase(entity.health);
    let is_doppelganger = is_boss(entity, level) && species.id == rules.species.doppelganger().id;
    if is_doppelganger {
        brush.glow(entity.pos, 2.6, VIOLET, 0.35);
        if phase.sprite == BuiltInSprite::Doppelganger.into() {
            return paint_hero(brush, actor, Sprite::Doppelganger, rules);
        }
    } else if is_boss(entity, level) {
        brush.glow(entity.pos, 3.5 + species.bulk(), BLOOD, 0.22);
    }
    paint_warning(brush, actor, phase, level);
    paint_figure(brush, actor, phase, level);
    if is_doppelganger {
        paint_weapon(brush, actor, rules);
    } else if phase.sprite.picture == Picture::BuiltIn(BuiltInSprite::Skeleton) && shoots_arrows(phase) {
        // That sprite is drawn with empty hands, so that its bow can turn.
        paint_held(brush, actor, Sprite::Bow);
    }
}

fn shoots_arrows(phase: &Phase) -> bool {
    let is_arrow = |effect| matches!(effect, Effect::Shots(volley) if volley.look == ShotKind::Arrow as u8);
    phase.attacks_in_use().any(|attack| is_arrow(attack.effect))
}

/// How far above its place a fighter's health is shown.
pub(super) fn tag_height(species: Option<&Species>) -> f32 {
    1.15 + 1.5 * species.map_or(0.0, Species::bulk).max(0.0)
}

fn paint_figure(brush: &WorldBrush<'_>, actor: &Actor, phase: &Phase, level: &Level) {
    let entity = &actor.entity;
    let (pose, seconds) = pose_of(actor);
    let (cell, tint) = sprite_cell(&level.kit, &phase.sprite, pose, seconds);
    let [width, height] = cell.fitted(cell.tiles());
    let lift = share_of_hop(actor, phase).map_or(0.0, |along| (along * PI).sin() * HOP_HEIGHT);
    let mut body = PlacedSprite { tint: color32(tint), ..brush.standing(cell, entity) };
    let mut feet = entity.pos;
    if height > TALLEST_STANDING {
        body.center = brush.place(cell, entity.pos - Vec2::Y * 0.25).center;
        feet.y += height / 2.0 - 0.65;
    }
    brush.shadow(feet, width * 0.33 * (1.0 - lift * 0.2));
    body.center.y -= lift * brush.camera.zoom;
    if matches!(entity.pose, Pose::WindingUp | Pose::Crouching) {
        body.center.x += (actor.in_pose * 60.0).sin() * brush.pixel();
    }
    paint_body(brush, actor, body);
}

/// And the seconds into it. Neighbours are out of step.
fn pose_of(actor: &Actor) -> (SpritePose, f32) {
    let own_time = actor.age + (actor.entity.id.0 % 8) as f32 * 0.37;
    match actor.entity.pose {
        Pose::Hopping | Pose::Charging | Pose::Sliding => (SpritePose::Leap, actor.in_pose),
        Pose::WindingUp | Pose::Crouching => (SpritePose::Attack, actor.in_pose),
        _ if actor.since_strike < STRIKE_SECONDS => (SpritePose::Attack, actor.since_strike),
        _ if actor.is_moving() => (SpritePose::Walk, own_time),
        _ => (SpritePose::Idle, own_time),
    }
}

fn share_of_hop(actor: &Actor, phase: &Phase) -> Option<f32> {
    let Moves::Hop(leap) = phase.moves else { return None };
    (actor.entity.pose == Pose::Hopping).then(|| (actor.in_pose / leap.seconds).min(1.0))
}

/// The ground that is about to hurt, ever more plainly.
fn paint_warning(brush: &WorldBrush<'_>, actor: &Actor, phase: &Phase, level: &Level) {
    let Entity { pos, facing, pose, .. } = actor.entity;
    let growing = BLOOD.gamma_multiply((0.3 + actor.in_pose * 2.0).min(1.0));
    if let Some(along) = share_of_hop(actor, phase) {
        brush.ring(pos, phase.landing_reach, 1.0, BLOOD.gamma_multiply(along));
    } else if pose == Pose::WindingUp {
        brush.glow(pos, phase.blow_reach.max(1.2), growing, 0.3);
        brush.ring(pos, phase.blow_reach, 1.0, growing);
    } else if let (Pose::Crouching, Moves::Charge { leap, .. }) = (pose, phase.moves) {
        let ahead = (0..=(leap.speed * leap.seconds / LANE_STEP) as u32)
            .map(|step| pos + facing * step as f32 * LANE_STEP);
        let end = ahead.take_while(|&point| !level.map.tile(tile_at(point)).blocks_shots()).last();
        let lane = [pos, end.unwrap_or(pos)].map(|end| brush.camera.to_screen(end));
        brush.painter.line_segment(lane, (0.7 * brush.camera.zoom, growing.gamma_multiply(0.2)));
    }
}
