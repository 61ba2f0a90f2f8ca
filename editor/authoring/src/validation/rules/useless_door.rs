//! A door that parts nothing.

use formats::{Map, Patch, Pos, Rect, Tile};
use level::layout::{Door, Layout};

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};

pub(super) const RULE: Rule = Rule {
    name: "useless-door",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "A door joins fewer than two rooms.",
    explanation: "\
Usually the door stops short of a wall. The floor on its two sides is then connected through the gap and
is a single room, whose enemies wake together. Where there is a gap, the editor offers to extend the door
to the walls.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Subject { map, layout, .. } = subject;
    Finding::each(layout.doors().filter(|door| door.rooms().len() < 2), |door| {
        let first = door.tiles().next().unwrap_or_default();
        let place = subject.place(first);
        let message = match door.rooms() {
            [id] => format!("the door at {place} touches only {}", room_title(layout, *id)),
            _ => format!("the door at {place} touches no room"),
        };
        let finding = Finding::new(message).at(door.tiles()).area(door.bounds());
        if gaps(map, layout, door).is_empty() {
            return finding.help("draw a room on its other side, or paint over it");
        }
        let extend = move |map: &Map, layout: &Layout| {
            let gaps = gaps(map, layout, layout.door_at(first)?);
            Some(Patch::set_tiles(map, gaps.into_iter().map(|pos| (pos, Tile::Door))))
        };
        finding
            .label("players and enemies can walk round it")
            .help("extend it from wall to wall")
            .fix(Fix::offered("Extend it to the walls", extend))
    })
}

/// The floor between the door's two ends and the walls. A square door goes whichever way is shorter.
fn gaps(map: &Map, layout: &Layout, door: Door) -> Vec<Pos> {
    let Rect { min, max } = door.bounds();
    let along = |step: Pos| {
        // The door reaches every side of its bounds, so its ends are found on those.
        let across = Pos::new(step.y, step.x);
        let first_on_side = |corner: Pos, onwards: Pos| {
            let side = std::iter::successors(Some(corner), |&pos| Some(pos + onwards));
            let mut side = side.take_while(|&pos| door.bounds().contains(pos));
            side.find(|&pos| layout.door_at(pos).is_some_and(|other| other.index() == door.index()))
        };
        let ends =
            [(first_on_side(min, across), -step), (first_on_side(max - Pos::new(1, 1), -across), step)];
        let beyond = |(end, step): (Option<Pos>, Pos)| {
            let onwards = std::iter::successors(end, move |&pos| Some(pos + step)).skip(1);
            onwards.take_while(|&pos| map.tile(pos) == Tile::Floor)
        };
        ends.into_iter().flat_map(beyond).collect::<Vec<_>>()
    };
    let (across, down) = (Pos::new(1, 0), Pos::new(0, 1));
    match door.bounds().width() - door.bounds().height() {
        1.. => along(across),
        0 => std::cmp::min_by_key(along(across), along(down), Vec::len),
        _ => along(down),
    }
}
