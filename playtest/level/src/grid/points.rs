//! Between tiles and points of the world.

use formats::Pos;
use glam::Vec2;

/// The tile under a point of the world, where tile `(x, y)` covers `x..x + 1` by `y..y + 1`.
#[inline]
pub fn tile_at(point: Vec2) -> Pos {
    Pos::new(floor(point.x), floor(point.y))
}

/// This is the simulation's hottest code, and on baseline x86-64 `f32::floor` is a library call and `as i32` has
/// slow checks. From 2²³ to 2²⁴ the floats are just the whole numbers, so adding 1.5 × 2²³ rounds a value and
/// leaves it in the low bits. Values beyond a million, far off any map, count as a million.
#[inline]
fn floor(value: f32) -> i32 {
    const ROUNDER: f32 = 12_582_912.0;
    const LIMIT: f32 = 1_000_000.0;
    let value = if value > -LIMIT { value } else { -LIMIT };
    let value = if value < LIMIT { value } else { LIMIT };
    let shifted = value + ROUNDER;
    shifted.to_bits() as i32 - ROUNDER.to_bits() as i32 - i32::from(shifted - ROUNDER > value)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_floor_is_the_true_one_on_both_sides_of_every_edge_and_middle() {
        for point in (-10_000..10_000).map(|halves| halves as f32 / 2.0) {
            for value in [point.next_down(), point, point.next_up()] {
                assert_eq!(floor(value), value.floor() as i32, "{value}");
            }
        }
        assert_eq!([f32::INFINITY, f32::MIN, f32::NAN].map(floor), [1_000_000, -1_000_000, -1_000_000]);
    }
}
