//! A game number that the map overrides wrongly.

use level::Rules;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "bad-override",
    severity: Severity::Error,
    applies: |_| true,
    summary: "The map overrides a game number that does not exist, or gives it an absurd value.",
    explanation: "\
A RON map's `rules` replace numbers of the game, such as `player.health`, and of the kit's species, such as
`skeleton.health`. Each must have a known name and lie in that number's range. The message gives the nearest name, or the range.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    Finding::each(Rules::of(subject.level.kit.clone()).apply(&subject.map.details().rules), |error| {
        Finding::new(error.to_string()).help("correct or remove it in the map's `rules`")
    })
}
