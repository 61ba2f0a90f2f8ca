//! Players would start beside the boss.

use formats::{Pos, Tile};
use level::layout::RoomKind;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};

pub(super) const RULE: Rule = Rule {
    name: "spawn-in-boss-room",
    severity: Severity::Error,
    applies: |needs| needs.boss,
    summary: "One room touches both a spawn and a boss spawner.",
    explanation: "\
The fight would begin as the players appear. Usually two rooms that look separate are one, because a door
is missing or stops short of a wall: floor that is connected is a single room.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Subject { map, layout, .. } = subject;
    Finding::each(subject.rooms(|_, room| room.touches_spawn() && room.kind() == RoomKind::Boss), |id| {
        let marker = |tile| layout.tiles_of(id).flat_map(Pos::neighbours).find(|&pos| map.tile(pos) == tile);
        let (spawn, boss) = (marker(Tile::Spawn).unwrap_or_default(), marker(Tile::Boss).unwrap_or_default());
        let room = room_title(layout, id);
        let [spawn_place, boss_place] = [spawn, boss].map(|pos| subject.place(pos));
        Finding::new(format!(
            "the spawn at {spawn_place} is in {room}, with the boss spawner at {boss_place}"
        ))
        .at([spawn, boss])
        .label("players start here")
        .help("part them with a door from wall to wall, or move one")
    })
}
