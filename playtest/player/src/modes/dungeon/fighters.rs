//! Paints players, enemies, their weapons and their shots.

use std::f32::consts::PI;

use art::Sprite;
use egui::{Color32, Mesh};
use glam::Vec2;
use level::Rules;
use sim::combat::{ShotKind, Species};
use sim::{Pose, Role, Weapon};

use super::sparks::color_of;
use crate::actors::Actor;
use crate::brush::WorldBrush;
use crate::canvas::PlacedSprite;
use crate::palette::{BLOOD, BONE, GOLD, VIOLET};
use crate::view::PlayerView;

const FLASH_SECONDS: f32 = 0.12;
const ACTION_FRAME: u32 = 6;

pub(super) fn weapon_sprite(weapon: Weapon) -> Sprite {
    [Sprite::Bow, Sprite::Sword, Sprite::Boomerang][weapon as usize]
}

pub(super) fn paint(brush: &WorldBrush<'_>, view: &PlayerView<'_>, actor: &Actor) {
    let (entity, rules) = (&actor.entity, &view.frame.level.rules);
    if let Some(kind) = ShotKind::of(entity) {
        return paint_shot(brush, actor, kind);
    }
    match Species::of(entity) {
        _ if entity.pose == Pose::Dead => paint_remains(brush, actor),
        Some(Species::Skeleton) => paint_archer(brush, actor),
        Some(Species::DarkSkeleton) => paint_walker(brush, actor, Sprite::DarkSkeleton),
        Some(Species::Knight) => paint_walker(brush, actor, Sprite::Knight),
        Some(Species::Slime) => paint_slime(brush, actor, rules),
        Some(Species::Boss) => {
            // Centred rather than standing, so that a shot at its chest hits.
            let body = brush.place(Sprite::Boss.frame((actor.age * 5.0) as u32), entity.pos - Vec2::Y * 0.25);
            brush.glow(entity.pos, 3.5, BLOOD, 0.22);
            brush.shadow(entity.pos + Vec2::Y * 0.85, 1.1);
            paint_body(brush, actor, body);
        }
        Some(Species::Doppelganger) => {
            brush.glow(entity.pos, 2.6, VIOLET, 0.35);
            paint_hero(brush, actor, Sprite::Doppelganger, rules);
        }
        None => paint_hero(brush, actor, Sprite::Player, rules),
    }
}

fn paint_body(brush: &WorldBrush<'_>, actor: &Actor, body: PlacedSprite) {
    if actor.since_hurt < FLASH_SECONDS {
        let tint = if actor.entity.role == Role::Player { BLOOD } else { BONE };
        let size = body.size * egui::vec2(1.12, 0.94);
        brush.paint(PlacedSprite { silhouette: true, tint, size, ..body });
    } else if actor.entity.role == Role::Player {
        brush.sprites.paint_player(brush.painter, body, color_of(&actor.entity));
    } else {
        brush.paint(body);
    }
}

fn paint_remains(brush: &WorldBrush<'_>, actor: &Actor) {
    let fade = if actor.entity.role == Role::Player { 1.0 } else { (1.0 - actor.in_pose * 3.0).max(0.0) };
    let skull = brush.place(Sprite::Skull.frame(0), actor.entity.pos);
    brush.paint(PlacedSprite { tint: color_of(&actor.entity).gamma_multiply(fade), ..skull });
}

fn paint_walker(brush: &WorldBrush<'_>, actor: &Actor, sprite: Sprite) {
    let frame = if actor.since_strike < 0.15 { ACTION_FRAME } else { actor.gait_frame() };
    brush.shadow(actor.entity.pos, 0.45);
    paint_body(brush, actor, brush.standing(sprite.frame(frame), &actor.entity));
}

fn paint_archer(brush: &WorldBrush<'_>, actor: &Actor) {
    paint_walker(brush, actor, Sprite::Skeleton);
    paint_held(brush, actor, Sprite::Bow);
}

fn paint_slime(brush: &WorldBrush<'_>, actor: &Actor, rules: &Rules) {
    let entity = &actor.entity;
    let (frame, height) = if entity.pose == Pose::Hopping {
        let along = (actor.in_pose / rules.slime.hop_seconds).min(1.0);
        // The ring closes in on the ground that the landing will hurt.
        brush.ring(entity.pos, rules.slime.landing_radius, 1.0, BLOOD.gamma_multiply(along));
        (if along < 0.4 { 3 } else { 4 }, (along * PI).sin() * 1.6)
    } else {
        (if actor.in_pose < 0.2 { 5 } else { (actor.age * 3.0) as u32 % 2 }, 0.0)
    };
    brush.shadow(entity.pos, 0.55 - height * 0.12);
    let mut body = brush.standing(Sprite::Slime.frame(frame), entity);
    body.center.y -= height * brush.camera.zoom;
    paint_body(brush, actor, body);
}

fn paint_hero(brush: &WorldBrush<'_>, actor: &Actor, sprite: Sprite, rules: &Rules) {
    let entity = &actor.entity;
    brush.shadow(entity.pos, 0.45);
    if entity.pose == Pose::Sliding {
        let body = brush.standing(sprite.frame(ACTION_FRAME), entity);
        for ghost in [3.0, 2.0, 1.0] {
            let behind = entity.velocity * -0.018 * ghost * brush.camera.zoom;
            let tint = color_of(entity).gamma_multiply(0.45 / ghost);
            brush.paint(PlacedSprite {
                center: body.center + egui::vec2(behind.x, behind.y),
                silhouette: true,
                tint,
                ..body
            });
        }
        return paint_body(brush, actor, body);
    }
    if entity.pose == Pose::Shielded {
        brush.ring(entity.pos - Vec2::Y * 0.3, 0.9, 1.0, GOLD);
    }
    paint_body(brush, actor, brush.standing(sprite.frame(actor.gait_frame()), entity));
    match Weapon::from_index(entity.item) {
        Weapon::Sword if actor.since_strike < rules.sword.seconds => paint_swing(brush, actor, rules),
        Weapon::Boomerang if actor.since_strike < 2.0 * rules.boomerang.reach / rules.boomerang.speed => {}
        weapon => paint_held(brush, actor, weapon_sprite(weapon)),
    }
}

fn paint_held(brush: &WorldBrush<'_>, actor: &Actor, weapon: Sprite) {
    let (entity, recoil) = (&actor.entity, (0.15 - actor.since_strike).max(0.0) * 1.5);
    let held = brush.place(weapon.frame(0), entity.pos + entity.facing * (0.65 - recoil) - Vec2::Y * 0.1);
    brush.paint(PlacedSprite { angle: entity.facing.to_angle(), ..held });
}

/// A crescent as wide and as far as the sword really reaches. Swings go left and right by turns.
fn paint_swing(brush: &WorldBrush<'_>, actor: &Actor, rules: &Rules) {
    const SLICES: u32 = 12;
    let (entity, sword) = (&actor.entity, &rules.sword);
    let left = 1.0 - actor.since_strike / sword.seconds;
    let arc = sword.arc_degrees.to_radians() * if entity.strikes.is_multiple_of(2) { 1.0 } else { -1.0 };
    let swept = 1.0 - left.powi(5);
    let direction = |share: f32| Vec2::from_angle(entity.facing.to_angle() + arc * (share * swept - 0.5));
    let color = if entity.role == Role::Player { BONE } else { VIOLET };
    let mut mesh = Mesh::default();
    for slice in 0..=SLICES {
        let share = slice as f32 / SLICES as f32;
        let at = |reach: f32| brush.camera.to_screen(entity.pos + direction(share) * sword.reach * reach);
        mesh.colored_vertex(at(0.9 - 0.5 * share), Color32::TRANSPARENT);
        mesh.colored_vertex(at(1.0), color.gamma_multiply((0.25 + 0.75 * share) * left));
        if slice < SLICES {
            mesh.add_triangle(2 * slice, 2 * slice + 1, 2 * slice + 2);
            mesh.add_triangle(2 * slice + 1, 2 * slice + 2, 2 * slice + 3);
        }
    }
    brush.painter.add(mesh);
    let blade = brush.place(Sprite::Sword.frame(0), entity.pos + direction(1.0) * 1.1);
    brush.paint(PlacedSprite { angle: direction(1.0).to_angle(), size: blade.size * 1.5, ..blade });
}

fn paint_shot(brush: &WorldBrush<'_>, actor: &Actor, kind: ShotKind) {
    let entity = &actor.entity;
    let is_hostile = entity.role == Role::Hazard;
    let (heading, spin) = (entity.velocity.to_angle(), actor.age * 20.0);
    let (sprite, angle) = match kind {
        ShotKind::Arrow if is_hostile => (Sprite::EnemyArrow, heading),
        ShotKind::Arrow => (Sprite::Arrow, heading),
        ShotKind::Boomerang => (Sprite::Boomerang, spin),
        ShotKind::Blade => (Sprite::Blade, spin),
        ShotKind::SlimeBall => (Sprite::SlimeShot, 0.0),
        ShotKind::DarkBolt => (Sprite::DarkShot, 0.0),
        ShotKind::BossBolt | ShotKind::TurretBolt => (Sprite::BossShot, 0.0),
    };
    // Only what can hurt the player glows.
    if is_hostile {
        brush.glow(entity.pos, 0.9, color_of(entity), 0.45);
    }
    brush.paint(PlacedSprite { angle, ..brush.place(sprite.frame(0), entity.pos) });
}
