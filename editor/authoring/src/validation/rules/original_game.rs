//! The one note that stands for the original game's rules while they are not enforced.

use super::{original_edge, original_inner_wall, original_spawn};
use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Check, Subject};

pub(super) const RULE: Rule = Rule {
    name: "original-game",
    severity: Severity::Note,
    applies: |_| true,
    summary: "A `.npy` map would not work in the published Infinite Doppelganger.",
    explanation: "\
The map is sound here, but breaks `original-inner-wall`, `original-edge` or `original-spawn`. Those rules are
errors with `--game original`, or with `game: \"original\"` in `doppelforge.ron`, and each has a safe fix. If the
map is not for that game, allow this rule.",
};

pub(in crate::validation) const NEEDS: [(&Rule, Check); 3] = [
    (&original_inner_wall::RULE, original_inner_wall::check),
    (&original_edge::RULE, original_edge::check),
    (&original_spawn::RULE, original_spawn::check),
];

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let unenforced = NEEDS.iter().filter(|(rule, _)| subject.unenforced.contains(rule));
    let unmet = unenforced.flat_map(|&(rule, check)| {
        check(subject).into_iter().map(move |finding| finding.of(rule, Some(Severity::Note)))
    });
    let (messages, tiles): (Vec<_>, Vec<_>) = unmet.map(|problem| (problem.message, problem.tiles)).unzip();
    if messages.is_empty() {
        return Vec::new();
    }
    let finding = Finding::new(messages.join("; ")).at(tiles.into_iter().flatten());
    vec![finding.help("if the map is for Infinite Doppelganger, `validate --game original --fix` mends it")]
}
