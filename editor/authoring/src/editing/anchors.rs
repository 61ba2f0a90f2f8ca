//! Keeping a room's name and encounter with the room when the tile they are stored under is drawn over.

use formats::{Map, Pos, Tile};
use level::grid::Distances;
use level::layout::MARGIN;

pub(super) fn is_room_floor(map: &Map, pos: Pos) -> bool {
    map.tile(pos) == Tile::Floor && map.bounds().grown(-MARGIN).contains(pos)
}

/// The nearest tile of the room at `start` that is `wanted`.
pub(super) fn find_in_room(map: &Map, start: Pos, wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
    Distances::until(map.bounds(), [start], |pos| is_room_floor(map, pos), |pos, _| wanted(pos)).1
}

/// Moves each anchor that an edit covered to the nearest floor left of its room, or drops it with the room.
pub(super) fn keep_with_rooms(before: &Map, after: &mut Map, shift: Pos) {
    let anchors = after.details().rooms.keys().copied();
    let covered: Vec<Pos> = anchors
        .filter(|&anchor| is_room_floor(before, anchor - shift) && !is_room_floor(after, anchor))
        .collect();
    for anchor in covered {
        let refuge = find_in_room(before, anchor - shift, |pos| is_room_floor(after, pos + shift));
        let rooms = &mut after.details_mut().rooms;
        if let (Some(details), Some(refuge)) = (rooms.remove(&anchor), refuge) {
            rooms.entry(refuge + shift).or_insert(details);
        }
    }
}
