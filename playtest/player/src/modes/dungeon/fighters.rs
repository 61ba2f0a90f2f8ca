//! Paints players, weapons and shots.

use art::{Sprite, sprite_cell};
use egui::{Color32, Mesh};
use glam::Vec2;
use level::Rules;
use level::kit::SpritePose;
use level::kit::enemies::ShotKind;
use sim::{Pose, Role, Weapon};

use super::sparks::color_of;
use crate::actors::Actor;
use crate::brush::WorldBrush;
use crate::canvas::{PlacedSprite, color32, player_color};
use crate::palette::{BLOOD, BONE, GOLD, VIOLET};

const FLASH_SECONDS: f32 = 0.12;
const ACTION_FRAME: u32 = 6;

pub(super) fn weapon_sprite(weapon: Weapon) -> Sprite {
    [Sprite::Bow, Sprite::Sword, Sprite::Boomerang][weapon as usize]
}

pub(super) fn paint_body(brush: &WorldBrush<'_>, actor: &Actor, body: PlacedSprite) {
    if actor.since_hurt < FLASH_SECONDS {
        let tint = if actor.entity.role == Role::Player { BLOOD } else { BONE };
        let size = body.size * egui::vec2(1.12, 0.94);
        brush.paint(PlacedSprite { silhouette: true, tint, size, ..body });
    } else if actor.entity.role == Role::Player {
        brush.sprites.paint_player(brush.painter, body, player_color(actor.entity.id.0));
    } else {
        brush.paint(body);
    }
}

pub(super) fn paint_remains(brush: &WorldBrush<'_>, actor: &Actor, rules: &Rules) {
    let fade = if actor.entity.role == Role::Player { 1.0 } else { (1.0 - actor.in_pose * 3.0).max(0.0) };
    let skull = brush.place(Sprite::Skull.frame(0), actor.entity.pos);
    brush.paint(PlacedSprite { tint: color_of(&actor.entity, rules).gamma_multiply(fade), ..skull });
}

pub(super) fn paint_hero(brush: &WorldBrush<'_>, actor: &Actor, sprite: Sprite, rules: &Rules) {
    let entity = &actor.entity;
    brush.shadow(entity.pos, 0.45);
    if entity.pose == Pose::Sliding {
        let body = brush.standing(sprite.frame(ACTION_FRAME), entity);
        for ghost in [3.0, 2.0, 1.0] {
            let behind = entity.velocity * -0.018 * ghost * brush.camera.zoom;
            let tint = color_of(entity, rules).gamma_multiply(0.45 / ghost);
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
    paint_weapon(brush, actor, rules);
}

pub(super) fn paint_weapon(brush: &WorldBrush<'_>, actor: &Actor, rules: &Rules) {
    match Weapon::from_index(actor.entity.item) {
        Weapon::Sword if actor.since_strike < rules.sword.seconds => paint_swing(brush, actor, rules),
        Weapon::Boomerang if actor.since_strike < 2.0 * rules.boomerang.reach / rules.boomerang.speed => {}
        weapon => paint_held(brush, actor, weapon_sprite(weapon)),
    }
}

pub(super) fn paint_held(brush: &WorldBrush<'_>, actor: &Actor, weapon: Sprite) {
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

pub(super) fn paint_shot(brush: &WorldBrush<'_>, actor: &Actor, kind: ShotKind, rules: &Rules) {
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
        ShotKind::BossBolt | ShotKind::TurretBolt | ShotKind::Own => (Sprite::BossShot, 0.0),
    };
    // Only what can hurt the player glows.
    if is_hostile {
        brush.glow(entity.pos, 0.9, color_of(entity, rules), 0.45);
    }
    brush.paint(match rules.species.shot_sprite(entity.look) {
        Some(own) => {
            let (cell, tint) = sprite_cell(rules.kit(), own, SpritePose::Idle, actor.age);
            PlacedSprite { angle: heading, tint: color32(tint), ..brush.place(cell, entity.pos) }
        }
        None => PlacedSprite { angle, ..brush.place(sprite.frame(0), entity.pos) },
    });
}
