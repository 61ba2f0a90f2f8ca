//! More enemies than can be alive at once.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "crowded-chamber",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "A chamber holds more than 64 enemies.",
    explanation: "\
At most 64 enemies of a room (`chamber.max_living`) live at once, and the rest come in waves. A
chamber gets one enemy for every 120 tiles, so this often means that a missing door has made two one.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let (layout, at_once) = (subject.layout, subject.level.rules.chamber.max_living);
    Finding::each(subject.rooms(|id, _| layout.enemies(id) > at_once), |id| {
        let predicate = format!("holds {} enemies, so they come in waves of {at_once}", layout.enemies(id));
        subject.about(id, &predicate).help("divide it with a door, or give it a smaller encounter")
    })
}
