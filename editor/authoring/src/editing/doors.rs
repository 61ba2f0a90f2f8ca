//! Finding a door's tiles without analysing the whole map.

use formats::{Map, Pos, Rect, Tile};
use level::grid::{Connectivity, Mask, Regions};

use super::area::Area;

/// How far a door is followed, in tiles.
const MAX_REACH: i32 = 64;

/// The door at `pos`.
pub(super) fn door_at(map: &Map, pos: Pos) -> Area {
    let nearby = Rect::new(pos, 1, 1).grown(MAX_REACH);
    let Ok(part) = Map::from_fn(nearby.width(), nearby.height(), |at| map.tile(nearby.min + at)) else {
        return Area::default();
    };
    let doors = Regions::of(&Mask::of(&part, |tile| tile == Tile::Door), Connectivity::SidesAndCorners);
    let door = doors.at(pos - nearby.min);
    let strips = doors.strips(part.bounds()).filter(|&(_, other)| Some(other) == door);
    strips.map(|(strip, _)| strip).collect::<Area>().shifted(nearby.min)
}
