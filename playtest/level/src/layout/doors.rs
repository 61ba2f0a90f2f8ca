//! Doors, and the rooms that each one joins.

use formats::{Pos, Rect};

use super::room::RoomId;
use crate::grid::{Connectivity, Mask, Regions};

/// A group of door tiles that touch at sides or corners.
#[derive(Clone, Copy, Debug)]
pub struct Door<'a> {
    doors: &'a Doors,
    index: u32,
}

impl<'a> Door<'a> {
    /// Its place among the map's doors, from 0 in scan order.
    pub fn index(self) -> u32 {
        self.index
    }

    pub fn bounds(self) -> Rect {
        self.doors.bounds[self.index as usize]
    }

    /// Its tiles in scan order.
    pub fn tiles(self) -> impl Iterator<Item = Pos> + 'a {
        let strips = self.doors.regions.strips(self.bounds());
        strips.filter(move |&(_, door)| door == self.index).flat_map(|(strip, _)| strip.positions())
    }

    /// The rooms beside its tiles, in order.
    pub fn rooms(self) -> &'a [RoomId] {
        let starts = &self.doors.room_starts[self.index as usize..];
        &self.doors.rooms[starts[0] as usize..starts[1] as usize]
    }

    /// Those that count as neighbours of each other: only the first few, since all pairs could be billions.
    pub fn joined_rooms(self) -> &'a [RoomId] {
        const MOST: usize = 16;
        &self.rooms()[..self.rooms().len().min(MOST)]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Doors {
    regions: Regions,
    bounds: Vec<Rect>,
    room_starts: Vec<u32>,
    rooms: Vec<RoomId>,
}

impl Doors {
    pub(super) fn find(tiles: &Mask, floor: &Regions) -> Doors {
        let regions = Regions::of(tiles, Connectivity::SidesAndCorners);
        let mut bounds = vec![Rect::default(); regions.count() as usize];
        let mut joins: Vec<(u32, u32)> = Vec::new();
        // A door touches a room many times over, so remembering each room's last two, counted from 1,
        // spares the sort nearly all its work.
        let mut latest = vec![[0; 2]; floor.count() as usize];
        for x in 0..tiles.bounds().width() {
            for (span, door) in regions.column(x) {
                bounds[door as usize] = bounds[door as usize].union(span.area(x));
            }
            // Both lists run down the column, so one walk along them finds every contact.
            for (beside, reach) in [(x - 1, 0), (x, 1), (x + 1, 0)] {
                let (mut doors, mut rooms) = (regions.column(x).peekable(), floor.column(beside).peekable());
                while let (Some(&(door_span, door)), Some(&(room_span, room))) = (doors.peek(), rooms.peek())
                {
                    let touch =
                        door_span.top < room_span.bottom + reach && room_span.top < door_span.bottom + reach;
                    let latest = &mut latest[room as usize];
                    if touch && !latest.contains(&(door + 1)) {
                        *latest = [door + 1, latest[0]];
                        joins.push((door, room));
                    }
                    if door_span.bottom < room_span.bottom {
                        doors.next()
                    } else {
                        rooms.next()
                    };
                }
            }
        }
        drop(latest);
        joins.sort_unstable();
        joins.dedup();
        let mut room_starts = vec![0; bounds.len() + 1];
        for &(door, _) in joins.iter() {
            room_starts[door as usize + 1] += 1;
        }
        (1..room_starts.len()).for_each(|door| room_starts[door] += room_starts[door - 1]);
        let rooms = joins.into_iter().map(|(_, region)| RoomId::of_region(region)).collect();
        Doors { regions, bounds, room_starts, rooms }
    }

    pub(super) fn regions(&self) -> &Regions {
        &self.regions
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Door<'_>> {
        (0..self.regions.count()).map(|index| Door { doors: self, index })
    }

    pub(super) fn get(&self, index: u32) -> Door<'_> {
        Door { doors: self, index }
    }

    pub(super) fn at(&self, pos: Pos) -> Option<Door<'_>> {
        self.regions.at(pos).map(|index| Door { doors: self, index })
    }
}
