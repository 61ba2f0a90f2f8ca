//! The rooms whose fight has not begun, indexed by place so that waking stays cheap on huge maps.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Pos, Rect};
use glam::Vec2;
use level::Level;
use level::grid::tile_at;
use level::layout::{Layout, RoomId};

use crate::movement::Body;

const CELL_SIDE: f32 = 64.0;

#[derive(Default)]
pub(super) struct SleepingRooms {
    asleep: BTreeSet<RoomId>,
    by_cell: BTreeMap<Pos, Vec<(RoomId, Vec2)>>,
}

fn cell(point: Vec2) -> Pos {
    tile_at(point / CELL_SIDE)
}

impl SleepingRooms {
    pub(super) fn new(layout: &Layout, rooms: impl Iterator<Item = RoomId>) -> SleepingRooms {
        let mut sleeping_rooms = SleepingRooms { asleep: rooms.collect(), by_cell: BTreeMap::new() };
        for &room in &sleeping_rooms.asleep {
            let middle = layout.room(room).middle();
            sleeping_rooms.by_cell.entry(cell(middle)).or_default().push((room, middle));
        }
        sleeping_rooms
    }

    pub(super) fn contains(&self, room: RoomId) -> bool {
        self.asleep.contains(&room)
    }

    /// Takes out the rooms that a player has entered, or whose centres it is near.
    pub(super) fn woken_by(&mut self, body: &Body, level: &Level) -> Vec<RoomId> {
        let reach = level.rules.chamber.wake_distance;
        let cells = Rect::spanning(cell(body.pos - reach), cell(body.pos + reach)).positions();
        let around = cells.filter_map(|cell| self.by_cell.get(&cell)).flatten();
        let near = around
            .filter(|(_, middle)| middle.distance_squared(body.pos) <= reach * reach)
            .map(|&(room, _)| room);
        near.chain(body.room).filter(|room| self.asleep.remove(room)).collect()
    }
}
