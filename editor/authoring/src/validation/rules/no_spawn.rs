//! Players have nowhere to start.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "no-spawn",
    severity: Severity::Error,
    applies: |needs| needs.spawn,
    summary: "The map has no spawn.",
    explanation: "\
Players start on the spawn, tile 2, so a map without one cannot be played. Until there is one, every
walkable tile counts as reachable.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    if subject.layout.spawn().is_some() {
        return Vec::new();
    }
    vec![Finding::new("the map has no spawn").help("place a spawn (tile 2) where players should start")]
}
