//! The pieces that a clearing leaves of a map, and where a corridor could meet each.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Pos, Rect, Tile};
use level::Level;
use level::grid::{Connectivity, Mask, Regions};
use level::layout::{Layout, RoomId, RoomKind};
use level::things::Behaviour;
use sim::generator::gap;

use super::clearing::{Clearing, NEAR};

/// How far in front of a door a new room is wished for.
const DOORSTEP: i32 = 4;

#[derive(Clone, Debug)]
pub(super) struct LooseEnd {
    /// Its room in the map as it was.
    pub(super) room: RoomId,
    /// A tile of that room's floor.
    pub(super) inside: Pos,
    /// The middle of the door that was here, if there was one.
    pub(super) door: Option<Pos>,
    pub(super) front: Pos,
    /// The id of a lock or gate that the door keeps.
    pub(super) barrier: Option<String>,
    /// How late its room opened.
    stage: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    /// It has the goal, and not the start.
    Goal,
    Other,
}

/// Rooms that are still joined to each other, and must be joined to the new ones.
pub(super) struct Piece {
    pub(super) role: Role,
    /// Never empty, and the earliest first.
    pub(super) ends: Vec<LooseEnd>,
}

impl Piece {
    /// One of its earliest ends, so that its own locks are met from the side that they were.
    pub(super) fn main_end(&self, choice: u64) -> usize {
        let earliest = self.ends.iter().take_while(|end| end.stage == self.ends[0].stage).count();
        (choice % earliest as u64) as usize
    }
}

/// `level` is the map before the clearing, and `stages` are those of its rooms.
pub(super) fn pieces(
    level: &Level,
    stages: &BTreeMap<RoomId, u32>,
    clearing: &Clearing,
    around: Rect,
) -> Vec<Piece> {
    let layout = &level.layout;
    let regions = Regions::of(&Mask::of(&clearing.map, Tile::is_walkable), Connectivity::Sides);
    let mut rooms_of: BTreeMap<u32, BTreeSet<RoomId>> = BTreeMap::new();
    for (id, room) in layout.rooms() {
        regions
            .at(room.first_tile())
            .into_iter()
            .for_each(|piece| _ = rooms_of.entry(piece).or_default().insert(id));
    }
    let exits = layout.things().iter().filter(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. }));
    let goal = layout.boss_room().or(exits.filter_map(|(_, exit)| exit.room).next());
    let stage = |room: RoomId| stages.get(&room).copied().unwrap_or(u32::MAX);
    let piece = |rooms: BTreeSet<RoomId>| {
        let has = |room: Option<RoomId>| room.is_some_and(|room| rooms.contains(&room));
        let role = match (has(layout.start_room()), has(goal)) {
            (true, _) => Role::Start,
            (false, true) => Role::Goal,
            (false, false) => Role::Other,
        };
        let severed = clearing.severed.iter().filter(|(_, room)| rooms.contains(room));
        let mut ends: Vec<_> =
            severed.filter_map(|&(tile, room)| at_door(layout, tile, room, stage(room))).collect();
        // With several ways in, nobody can say which side of its door a lock was meant to keep players out of.
        if ends.len() > 1 {
            ends.iter_mut().for_each(|end| end.barrier = None);
        }
        if ends.is_empty() {
            let end = in_a_wall(layout, &rooms, stages, around)?;
            // What could be got to with no door has a teleporter.
            let is_adrift = !stages.contains_key(&end.room) && gap(around, end.inside) <= NEAR;
            ends.extend((role == Role::Start || is_adrift).then_some(end));
        }
        ends.sort_by_key(|end| end.stage);
        (!ends.is_empty()).then_some(Piece { role, ends })
    };
    rooms_of.into_values().filter_map(piece).collect()
}

fn at_door(layout: &Layout, tile: Pos, room: RoomId, stage: u32) -> Option<LooseEnd> {
    let steps = layout.door_at(tile)?.tiles().flat_map(|door| door.neighbours().map(|inside| (inside, door)));
    let steps: Vec<_> = steps.filter(|&(inside, _)| layout.room_at(inside) == Some(room)).collect();
    let &(inside, door) = steps.get(steps.len() / 2)?;
    let front = door + Pos::new((door.x - inside.x) * DOORSTEP, (door.y - inside.y) * DOORSTEP);
    let barrier = layout.things().barrier_at(door).map(|barrier| &layout.things()[barrier]);
    let lock = barrier.filter(|it| matches!(it.behaviour, Behaviour::Lock { .. } | Behaviour::Gate { .. }));
    Some(LooseEnd { room, inside, door: Some(door), front, barrier: lock.map(|lock| lock.id.clone()), stage })
}

/// For a piece that has lost no door. Play ends at the boss, so nothing leads on from there if it can be helped.
fn in_a_wall(
    layout: &Layout,
    rooms: &BTreeSet<RoomId>,
    stages: &BTreeMap<RoomId, u32>,
    around: Rect,
) -> Option<LooseEnd> {
    let middle = Pos::new((around.min.x + around.max.x) / 2, (around.min.y + around.max.y) / 2);
    let ends = rooms.iter().map(|&room| {
        let inside = layout.nearest_tile(room, middle);
        LooseEnd { room, inside, door: None, front: inside, barrier: None, stage: 0 }
    });
    ends.min_by_key(|end| {
        let kind = layout.room(end.room).kind();
        let is_unfit = [kind == RoomKind::Boss, !stages.contains_key(&end.room), kind == RoomKind::Passage];
        (
            is_unfit,
            layout.is_pinned(end.room),
            gap(around, end.inside),
            gap(Rect::new(middle, 1, 1), end.inside),
        )
    })
}
