//! Players appear anywhere, so their starts are gathered by area: by room, with large rooms cut up and small ones
//! taken together.

use formats::{Pos, Rect};
use level::Level;
use level::align::content_bounds;
use level::layout::RoomId;

use crate::words::{capitalised, room_name};

/// Shares of all the ground.
const LARGE_ROOM: f32 = 0.3;
const SMALL_ROOM: f32 = 0.03;
const NINTHS: [&str; 9] =
    ["north-west", "north", "north-east", "west", "centre", "east", "south-west", "south", "south-east"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SpawnArea {
    Room(RoomId),
    NinthOfRoom(RoomId, usize),
    /// The small rooms, or if they are a large part of the ground, those in a ninth of the map.
    Rest(Option<usize>),
}

pub(super) struct SpawnAreas<'a> {
    level: &'a Level,
    drawn: Rect,
    ground: f32,
    has_many_small_rooms: bool,
}

impl SpawnAreas<'_> {
    pub(super) fn of(level: &Level) -> SpawnAreas<'_> {
        let (layout, ground) = (&level.layout, level.layout.reachable().count() as f32);
        let reachable = layout.rooms().filter(|&(id, _)| layout.is_reachable(id));
        let small =
            reachable.map(|(_, room)| room.area() as f32 / ground).filter(|&share| share < SMALL_ROOM);
        let has_many_small_rooms = small.sum::<f32>() >= LARGE_ROOM;
        SpawnAreas { level, drawn: content_bounds(&level.map), ground, has_many_small_rooms }
    }

    pub(super) fn at(&self, tile: Pos) -> SpawnArea {
        let layout = &self.level.layout;
        // A marker or a door is of the room beside it.
        let room = [tile].into_iter().chain(tile.neighbours()).find_map(|tile| layout.room_at(tile));
        match room.map(|room| (room, self.share_of(room))) {
            Some((room, LARGE_ROOM..)) => {
                SpawnArea::NinthOfRoom(room, ninth(layout.room(room).bounds(), tile))
            }
            Some((room, SMALL_ROOM..)) => SpawnArea::Room(room),
            _ => SpawnArea::Rest(self.has_many_small_rooms.then(|| ninth(self.drawn, tile))),
        }
    }

    fn share_of(&self, room: RoomId) -> f32 {
        self.level.layout.room(room).area() as f32 / self.ground
    }

    /// Users' text, so it needs escaping.
    pub(super) fn name(&self, area: SpawnArea) -> String {
        let name = |room| format!("{:.40}", room_name(&self.level.layout, room));
        match area {
            SpawnArea::Room(room) => name(room),
            SpawnArea::NinthOfRoom(room, ninth) if self.share_of(room) > 1.0 - SMALL_ROOM => {
                capitalised(NINTHS[ninth])
            }
            SpawnArea::NinthOfRoom(room, ninth) => format!("{}, {}", name(room), NINTHS[ninth]),
            SpawnArea::Rest(Some(ninth)) => format!("Small rooms, {}", NINTHS[ninth]),
            SpawnArea::Rest(None) => "Small rooms".to_owned(),
        }
    }
}

fn ninth(bounds: Rect, tile: Pos) -> usize {
    let third = |along: i32, side: i32| ((6 * along + 3) / (2 * side)).clamp(0, 2) as usize;
    3 * third(tile.y - bounds.min.y, bounds.height()) + third(tile.x - bounds.min.x, bounds.width())
}

/// Of some tiles, the one that is nearest to their middle.
pub(super) fn most_central(tiles: &[Pos]) -> Pos {
    let mean = |along: fn(&Pos) -> i32| {
        tiles.iter().map(|tile| f64::from(along(tile))).sum::<f64>() / tiles.len() as f64
    };
    let (x, y) = (mean(|tile| tile.x), mean(|tile| tile.y));
    let distance = |tile: &&Pos| (f64::from(tile.x) - x).hypot(f64::from(tile.y) - y).to_bits();
    tiles.iter().min_by_key(distance).copied().unwrap_or_default()
}
