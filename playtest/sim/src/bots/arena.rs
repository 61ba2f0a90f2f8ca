//! A bot in an arena: it runs from bigger players, hunts smaller ones, and otherwise eats.

use level::grid::{middle_of, tile_at};

use super::mind::BotMind;
use super::navigator::Navigator;
use super::persona::Persona;
use crate::entity::{Entity, Pose, Role};
use crate::game::Sight;

/// Tiles that it tries to put between itself and a bigger player.
const FLIGHT: f32 = 4.0;
/// The nearest pieces of food, one of which it will be able to get at.
const MENU: usize = 12;

/// The gaps, in tiles, at which it runs from a bigger player and goes after a smaller one.
fn nerve(persona: Persona) -> (f32, f32) {
    match persona {
        Persona::Rusher => (2.0, 6.0),
        Persona::Explorer => (3.5, 2.5),
        Persona::Novice => (1.5, 1.5),
    }
}

pub(super) fn look(navigator: &mut Navigator, sight: &Sight<'_>, mind: &mut BotMind) {
    let players =
        || sight.entities.iter().filter(|entity| entity.role == Role::Player && entity.pose == Pose::Ready);
    let Some(me) =
        sight.entities.iter().find(|entity| entity.id == sight.me.into() && entity.pose != Pose::Dead)
    else {
        return;
    };
    let (pos, (fear, greed)) = (sight.body.pos, nerve(mind.persona));
    let gap = |other: &Entity| other.pos.distance(pos) - other.radius - me.radius;
    let nearest = |is_wanted: &dyn Fn(&Entity) -> bool| {
        players().filter(|other| is_wanted(other)).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    };
    navigator.note_obstacles(sight);

    if let Some(hunter) = nearest(&|other| other.radius > me.radius && gap(other) < fear) {
        let (now, from_hunter) = (hunter.pos.distance(pos), |tile| middle_of(tile).distance(hunter.pos));
        if navigator.seek(
            sight,
            |tile| from_hunter(tile) > now - 1.0,
            |tile| from_hunter(tile) > now + FLIGHT,
        ) {
            return;
        }
    }
    let prey = nearest(&|other| other.radius < me.radius && gap(other) < greed);
    let ambush = |prey: &Entity| prey.pos + prey.velocity * mind.skill.foresight * 0.3;
    if prey.is_some_and(|prey| {
        sight.level.is_open_between(pos, ambush(prey)) && navigator.head_for(sight, ambush(prey))
    }) {
        return;
    }
    if !graze(navigator, sight) {
        navigator.stroll(sight, mind);
    }
}

/// Heads for the food that is the shortest walk away, and says whether there is any.
fn graze(navigator: &mut Navigator, sight: &Sight<'_>) -> bool {
    let mut food: Vec<_> =
        sight.entities.iter().filter(|entity| entity.role == Role::Pickup).map(|food| food.pos).collect();
    if food.len() > MENU {
        food.select_nth_unstable_by_key(MENU, |food| food.distance_squared(sight.body.pos).to_bits());
        food.truncate(MENU);
    }
    let food_on = |tile| food.iter().copied().find(|&food| tile_at(food) == tile);
    let dish = (!food.is_empty() && navigator.seek(sight, |_| true, |tile| food_on(tile).is_some()))
        .then(|| navigator.goal());
    dish.flatten().and_then(food_on).is_some_and(|dish| navigator.head_for(sight, dish))
}
