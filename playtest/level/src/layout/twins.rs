//! Telling apart rooms of one outline, so that each draws enemies of its own.
//!
//! A room's random stream goes by its outline, which stays the same as the map is drawn and grown round it. Rooms
//! that share an outline are ranked by their distance from the spawn. A map is mostly drawn outwards from there,
//! so a new twin seldom changes the rank of an older one.

use std::collections::BTreeMap;

use formats::Pos;

use super::room::{Room, RoomId};

/// The rank of each room that has a twin before it.
pub(super) fn ranks(
    rooms: impl Iterator<Item = (RoomId, Room)>,
    spawn: Option<Pos>,
) -> BTreeMap<RoomId, u32> {
    let distance = |room: Room| {
        let Pos { x, y } = spawn.map_or(Pos::ZERO, |spawn| room.first_tile() - spawn);
        x * x + y * y
    };
    let mut rooms: Vec<_> = rooms.map(|(id, room)| (room.outline(), distance(room), id)).collect();
    rooms.sort_unstable();
    let families = rooms.chunk_by(|(first, ..), (second, ..)| first == second);
    families.flat_map(|twins| twins.iter().map(|&(.., id)| id).zip(0..).skip(1)).collect()
}
