//! Counting rooms as a designer does. To the game every floor between doors is a room, and area alone makes it a
//! passage or a chamber, so a long corridor is a chamber and a small vault a passage. Here shape decides.

use std::fmt;

use formats::{Map, Pos, Rect, Tile};
use level::layout::{Layout, RoomId, RoomKind};

use crate::words::counted;

/// A room is at least two tiles wider than its doors, which are taken to be within these widths.
const DOOR_WIDTHS: (i32, i32) = (3, 7);
/// A larger floor is not searched for a wide place.
const LARGEST_CORRIDOR: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomCount {
    pub rooms: usize,
    pub corridors: usize,
}

impl RoomCount {
    pub fn of(map: &Map, layout: &Layout) -> RoomCount {
        let mut doors = vec![Doors::default(); layout.rooms().len()];
        for door in layout.doors() {
            let bounds = door.bounds();
            let width = bounds.width().max(bounds.height()).min(DOOR_WIDTHS.1) as u8;
            for room in door.rooms() {
                let Doors { count, widest } = &mut doors[room.index()];
                (*count, *widest) = (count.saturating_add(1), width.max(*widest));
            }
        }
        let corridors =
            layout.rooms().filter(|&(id, _)| is_corridor(map, layout, id, doors[id.index()])).count();
        RoomCount { rooms: layout.rooms().len() - corridors, corridors }
    }
}

/// "10 rooms, 9 corridors".
impl fmt::Display for RoomCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.rooms, "room"))?;
        if self.corridors > 0 { write!(f, ", {}", counted(self.corridors, "corridor")) } else { Ok(()) }
    }
}

/// Those of one room.
#[derive(Clone, Copy, Default)]
struct Doors {
    count: u8,
    widest: u8,
}

fn is_corridor(map: &Map, layout: &Layout, id: RoomId, doors: Doors) -> bool {
    let room = layout.room(id);
    let side = i32::from(doors.widest).max(DOOR_WIDTHS.0) + 2;
    let is_closet = doors.count < 2 && room.bounds().width().max(room.bounds().height()) <= side;
    let has_marker = matches!(room.kind(), RoomKind::Start | RoomKind::Boss);
    if is_closet || has_marker || room.area() > LARGEST_CORRIDOR || layout.name(id).is_some() {
        return false;
    }
    // Pillars do not make a hall narrow.
    let is_inside = |pos: Pos| matches!(map.tile(pos), Tile::Floor | Tile::InnerWall | Tile::Reserved);
    let fits =
        |square: Rect| room.bounds().union(square) == room.bounds() && square.positions().all(is_inside);
    !layout.tiles_of(id).any(|corner| fits(Rect::new(corner, side, side)))
}

#[cfg(test)]
mod tests {
    use sim::generator::{DungeonRequest, DungeonStyle, generate};

    use super::*;

    #[test]
    fn a_dungeon_that_was_asked_to_have_ten_rooms_reads_as_ten() {
        for style in [DungeonStyle::Halls, DungeonStyle::Caves, DungeonStyle::Mix] {
            for seed in 0..5 {
                let map = generate(&DungeonRequest { seed, rooms: 10, size: None, style }).unwrap();
                let count = RoomCount::of(&map, &Layout::of(&map));
                let has_corridors = style != DungeonStyle::Caves;
                assert!(
                    count.rooms == 10 && has_corridors == (count.corridors > 0),
                    "{style}, seed {seed}: {count}"
                );
            }
        }
    }

    #[test]
    fn a_closet_and_a_small_vault_are_rooms_and_a_way_as_large_as_a_chamber_is_not() {
        let mut map = Map::new(60, 12).unwrap();
        for (left, width, height) in [(2, 2, 2), (5, 40, 3), (46, 6, 6)] {
            map.fill(Rect::new(Pos::new(left, 3), width, height), Tile::Floor);
        }
        [4, 45].into_iter().for_each(|x| map.set(Pos::new(x, 4), Tile::Door));
        map.set(Pos::new(48, 5), Tile::InnerWall);
        assert_eq!(RoomCount::of(&map, &Layout::of(&map)).to_string(), "2 rooms, 1 corridor");
    }
}
