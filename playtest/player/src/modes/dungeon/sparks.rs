//! The particles of a fight.

use egui::Color32;
use glam::Vec2;
use level::grid::tile_at;
use level::kit::enemies::{ShotKind, Species};
use level::{Level, Rules};
use sim::{Entity, Pose, Role, Weapon};

use crate::actors::{Actor, ActorChange};
use crate::canvas::player_color;
use crate::effects::{Burst, Effects};
use crate::palette::{BLOOD, BONE, DUST, FLAME, GOLD, ICE, LEAF, STONE, VIOLET};
use crate::view::PlayerView;

/// What an entity bleeds or trails.
pub(super) fn color_of(entity: &Entity, rules: &Rules) -> Color32 {
    if let Some(&Species { color: [red, green, blue], .. }) = entity.species(rules) {
        return Color32::from_rgb(red, green, blue);
    }
    match entity.shot_kind() {
        Some(ShotKind::SlimeBall) => LEAF,
        Some(ShotKind::DarkBolt) => VIOLET,
        Some(ShotKind::BossBolt) => FLAME,
        Some(_) if entity.role == Role::Hazard => BLOOD,
        Some(ShotKind::Boomerang) => GOLD,
        Some(_) => ICE,
        None => player_color(entity.id.0),
    }
}

/// Others of the boss's species may stand in other rooms. A marker, such as the boss's own tile, is in no room.
pub(super) fn is_boss(entity: &Entity, level: &Level) -> bool {
    let is_in = |(room, _)| {
        let tile = tile_at(entity.pos);
        level
            .layout
            .room_at(tile)
            .map_or(level.layout.room(room).bounds().grown(1).contains(tile), |it| it == room)
    };
    entity.role == Role::Enemy && entity.look == level.boss().id.0 && level.layout.boss().is_some_and(is_in)
}

pub(super) fn react(view: &PlayerView<'_>, actor: &Actor, change: ActorChange, effects: &mut Effects) {
    let (entity, level) = (&actor.entity, &view.frame.level);
    let rules = &level.rules;
    let (pos, color, species) = (entity.pos, color_of(entity, rules), entity.species(rules));
    let (chest, feet) = (pos - Vec2::Y * 0.3, pos + Vec2::Y * 0.3);
    let is_shot = entity.shot_kind().is_some();
    match change {
        ActorChange::Vanished if is_shot => {
            effects.burst(pos, color, Burst { count: 5, speed: 2.5, ..Burst::SPARKS })
        }
        _ if is_shot => {}
        ActorChange::Appeared | ActorChange::Leapt | ActorChange::Left(Pose::Dead)
            if entity.pose != Pose::Dead =>
        {
            effects.ring(pos, color, if is_boss(entity, level) { 4.0 } else { 1.2 });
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
        ActorChange::Left(_) if entity.pose == Pose::Dead => die(entity, level, effects),
        ActorChange::Left(Pose::Hopping | Pose::Charging) => {
            effects.ring(pos, color, entity.phase(rules).map_or(0.0, |phase| phase.landing_reach));
            effects.burst(feet, color, Burst { count: 16, size: 0.28, ..Burst::SPARKS });
        }
        ActorChange::Left(Pose::WindingUp) => {
            effects.ring(pos, color, entity.phase(rules).map_or(0.0, |phase| phase.blow_reach));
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
fn damage_of(share: f32, species: &Species, rules: &Rules) -> Option<u32> {
    // The mode, not the kit, gives the doppelganger its health.
    let full = (species.id != rules.species.doppelganger().id).then_some(species.health)?;
    let error = |damage: &f32| (damage / full - share).abs();
    let weapons = [rules.bow.damage, rules.sword.damage, rules.boomerang.damage];
    let nearest = weapons.into_iter().min_by(|a, b| error(a).total_cmp(&error(b)));
    Some(nearest.filter(|damage| error(damage) < 0.02).unwrap_or(share * full).round() as u32)
}

fn die(entity: &Entity, level: &Level, effects: &mut Effects) {
    let color = color_of(entity, &level.rules);
    effects.burst(entity.pos, color, Burst::BLAST);
    effects.ring(
        entity.pos,
        BONE,
        entity.phase(&level.rules).map_or(0.0, |phase| phase.death_reach).max(1.5),
    );
    if is_boss(entity, level) {
        for color in [color, GOLD, BONE] {
            effects.burst(entity.pos, color, Burst { count: 90, speed: 9.0, seconds: 1.6, ..Burst::BLAST });
        }
        effects.ring(entity.pos, GOLD, 9.0);
        effects.shake(1.0);
    }
}

pub(super) fn trail(view: &PlayerView<'_>, actor: &Actor, effects: &mut Effects) {
    let entity = &actor.entity;
    let (per_second, burst) = if matches!(entity.pose, Pose::Sliding | Pose::Charging) {
        (60.0, Burst { size: 0.28, ..Burst::PUFF })
    } else if entity.shot_kind().is_some() {
        (30.0, Burst { count: 1, speed: 0.3, size: 0.16, ..Burst::PUFF })
    } else if is_boss(entity, &view.frame.level) {
        (14.0, Burst { count: 1, ..Burst::MOTES })
    } else {
        return;
    };
    if effects.chance(per_second, view.seconds) {
        effects.burst(entity.pos, color_of(entity, &view.frame.level.rules), burst);
    }
}
