//! Finding a door's tiles without analysing the whole map.

use formats::{Map, Pos, Rect, Tile};

use super::area::Area;

/// How far a door is followed, in tiles.
const MAX_REACH: i32 = 64;

/// The door at `pos`.
pub(super) fn door_at(map: &Map, pos: Pos) -> Area {
    let nearby = Rect::new(pos, 1, 1).grown(MAX_REACH);
    let is_door = |pos: Pos| map.tile(pos) == Tile::Door && nearby.contains(pos);
    Area::flood(pos, true, usize::MAX, is_door).unwrap_or_default()
}
