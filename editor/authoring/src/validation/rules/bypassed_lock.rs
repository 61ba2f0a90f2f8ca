//! A lock that players can walk round.

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "bypassed-lock",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "Both sides of a lock can be reached without opening any barrier.",
    explanation: "\
The lock keeps nobody out, and a small key that is spent on it is wasted. Look for a gap in a wall, a second door
or a teleporter. A lock that opens a shortcut is fine if its far side is first reached through another barrier.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let things = subject.layout.things();
    if !things.has_barriers() {
        return Vec::new();
    }
    Finding::each(subject.level.puzzle().bypassed_locks(things, subject.map), |lock| {
        subject
            .about_thing(lock, "keeps nobody out: players can walk to both its sides")
            .help("close the other way in, which may be a gap in a wall, or remove the lock")
    })
}
