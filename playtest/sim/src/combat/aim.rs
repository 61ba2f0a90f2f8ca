//! Lines of fire.

use glam::Vec2;
use level::Level;
use level::grid::line_is_clear;

/// Whether an attack can pass from one point to another.
#[inline]
pub(crate) fn can_reach(level: &Level, from: Vec2, to: Vec2) -> bool {
    line_is_clear(from, to, |tile| level.map.tile(tile).blocks_shots())
}

/// The direction in which a missile of `speed` meets a target that keeps its velocity.
pub(crate) fn lead(from: Vec2, target: Vec2, target_velocity: Vec2, speed: f32) -> Vec2 {
    let direct = (target - from).normalize_or(Vec2::X);
    // Match the target's sideways motion and spend the rest on closing in. One that is too fast to
    // catch still gets a shot that is mostly towards it.
    let sideways = (target_velocity.dot(direct.perp()) / speed).clamp(-0.7, 0.7);
    direct * (1.0 - sideways * sideways).sqrt() + direct.perp() * sideways
}
