//! The proof ran out of its budget.

use level::proof::Verdict;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "unproven",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "The map has too many orders of play to try them all.",
    explanation: "\
The proof stopped without finding a fault, so the map may or may not be safe. Its budget is counted in work, not
in seconds, so the result is the same on every machine. Named keys and switches cost next to nothing. What
multiplies the orders of play is many levers that share gates, or many small keys with a free choice of locks.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Some(Verdict::Unproven) = subject.verdict() else { return Vec::new() };
    let message =
        format!("there are too many orders of play to prove that all of them reach {}", subject.goal());
    vec![Finding::new(message).help("name some of the small keys, or make some of the levers switches")]
}
