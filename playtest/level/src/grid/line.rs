//! Straight lines across the grid.

use formats::Pos;
use glam::Vec2;

use super::points::tile_at;

/// Whether the line from `from` to `to` touches no solid tile, its ends included. It goes from tile to
/// tile by their sides, so it never slips through a diagonal gap.
#[inline]
pub fn line_is_clear(from: Vec2, to: Vec2, is_solid: impl Fn(Pos) -> bool) -> bool {
    let (mut tile, last) = (tile_at(from), tile_at(to));
    let length = (to - from).abs();
    let step = Pos::new((last.x - tile.x).signum(), (last.y - tile.y).signum());
    let to_edge =
        |at: f32, tile: i32, step: i32| if step > 0 { (tile + 1) as f32 - at } else { at - tile as f32 };
    let mut ahead = Vec2::new(to_edge(from.x, tile.x, step.x), to_edge(from.y, tile.y, step.y));
    while !is_solid(tile) {
        if tile == last {
            return true;
        }
        if tile.y == last.y || (tile.x != last.x && ahead.x * length.y < ahead.y * length.x) {
            (tile.x, ahead.x) = (tile.x + step.x, ahead.x + 1.0);
        } else {
            (tile.y, ahead.y) = (tile.y + step.y, ahead.y + 1.0);
        }
    }
    false
}
