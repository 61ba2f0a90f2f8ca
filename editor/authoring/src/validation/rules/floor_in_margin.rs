//! Floor too near the map's edge to be in a room.

use formats::{Map, Patch, Pos, Rect};
use level::layout::{Layout, MARGIN};

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "floor-in-margin",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "There is floor in the two outer rows or columns.",
    explanation: "\
The game looks for rooms only inside a margin of two tiles. Floor in the margin can be walked on but is in
no room: it adds no enemies, and they cannot follow players onto it. The editor offers to grow the map.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let floor = subject.layout.margin_floor();
    let Some(first) = floor.positions().next().map(|pos| subject.place(pos)) else { return Vec::new() };
    let message = format!(
        "the margin holds {} of floor that is in no room, from {first}",
        counted(floor.count(), "tile")
    );
    let grow = |map: &Map, layout: &Layout| {
        Patch::reframe(map, frame_around(map, layout.margin_floor().positions())).ok()
    };
    let finding = Finding::new(message).at(floor.positions()).label("within two tiles of the edge");
    vec![finding.help("grow the map, or move the room inwards").fix(Fix::offered("Grow the map", grow))]
}

/// The map's bounds, grown just enough that none of `tiles` is in the margin.
pub(super) fn frame_around(map: &Map, tiles: impl Iterator<Item = Pos>) -> Rect {
    tiles.map(|pos| Rect::new(pos, 1, 1).grown(MARGIN)).fold(map.bounds(), Rect::union)
}
