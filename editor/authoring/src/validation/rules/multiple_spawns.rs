//! More spawns than the game uses.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "multiple-spawns",
    severity: Severity::Warning,
    applies: |_| true,
    summary: "The map has more than one spawn.",
    explanation: "\
All players start at the leftmost spawn, or the top one of several in that column. The others are unused,
but each still makes its room a start room, which has no enemies.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let spawns = subject.layout.spawns();
    let (Some(used), count @ 2..) = (subject.layout.spawn(), spawns.count()) else { return Vec::new() };
    let message =
        format!("the map has {}; the game uses the one at {}", counted(count, "spawn"), subject.place(used));
    vec![
        Finding::new(message)
            .at(spawns.positions())
            .label("players start here")
            .help("paint floor over the others"),
    ]
}
