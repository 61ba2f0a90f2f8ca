//! The rooms of a level and the ways between them. It knows nothing of pits or keys, so it is quick, and whatever is
//! chosen with it is then held to the proof.

use std::collections::VecDeque;

use formats::Pos;
use level::Level;
use level::layout::{Door, Layout, RoomId};
use level::things::Behaviour;

/// Of a door that joins more, only the first so many count, since its pairs could be billions.
const MAX_ROOMS_AT_A_DOOR: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub(super) from: RoomId,
    pub(super) to: RoomId,
    /// The middle of its door, if it is through one that has no barrier.
    pub(super) free_door: Option<Pos>,
    /// Whether a lock or a gate bars it.
    pub(super) is_locked: bool,
}

pub(super) struct RoomGraph {
    /// Those that leave each room.
    ways: Vec<Vec<Way>>,
    pub(super) goals: Vec<RoomId>,
}

/// The rooms that a search got to.
pub(super) struct Walk {
    /// Nearest first.
    pub(super) rooms: Vec<RoomId>,
    /// For each room, whether it was got to, and by which way unless the search began there.
    arrivals: Vec<Option<Option<Way>>>,
}

impl Walk {
    pub(super) fn has(&self, room: RoomId) -> bool {
        self.arrivals[room.index()].is_some()
    }

    /// From a room back to where the search began.
    pub(super) fn ways_back(&self, room: RoomId) -> impl Iterator<Item = Way> {
        let arrival = |room: RoomId| self.arrivals[room.index()].flatten();
        std::iter::successors(arrival(room), move |way| arrival(way.from))
    }
}

impl RoomGraph {
    pub(super) fn of(level: &Level) -> RoomGraph {
        let (layout, things) = (&level.layout, level.layout.things());
        let through_doors = layout.doors().flat_map(|door| ways_through(door, layout));
        let teleporters = things.iter().filter_map(|(index, thing)| {
            let to = layout.room_at(things.destination(index, &level.map)?)?;
            Some(Way { from: thing.room?, to, free_door: None, is_locked: false })
        });
        let mut ways = vec![Vec::new(); layout.rooms().len()];
        through_doors.chain(teleporters).for_each(|way| ways[way.from.index()].push(way));
        let exits = things.iter().filter(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. }));
        let goals = match layout.boss() {
            Some((boss, _)) => vec![boss],
            None => exits.filter_map(|(_, exit)| exit.room).collect(),
        };
        RoomGraph { ways, goals }
    }

    pub(super) fn ways_from(&self, room: RoomId) -> &[Way] {
        &self.ways[room.index()]
    }

    /// Through every lock, but not on from a goal.
    pub(super) fn walk(&self, starts: &[RoomId], may_take: impl Fn(&Way) -> bool) -> Walk {
        let mut walk = Walk { rooms: Vec::new(), arrivals: vec![None; self.ways.len()] };
        let mut waiting: VecDeque<_> = starts.iter().map(|&room| (room, None)).collect();
        while let Some((room, way)) = waiting.pop_front() {
            if walk.has(room) {
                continue;
            }
            walk.arrivals[room.index()] = Some(way);
            walk.rooms.push(room);
            if !self.goals.contains(&room) {
                let onwards = self.ways_from(room).iter().filter(|way| may_take(way));
                waiting.extend(onwards.map(|&way| (way.to, Some(way))));
            }
        }
        walk
    }
}

pub(super) fn middle_of(door: Door) -> Pos {
    let tiles: Vec<Pos> = door.tiles().collect();
    tiles[tiles.len() / 2]
}

fn ways_through(door: Door, layout: &Layout) -> Vec<Way> {
    let (middle, things) = (middle_of(door), layout.things());
    let barrier = things.barrier_at(middle).map(|barrier| &things[barrier].behaviour);
    let may_leave = |room: &&RoomId| match barrier {
        Some(&Behaviour::OneWay { towards }) => {
            door.tiles().any(|tile| layout.room_at(tile - towards) == Some(**room))
        }
        _ => true,
    };
    let free_door = barrier.is_none().then_some(middle);
    let is_locked = matches!(barrier, Some(Behaviour::Lock { .. } | Behaviour::Gate { .. }));
    let rooms = &door.rooms()[..door.rooms().len().min(MAX_ROOMS_AT_A_DOOR)];
    let pairs = rooms.iter().filter(may_leave).flat_map(|&from| rooms.iter().map(move |&to| (from, to)));
    pairs.filter(|(from, to)| from != to).map(|(from, to)| Way { from, to, free_door, is_locked }).collect()
}
