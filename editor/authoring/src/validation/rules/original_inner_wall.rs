//! Tile 7, which the original game neither draws nor stops anyone with.

use formats::{Map, Patch, Tile};
use level::layout::Layout;

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "original-inner-wall",
    severity: Severity::Error,
    applies: |_| true,
    summary: "With `--game original`: the map has an inner wall, tile 7.",
    explanation: "\
The published Infinite Doppelganger ignores tile 7: it is invisible there, and players walk through it. The
obstacle that it draws and blocks is tile 6, which `validate --game original --fix` writes in its place.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let walls = subject.layout.inner_walls();
    let Some(first) = walls.positions().next() else { return Vec::new() };
    let message = format!(
        "the map has {} (tile 7), from {}, which the original game neither draws nor blocks",
        counted(walls.count(), "inner wall"),
        subject.place(first)
    );
    let replace = |map: &Map, layout: &Layout| {
        Some(Patch::set_tiles(map, layout.inner_walls().positions().map(|pos| (pos, Tile::Reserved))))
    };
    let finding = Finding::new(message).at(walls.positions()).label("players would walk through it");
    vec![finding.help("use tile 6 instead").fix(Fix::offered("Use tile 6 instead", replace).safe())]
}
