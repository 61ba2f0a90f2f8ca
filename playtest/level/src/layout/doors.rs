//! Doors, and the rooms that each one joins.

use formats::{Pos, Rect};

use super::room::RoomId;
use crate::grid::{Connectivity, Mask, Regions};

const MOST_PAIRS_KEPT: usize = 1 << 18;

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
        for x in 0..tiles.bounds().width() {
            for (span, door) in regions.column(x) {
                bounds[door as usize] = bounds[door as usize].union(span.area(x));
            }
        }
        // Counted and then filled in, which needs no list of pairs: a checkerboard has millions. A short list is
        // kept all the same, to save finding them twice.
        let (mut ends, mut pairs) = (vec![0u32; bounds.len()], Vec::new());
        for_each_contact(&regions, floor, tiles.bounds().width(), |door, room| {
            ends[door as usize] += 1;
            if pairs.len() < MOST_PAIRS_KEPT {
                pairs.push((door, room));
            }
        });
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut rooms = vec![RoomId(0); total as usize];
        let mut fill_in = |door: u32, room: u32| {
            rooms[ends[door as usize] as usize] = RoomId::of_region(room);
            ends[door as usize] += 1;
        };
        if pairs.len() == total as usize {
            pairs.into_iter().for_each(|(door, room)| fill_in(door, room));
        } else {
            for_each_contact(&regions, floor, tiles.bounds().width(), fill_in);
        }
        let room_starts = drop_repeats(&mut rooms, &ends);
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

/// Gives each door with each room that it touches, and now and then the same pair again.
fn for_each_contact(doors: &Regions, floor: &Regions, width: i32, mut visit: impl FnMut(u32, u32)) {
    const MOST_REMEMBERED: u32 = 1 << 16;
    // A door touches a room many times over, and in neighbouring columns.
    let mut recent =
        vec![None; (floor.count() + doors.count()).next_power_of_two().min(MOST_REMEMBERED) as usize];
    let last_slot = recent.len() - 1;
    for x in 0..width {
        // Both lists run down the column, so one walk along them finds every contact.
        for (beside, reach) in [(x - 1, 0), (x, 1), (x + 1, 0)] {
            if doors.repeats_previous(x) && floor.repeats_previous(beside) {
                continue;
            }
            let (mut doors, mut rooms) = (doors.column(x).peekable(), floor.column(beside).peekable());
            while let (Some(&(door_span, door)), Some(&(room_span, room))) = (doors.peek(), rooms.peek()) {
                let touch =
                    door_span.top < room_span.bottom + reach && room_span.top < door_span.bottom + reach;
                let slot = (room as usize + 7 * door as usize) & last_slot;
                if touch && recent[slot].replace((door, room)) != Some((door, room)) {
                    visit(door, room);
                }
                if door_span.bottom < room_span.bottom {
                    doors.next()
                } else {
                    rooms.next()
                };
            }
        }
    }
}

/// Sorts each door's rooms, which stop at its place in `ends`, and gives where each door's then start.
fn drop_repeats(rooms: &mut Vec<RoomId>, ends: &[u32]) -> Vec<u32> {
    let mut starts = Vec::with_capacity(ends.len() + 1);
    let (mut start, mut kept) = (0, 0);
    for &end in ends {
        starts.push(kept as u32);
        rooms[start..end as usize].sort_unstable();
        let mut previous = None;
        for index in start..end as usize {
            if previous.replace(rooms[index]) != Some(rooms[index]) {
                rooms[kept] = rooms[index];
                kept += 1;
            }
        }
        start = end as usize;
    }
    starts.push(kept as u32);
    rooms.truncate(kept);
    starts
}
