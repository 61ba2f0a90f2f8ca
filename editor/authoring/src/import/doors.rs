//! Doors for a level that has none, in the narrow openings where one would expect them.

use std::collections::HashSet;

use formats::{Map, Pos, Tile};
use level::layout::Layout;

const WIDEST_OPENING: i32 = 3;
/// A smaller space is a nook behind some pillars, and no room.
const SMALLEST_ROOM: u32 = 2;

pub(super) fn add_doors(map: &mut Map) {
    let taken: HashSet<Pos> = map.details().objects.values().map(|object| object.at).collect();
    let mut added = Vec::new();
    for pos in map.bounds().positions() {
        for (along, across) in [(Pos::new(1, 0), Pos::new(0, 1)), (Pos::new(0, 1), Pos::new(1, 0))] {
            let Some(tiles) = opening_from(map, pos, along, across) else { continue };
            let is_free = |pos: &Pos| {
                !taken.contains(pos) && pos.surroundings().iter().all(|&it| map.tile(it) != Tile::Door)
            };
            if tiles.iter().all(is_free) {
                tiles.iter().for_each(|&pos| map.set(pos, Tile::Door));
                added.push(tiles);
            }
        }
    }
    // One can walk round a gap between two pillars.
    let layout = Layout::of(map);
    for tiles in added {
        let rooms = layout.door_at(tiles[0]).map_or(&[][..], |door| door.rooms());
        if rooms.iter().filter(|&&room| layout.room(room).area() >= SMALLEST_ROOM).count() < 2 {
            tiles.into_iter().for_each(|pos| map.set(pos, Tile::Floor));
        }
    }
}

/// A short line of floor from wall to wall that begins at `first`, and opens out on one side at both its ends.
fn opening_from(map: &Map, first: Pos, along: Pos, across: Pos) -> Option<Vec<Pos>> {
    let is_open = |pos: Pos| map.tile(pos).is_walkable();
    if map.tile(first) != Tile::Floor || is_open(first - along) {
        return None;
    }
    let line = std::iter::successors(Some(first), |&pos| Some(pos + along));
    let tiles: Vec<Pos> =
        line.take(WIDEST_OPENING as usize).take_while(|&it| map.tile(it) == Tile::Floor).collect();
    let ends = [first - along, *tiles.last()? + along];
    let leads_through = tiles.iter().all(|&pos| is_open(pos + across) && is_open(pos - across));
    let opens_out = [across, -across].iter().any(|&side| ends.iter().all(|&end| is_open(end + side)));
    (!is_open(ends[1]) && leads_through && opens_out).then_some(tiles)
}
