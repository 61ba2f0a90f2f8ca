//! Lines of fire.

use std::cell::Cell;

use glam::Vec2;
use level::grid::line_is_clear;
use level::things::ThingIndex;

use crate::movement::Obstacles;

/// Whether an attack can pass from one point to another.
#[inline]
pub(super) fn can_reach(obstacles: Obstacles<'_>, from: Vec2, to: Vec2) -> bool {
    line_is_clear(from, to, |tile| obstacles.stops_shots(tile))
}

/// The crate that an attack from one point to another meets, if it meets no wall before.
pub(super) fn crate_in_the_way(obstacles: Obstacles<'_>, from: Vec2, to: Vec2) -> Option<ThingIndex> {
    let met = Cell::new(None);
    line_is_clear(from, to, |tile| {
        met.set(obstacles.crate_at(tile));
        obstacles.stops_shots(tile)
    });
    met.get()
}

/// The direction in which a missile of `speed` meets a target that keeps its velocity.
pub(crate) fn lead(from: Vec2, target: Vec2, target_velocity: Vec2, speed: f32) -> Vec2 {
    let direct = (target - from).normalize_or(Vec2::X);
    // Match the target's sideways motion and spend the rest on closing in. One that is too fast to
    // catch still gets a shot that is mostly towards it.
    let sideways = (target_velocity.dot(direct.perp()) / speed).clamp(-0.7, 0.7);
    direct * (1.0 - sideways * sideways).sqrt() + direct.perp() * sideways
}
