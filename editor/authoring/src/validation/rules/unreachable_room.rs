//! A room that nobody can get to.

use formats::{Map, Patch, Pos, Tile};
use level::layout::{Layout, RoomId};

use super::gap;
use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "unreachable-room",
    severity: Severity::Warning,
    applies: |_| true,
    summary: "Players cannot walk to a room.",
    explanation: "\
The room and its enemies are never met. A room of a tile or two is usually a speck of floor left inside a
wall. The editor offers to connect it to the rest, or to fill it with wall.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let layout = subject.layout;
    // Where the boss matters, its room has a rule of its own.
    let boss_room = layout.boss().filter(|_| subject.level.mode.needs().boss).map(|(room, _)| room);
    let is_cut_off = |id: RoomId| !layout.is_reachable(id) && Some(id) != boss_room;
    Finding::each(subject.rooms(|id, _| is_cut_off(id)), |id| {
        let tile = layout.room(id).first_tile();
        subject
            .about(id, "cannot be reached from the spawn")
            .help("join it to another room with a door, or fill it with wall")
            .fix(gap::connect(subject, id))
            .other_fix(Fix::offered("Fill it", move |map, layout| fill(map, layout, tile)))
    })
}

/// The room's doors and details go with it, so that no new problem takes this one's place.
fn fill(map: &Map, layout: &Layout, tile: Pos) -> Option<Patch> {
    let id = layout.room_at(tile).filter(|&id| !layout.is_reachable(id))?;
    let doors = layout.doors().filter(|door| door.rooms().len() <= 2 && door.rooms().contains(&id));
    let door_tiles = doors.flat_map(|door| door.tiles()).filter(|&pos| !layout.reachable().contains(pos));
    let mut filled = map.clone();
    layout.tiles_of(id).chain(door_tiles).for_each(|pos| filled.set(pos, Tile::Wall));
    filled.details_mut().take_placed(|_, at| layout.room_at(at) == Some(id));
    filled.details_mut().notes.clone_from(&map.details().notes);
    Some(Patch::between(map, &filled, Pos::ZERO))
}
