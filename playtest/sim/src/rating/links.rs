//! The ways from one room to the next: doors and teleporters.

use formats::Pos;
use level::Level;
use level::layout::{Door, RoomId};
use level::things::{ThingFlags, ThingIndex};

use crate::movement::Obstacles;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) from: RoomId,
    pub(super) to: RoomId,
    /// One of the door's tiles, or where the teleporter leads.
    pub(super) through: Pos,
    pub(super) barrier: Option<ThingIndex>,
}

pub(super) struct Links {
    by_start: Vec<Link>,
    by_end: Vec<Link>,
}

impl Links {
    pub(super) fn of(level: &Level) -> Links {
        let things = level.layout.things();
        let teleporters = things.iter().filter_map(|(index, thing)| {
            let through = things.destination(index, &level.map)?;
            Some(Link { from: thing.room?, to: level.layout.room_at(through)?, through, barrier: None })
        });
        let doors = level.layout.doors().flat_map(|door| links_through(door, level));
        let mut by_start: Vec<_> = doors.chain(teleporters).filter(|link| link.from != link.to).collect();
        let mut by_end = by_start.clone();
        by_start.sort_by_key(|link| link.from);
        by_end.sort_by_key(|link| link.to);
        Links { by_start, by_end }
    }

    pub(super) fn out_of(&self, room: RoomId) -> &[Link] {
        let rest = &self.by_start[self.by_start.partition_point(|link| link.from < room)..];
        &rest[..rest.partition_point(|link| link.from == room)]
    }

    pub(super) fn leading_to(&self, room: RoomId) -> &[Link] {
        let rest = &self.by_end[self.by_end.partition_point(|link| link.to < room)..];
        &rest[..rest.partition_point(|link| link.to == room)]
    }
}

fn links_through(door: Door<'_>, level: &Level) -> impl Iterator<Item = Link> {
    let through = door.tiles().next().unwrap_or_default();
    let barrier = level.layout.things().barrier_at(through);
    let obstacles = Obstacles { level, flags: ThingFlags::NONE };
    let can_step = move |room: RoomId, is_inwards: bool| {
        let allows = |(tile, floor): (Pos, Pos)| {
            !obstacles.turns_back(tile, if is_inwards { floor - tile } else { tile - floor })
        };
        barrier.is_none() || thresholds(door, room, level).any(allows)
    };
    let rooms = door.joined_rooms().iter().copied();
    let ends = rooms.clone().filter(move |&to| can_step(to, true));
    let starts = rooms.filter(move |&from| can_step(from, false));
    starts.flat_map(move |from| ends.clone().map(move |to| Link { from, to, through, barrier }))
}

/// Each tile of the door from which a player can step into the room, with the floor that it steps on.
pub(super) fn thresholds(door: Door<'_>, room: RoomId, level: &Level) -> impl Iterator<Item = (Pos, Pos)> {
    let is_inside = move |floor: &Pos| level.layout.room_at(*floor) == Some(room) && level.is_ground(*floor);
    door.tiles().filter_map(move |tile| Some((tile, tile.neighbours().into_iter().find(is_inside)?)))
}
