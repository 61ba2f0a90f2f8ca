//! The map uses tile 6.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "reserved-tile",
    severity: Severity::Note,
    applies: |_| true,
    summary: "The map uses obstacles, which are tile 6.",
    explanation: "\
The write-up of Infinite Doppelganger calls 6 unused and 7 the inner wall, but its published code blocks
and draws 6 and ignores 7. In Doppelforge both are solid, and neither is rewritten unasked.

`convert --game original` suits a map to the published game, and `--replace 6=7` to the write-up.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let reserved = subject.layout.reserved();
    let Some(first) = reserved.positions().next().map(|pos| subject.place(pos)) else { return Vec::new() };
    let message = format!("the map has {} (tile 6), from {first}", counted(reserved.count(), "obstacle"));
    vec![
        Finding::new(message)
            .at(reserved.positions())
            .help("they are solid, like the inner wall (7); the original game's write-up calls 6 reserved"),
    ]
}
