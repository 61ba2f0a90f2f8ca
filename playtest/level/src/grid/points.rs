//! Between tiles and points of the world.

use formats::Pos;
use glam::Vec2;

/// The tile under a point of the world, where tile `(x, y)` covers `x..x + 1` by `y..y + 1`.
#[inline]
pub fn tile_at(point: Vec2) -> Pos {
    // `floor` is a library call on baseline x86-64, and this is the simulation's hottest line.
    let floor = |value: f32| value as i32 - i32::from(value < value as i32 as f32);
    Pos::new(floor(point.x), floor(point.y))
}

/// The point in the middle of a tile.
#[inline]
pub fn middle_of(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32 + 0.5, pos.y as f32 + 0.5)
}

/// A move by whole tiles, as a move in the world.
pub fn offset_of(shift: Pos) -> Vec2 {
    Vec2::new(shift.x as f32, shift.y as f32)
}
