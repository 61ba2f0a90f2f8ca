//! The particles of a fight.

use egui::Color32;
use glam::Vec2;
use level::Rules;
use sim::combat::{ShotKind, Species};
use sim::{Entity, Pose, Role, Weapon};

use crate::actors::{Actor, ActorChange};
use crate::canvas::player_color;
use crate::effects::{Burst, Effects};
use crate::palette::{BLOOD, BONE, DUST, FLAME, GOLD, ICE, LEAF, STONE, VIOLET};
use crate::view::PlayerView;

/// What an entity bleeds or trails.
pub(super) fn color_of(entity: &Entity) -> Color32 {
    match (Species::of(entity), ShotKind::of(entity)) {
        (Some(Species::Skeleton), _) => BONE,
        (Some(Species::Knight), _) => DUST,
        (Some(Species::Slime), _) | (_, Some(ShotKind::SlimeBall)) => LEAF,
        (Some(Species::DarkSkeleton | Species::Doppelganger), _) | (_, Some(ShotKind::DarkBolt)) => VIOLET,
        (Some(Species::Boss), _) | (_, Some(ShotKind::BossBolt)) => FLAME,
        (_, Some(_)) if entity.role == Role::Hazard => BLOOD,
        (_, Some(ShotKind::Boomerang)) => GOLD,
        (_, Some(_)) => ICE,
        (None, None) => player_color(entity.id.0),
    }
}

pub(super) fn react(view: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects) {
    let (entity, rules) = (&actor.entity, &view.frame.level.rules);
    let (pos, color, species) = (entity.pos, color_of(entity), Species::of(entity));
    let (chest, feet) = (pos - Vec2::Y * 0.3, pos + Vec2::Y * 0.3);
    let is_shot = ShotKind::of(entity).is_some();
    match change {
        ActorChange::Vanished if is_shot => {
            effects.burst(pos, color, Burst { count: 5, speed: 2.5, ..Burst::SPARKS })
        }
        _ if is_shot => {}
        ActorChange::Appeared | ActorChange::Leapt | ActorChange::Left(Pose::Dead)
            if entity.pose != Pose::Dead =>
        {
            effects.ring(pos, color, if species.is_some_and(Species::is_boss) { 4.0 } else { 1.2 });
            effects.burst(pos, color, Burst::MOTES);
        }
        ActorChange::Hurt(share) => {
            effects.burst(chest, if species.is_some() { color } else { BLOOD }, Burst::SPARKS);
            if view.is_me(entity) {
                effects.shake(0.12 + share * 0.6);
            } else if let Some(damage) = species.and_then(|species| damage_of(share, species, rules)) {
                effects.rising_text(pos - Vec2::Y * 1.3, GOLD, damage.to_string());
            }
        }
        ActorChange::Healed => effects.burst(pos, LEAF, Burst::MOTES),
        ActorChange::Left(_) if entity.pose == Pose::Dead => die(entity, effects),
        ActorChange::Left(Pose::Hopping) => {
            effects.ring(pos, color, rules.slime.landing_radius);
            effects.burst(feet, color, Burst { count: 16, size: 0.28, ..Burst::SPARKS });
        }
        ActorChange::Left(Pose::Sliding) => {
            effects.burst(feet, DUST, Burst { count: 8, speed: 2.0, ..Burst::PUFF })
        }
        ActorChange::Stepped if entity.pose != Pose::Hopping => effects.burst(feet, STONE, Burst::PUFF),
        ActorChange::Struck if species.is_none() => {
            let reach =
                if Weapon::from_index(entity.item) == Weapon::Sword { rules.sword.reach * 0.7 } else { 0.8 };
            let spray = Burst { count: 4, speed: 2.0, drift: entity.facing * 3.0, ..Burst::SPARKS };
            effects.burst(pos + entity.facing * reach, BONE, spray);
        }
        _ => {}
    }
}

/// Snapshots give health as a rounded share, so this is the weapon's damage that lies nearest, if one is near.
fn damage_of(share: f32, species: Species, rules: &Rules) -> Option<u32> {
    let full = match species {
        Species::Skeleton => rules.skeleton.health,
        Species::Slime => rules.slime.health,
        Species::DarkSkeleton => rules.dark_skeleton.health,
        Species::Knight => rules.knight.health,
        Species::Boss => rules.boss.health,
        Species::Doppelganger => return None,
    };
    let error = |damage: &f32| (damage / full - share).abs();
    let weapons = [rules.bow.damage, rules.sword.damage, rules.boomerang.damage];
    let nearest = weapons.into_iter().min_by(|a, b| error(a).total_cmp(&error(b)));
    Some(nearest.filter(|damage| error(damage) < 0.02).unwrap_or(share * full).round() as u32)
}

fn die(entity: &Entity, effects: &mut Effects) {
    let color = color_of(entity);
    effects.burst(entity.pos, color, Burst::BLAST);
    effects.ring(entity.pos, BONE, 1.5);
    if Species::of(entity).is_some_and(Species::is_boss) {
        for color in [color, GOLD, BONE] {
            effects.burst(entity.pos, color, Burst { count: 90, speed: 9.0, seconds: 1.6, ..Burst::BLAST });
        }
        effects.ring(entity.pos, GOLD, 9.0);
        effects.shake(1.0);
    }
}

pub(super) fn trail(view: &PlayerView<'_>, actor: &Actor, effects: &mut Effects) {
    let entity = &actor.entity;
    let (per_second, burst) = if entity.pose == Pose::Sliding {
        (60.0, Burst { size: 0.28, ..Burst::PUFF })
    } else if ShotKind::of(entity).is_some() {
        (30.0, Burst { count: 1, speed: 0.3, size: 0.16, ..Burst::PUFF })
    } else if Species::of(entity).is_some_and(Species::is_boss) {
        (14.0, Burst { count: 1, ..Burst::MOTES })
    } else {
        return;
    };
    if effects.chance(per_second, view.seconds) {
        effects.burst(entity.pos, color_of(entity), burst);
    }
}
