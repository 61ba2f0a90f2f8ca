//! A chamber that players can enter before it has woken.

use std::collections::BTreeMap;

use formats::{Pos, Rect, Tile};
use level::layout::{Room, RoomKind};

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};

pub(super) const RULE: Rule = Rule {
    name: "late-wake",
    severity: Severity::Note,
    applies: |needs| needs.chambers,
    summary: "A chamber can be entered 30 tiles or more from its centre.",
    explanation: "\
A chamber wakes when a player comes within 30 tiles of its centre (`chamber.wake_distance`), or enters it.
Through a door farther away, players walk into an empty room and its enemies appear around them.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Subject { map, layout, level, .. } = subject;
    let wake_distance = f64::from(level.rules.chamber.wake_distance);
    let is_wide = |room: Room| room.kind() == RoomKind::Chamber && reach(room) >= wake_distance;
    if !layout.rooms().any(|(_, room)| is_wide(room)) {
        return Vec::new();
    }
    let leads_on = |&pos: &Pos| layout.door_at(pos).is_some_and(|door| door.rooms().len() > 1);
    let ways_in = layout.door_tiles().positions().filter(leads_on).chain(layout.margin_floor().positions());
    let mut farthest = BTreeMap::new();
    for entrance in ways_in.flat_map(Pos::neighbours).filter(|&pos| map.tile(pos) == Tile::Floor) {
        let Some(id) = layout.room_at(entrance).filter(|&id| is_wide(layout.room(id))) else { continue };
        let tiles = distance(layout.room(id), entrance);
        if tiles >= wake_distance && farthest.get(&id).is_none_or(|&(_, known)| tiles > known) {
            farthest.insert(id, (entrance, tiles));
        }
    }
    Finding::each(farthest, |(id, (entrance, tiles))| {
        let (room, place) = (room_title(layout, id), subject.place(entrance));
        Finding::new(format!("{room} can be entered at {place}, {tiles:.0} tiles from its centre"))
            .at([entrance])
            .label("its enemies appear only as players step in")
            .help("move the door nearer to the centre, or divide the chamber")
    })
}

fn distance(room: Room, pos: Pos) -> f64 {
    let [x, y] = room.center();
    ((f64::from(pos.x) - x).powi(2) + (f64::from(pos.y) - y).powi(2)).sqrt()
}

/// No tile of the room is farther from its centre than this.
fn reach(room: Room) -> f64 {
    let Rect { min, max } = room.bounds();
    let [x, y] = room.center();
    let farther = |low: i32, mean: f64, high: i32| {
        if mean - f64::from(low) > f64::from(high) - mean { low } else { high }
    };
    distance(room, Pos::new(farther(min.x, x, max.x - 1), farther(min.y, y, max.y - 1)))
}
