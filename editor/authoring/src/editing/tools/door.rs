//! The door tool: where a click would put a door.

use formats::{Map, Pos, Tile};

use crate::editing::area::Area;

/// A wider space is a room, not an opening.
const MAX_OPENING: usize = 64;
const MAX_WALL_THICKNESS: usize = 3;
const ACROSS: Pos = Pos::new(1, 0);
const DOWN: Pos = Pos::new(0, 1);

/// The unbroken line of tiles through `pos` that are `open`, unless it is longer than `limit`.
pub(crate) fn span(pos: Pos, step: Pos, limit: usize, open: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
    let ray = |from: Pos, step: Pos| {
        std::iter::successors(Some(from), move |&pos| Some(pos + step))
            .take_while(|&pos| open(pos))
            .take(limit + 1)
    };
    let mut tiles: Vec<Pos> = ray(pos, step).chain(ray(pos - step, -step)).collect();
    tiles.sort_unstable();
    (open(pos) && tiles.len() <= limit).then_some(tiles)
}

/// On floor, the shorter way from wall to wall, or the `longer`. On a wall, a way through it.
pub(super) fn opening(map: &Map, pos: Pos, width: i32, longer: bool) -> Area {
    if !map.tile(pos).is_walkable() {
        return breach(map, pos, width);
    }
    let spans = [ACROSS, DOWN].map(|step| span(pos, step, MAX_OPENING, |pos| map.tile(pos).is_walkable()));
    let mut spans: Vec<_> = spans.into_iter().flatten().collect();
    spans.sort_by_key(Vec::len);
    let tiles = if longer { spans.last() } else { spans.first() };
    tiles
        .into_iter()
        .flatten()
        .copied()
        .filter(|&pos| matches!(map.tile(pos), Tile::Floor | Tile::Door))
        .collect()
}

/// Up to `width` tiles along a wall that has floor on both sides.
fn breach(map: &Map, pos: Pos, width: i32) -> Area {
    let through = |pos: Pos, step: Pos| {
        let wall =
            span(pos, step, MAX_WALL_THICKNESS, |pos| matches!(map.tile(pos), Tile::Wall | Tile::InnerWall))?;
        let ends = [wall[0] - step, wall[wall.len() - 1] + step];
        ends.iter().all(|&end| map.tile(end) == Tile::Floor).then_some(wall)
    };
    let mut ways = [(ACROSS, DOWN), (DOWN, ACROSS)].into_iter();
    let Some((step, along)) = ways.find(|&(step, _)| through(pos, step).is_some()) else {
        return Area::default();
    };
    let reach = super::shapes::nib(width, false).shifted(pos);
    let line = span(pos, along, width as usize, |pos| reach.contains(pos) && through(pos, step).is_some());
    line.into_iter().flatten().filter_map(|pos| through(pos, step)).flatten().collect()
}
