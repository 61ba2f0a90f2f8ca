//! Moving a square among solid tiles.

use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::tile_at;

/// The gap kept to a wall. It is wider than an `f32`'s rounding at the far side of the largest map.
const SKIN: f32 = 1.0 / 256.0;
/// Shorter than a tile, so that nothing is jumped over.
const LONGEST_STEP: f32 = 0.25;

/// The tiles under a square.
#[inline]
pub(crate) fn covered(pos: Vec2, half_side: f32) -> Rect {
    Rect::spanning(tile_at(pos - half_side), tile_at(pos + half_side))
}

/// Splits a move into equal steps that are short enough to test one at a time.
#[inline]
pub(crate) fn steps(delta: Vec2) -> impl Iterator<Item = Vec2> {
    let length = delta.abs().max_element();
    // Nearly every move is this short, and the divisions below are slow.
    if length < LONGEST_STEP {
        return std::iter::repeat_n(delta, 1);
    }
    let count = (length / LONGEST_STEP) as usize + 1;
    std::iter::repeat_n(delta / count as f32, count)
}

/// Where a square, less than a tile wide, ends after a short step along axis 0 (x) or 1 (y): all the
/// way, or `Err` and up against the first solid tile. The test comes before the move.
#[inline]
pub(crate) fn step_along(
    pos: Vec2,
    half_side: f32,
    axis: usize,
    distance: f32,
    is_solid: impl Fn(Pos) -> bool,
) -> Result<Vec2, Vec2> {
    let along = |length: f32| if axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) };
    let (front, moved) = (along(half_side.copysign(distance)), pos + along(distance));
    let ahead = tile_at(moved + front);
    if ahead == tile_at(pos + front) {
        return Ok(moved);
    }
    let across = Vec2::splat(half_side) - along(half_side);
    if !is_solid(tile_at(moved + front - across)) && !is_solid(tile_at(moved + front + across)) {
        return Ok(moved);
    }
    let face = [ahead.x, ahead.y][axis] as f32 + if distance < 0.0 { 1.0 } else { 0.0 };
    let mut stopped = pos;
    stopped[axis] = face - (half_side + SKIN).copysign(distance);
    Err(stopped)
}

/// Moves a square as far as it gets, sliding along what is solid.
#[inline]
pub(crate) fn glide(mut pos: Vec2, half_side: f32, delta: Vec2, is_solid: impl Fn(Pos) -> bool) -> Vec2 {
    for step in steps(delta) {
        for axis in 0..2 {
            let (Ok(next) | Err(next)) = step_along(pos, half_side, axis, step[axis], &is_solid);
            pos = next;
        }
    }
    pos
}
