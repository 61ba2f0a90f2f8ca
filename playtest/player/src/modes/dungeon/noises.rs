//! The sounds of a fight.

use sim::{Pose, Role, Weapon};

use crate::actors::{Actor, ActorChange};
use crate::sound::Sound;
use crate::view::PlayerView;

pub(super) fn sound_of(view: &PlayerView<'_>, actor: &Actor, change: ActorChange) -> Option<Sound> {
    let entity = &actor.entity;
    let is_me = view.is_me(entity);
    let has_weapons = entity.species(&view.frame.level.rules).is_none();
    Some(match change {
        ActorChange::Appeared if entity.role == Role::Hazard => Sound::EnemyShot,
        _ if entity.shot_kind().is_some() => return None,
        ActorChange::Left(_) if entity.pose == Pose::Dead && entity.role == Role::Player => Sound::Fall,
        ActorChange::Left(_) if entity.pose == Pose::Dead => Sound::Kill,
        ActorChange::Left(_) if entity.pose == Pose::Sliding => Sound::Slide,
        ActorChange::Left(_) if entity.pose == Pose::WindingUp => Sound::Warning,
        ActorChange::Left(Pose::Hopping | Pose::Charging) => Sound::Slam,
        ActorChange::Left(Pose::WindingUp) => Sound::Sword,
        ActorChange::Appeared | ActorChange::Left(Pose::Dead) if entity.pose != Pose::Dead => Sound::Appear,
        ActorChange::Hurt(_) if is_me => Sound::Hurt,
        ActorChange::Hurt(_) => Sound::Hit,
        ActorChange::Healed if is_me => Sound::Heal,
        ActorChange::Stepped if is_me && entity.pose != Pose::Sliding => Sound::Step,
        ActorChange::Struck if has_weapons => match Weapon::from_index(entity.item) {
            Weapon::Bow => Sound::Bow,
            Weapon::Sword => Sound::Sword,
            Weapon::Boomerang => Sound::Boomerang,
        },
        _ => return None,
    })
}
