//! There is no boss room.

use formats::Tile;
use level::grid::Mask;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "no-boss",
    severity: Severity::Error,
    applies: |needs| needs.boss,
    summary: "There is no boss room, and no exit.",
    explanation: "\
A boss room is one whose floor shares a side with a boss spawner, tile 5. The server of Infinite
Doppelganger crashes on a map without one. A play-test still runs, and is won by clearing every chamber.
A map with an exit needs no boss.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    if subject.layout.boss().is_some() {
        return Vec::new();
    }
    let spawners = Mask::of(subject.map, |tile| tile == Tile::Boss);
    if spawners.is_empty() && subject.has_exits() && !subject.is_for_original {
        return Vec::new();
    }
    vec![match spawners.positions().next().map(|pos| subject.place(pos)) {
        Some(first) => {
            Finding::new(format!("there is no boss room: the boss spawner at {first} touches no room"))
                .at(spawners.positions())
                .label("no room's floor shares a side with it")
                .help("move it onto a room's floor")
        }
        None => Finding::new("there is no boss room").help("place a boss spawner (tile 5) in the last room"),
    }]
}
