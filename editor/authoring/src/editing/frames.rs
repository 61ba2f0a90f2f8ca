//! The frames that resizing and cropping give a map.

use formats::{Map, Pos, Rect, Tile};
use level::align::drawn_bounds;
use level::layout::MARGIN;

use super::area::Area;

/// The frame of a new size. The anchor's x and y are 0, 1 or 2: the start, middle or end stays put.
pub fn resized(map: &Map, width: i32, height: i32, anchor: Pos) -> Rect {
    let lost = map.bounds().max - Pos::new(width, height);
    Rect::new(Pos::new(lost.x * anchor.x / 2, lost.y * anchor.y / 2), width, height)
}

/// The frame round what is drawn, with the margin that rooms need.
pub fn cropped(map: &Map) -> Rect {
    // The original game's editor draws a wall round the edge of every map, which is no content.
    let (mut drawn, edge) = (map.clone(), Area::from(map.bounds()).rim());
    if edge.positions().all(|pos| map.tile(pos) == Tile::Wall) {
        for &strip in edge.strips() {
            drawn.fill(strip, Tile::Void);
        }
    }
    drawn_bounds(&drawn).map_or(map.bounds(), |drawn| drawn.grown(MARGIN).intersection(map.bounds()))
}
