//! A teammate with nothing to do steps off the other players, so that each can be seen.

use formats::{Pos, Tile};
use glam::Vec2;
use level::grid::{offset_of, tile_at};

use super::following::AT_HEEL;
use crate::entity::{PlayerId, Role};
use crate::game::Sight;

/// In tiles. Figures nearer than this cover each other.
const ELBOW_ROOM: f32 = 1.5;
/// How far ahead a step is judged.
const STEP: f32 = 0.7;
/// A step that gains less would only make it fidget.
const LEAST_GAIN: f32 = 0.1;

/// The way to walk, if it is crowded and there is a better place. It gives way only to the leader and to those who
/// joined before it, so two teammates never step aside together.
pub(super) fn step_aside(sight: &Sight<'_>, leader: PlayerId) -> Option<[i8; 2]> {
    let (level, here) = (sight.level, sight.body.pos);
    let players = sight.entities.iter().filter(|entity| entity.role == Role::Player);
    let has_right_of_way = |id: PlayerId| id == leader || id < sight.me;
    let others = players.filter(|entity| entity.id.player().is_some_and(has_right_of_way));
    let space_at =
        |point: Vec2| others.clone().map(|other| other.pos.distance(point)).fold(ELBOW_ROOM, f32::min);
    let space = space_at(here);
    if space + LEAST_GAIN >= ELBOW_ROOM {
        return None;
    }
    let leader = others.clone().find(|entity| entity.id == leader.into())?.pos;
    // Any other room may hold a fight, which a teammate never starts.
    let rooms = [sight.body.room, level.layout.room_at(tile_at(leader))];
    let is_safe = |tile: Pos| {
        level.map.tile(tile) == Tile::Floor
            && rooms.contains(&level.layout.room_at(tile))
            && level.layout.things().at(tile).next().is_none()
    };
    let is_allowed = |step: Pos, goal: Vec2| {
        // A step across a corner passes over one of the tiles beside it.
        let passed = [goal, Vec2::new(goal.x, here.y), Vec2::new(here.x, goal.y)].map(tile_at);
        let is_blocked = !level.map.tile(tile_at(here + offset_of(step))).is_walkable();
        goal.distance(leader) < AT_HEEL - LEAST_GAIN
            && !is_blocked
            && passed.into_iter().all(|tile| tile == tile_at(here) || is_safe(tile))
    };
    let steps = Pos::ZERO.surroundings().map(|step| (step, here + offset_of(step).normalize() * STEP));
    let allowed = steps.into_iter().filter(|&(step, goal)| is_allowed(step, goal));
    let (step, gained) =
        allowed.map(|(step, goal)| (step, space_at(goal))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (gained > space + LEAST_GAIN).then_some([step.x as i8, step.y as i8])
}
