//! The map asks for a game mode that does not exist.

use level::ModeKind;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "unknown-mode",
    severity: Severity::Error,
    applies: |_| true,
    summary: "The map names a game mode that does not exist.",
    explanation: "\
A RON map's `mode` chooses how it is played and which rules it must meet. Until it is corrected, the map is
checked as a dungeon, or in the mode that `--mode` gives.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let unknown = subject.map.details().mode.as_ref().and_then(|name| name.parse::<ModeKind>().err());
    Finding::each(unknown, |error| Finding::new(error.to_string()).help("correct or remove the map's `mode`"))
}
