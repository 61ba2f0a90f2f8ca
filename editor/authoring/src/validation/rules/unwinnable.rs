//! No order of play reaches the goal.

use level::proof::Verdict;

use crate::validation::blocker::explain;
use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "unwinnable",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "No order of play reaches the boss, or on a map with no boss an exit.",
    explanation: "\
Every way of taking keys, opening locks and pulling levers has been tried. The message names the first barrier
that stops players, and says why. Most often a key lies behind its own lock.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Some(&Verdict::Unwinnable(blocker)) = subject.verdict() else { return Vec::new() };
    let lost = format!("players can never reach {}", subject.goal());
    vec![match blocker {
        Some(blocker) => {
            let (why, help) = explain(blocker, subject);
            let at = subject.layout.things()[blocker.thing].at;
            Finding::new(format!("{lost}: {why}")).at([at]).label("players are stopped here").help(help)
        }
        None => Finding::new(format!("{lost}, even with every barrier open"))
            .help("join the rooms with a door, a corridor or a teleporter, and look for pits in the way"),
    }]
}
