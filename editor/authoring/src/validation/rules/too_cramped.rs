//! The map lacks the space that its mode needs.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "too-cramped",
    severity: Severity::Error,
    applies: |_| true,
    summary: "The map has too little reachable space for its game mode.",
    explanation: "\
Some modes scatter things over the map: an arena needs room for its food and bumpers, and a duel needs
room for players to appear at a safe distance from everyone else. The message says what is lacking.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    Finding::each(sim::modes::lack_of_space(subject.level), |lack| {
        Finding::new(lack).help("draw more floor, or join up the floor that there is")
    })
}
