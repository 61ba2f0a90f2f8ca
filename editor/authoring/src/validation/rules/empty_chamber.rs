//! A chamber too small for any enemy.

use level::layout::{RoomKind, TILES_PER_ENEMY};

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "empty-chamber",
    severity: Severity::Note,
    applies: |needs| needs.chambers,
    summary: "A chamber gets no enemies.",
    explanation: "\
A room is a chamber from 50 tiles up, but gets its first enemy only at 120. That is fine for a place to
rest. A chamber that is given an empty encounter is taken to be empty on purpose.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let layout = subject.layout;
    let empty = subject.rooms(|id, room| {
        room.kind() == RoomKind::Chamber && layout.enemies(id) == 0 && layout.encounter(id).is_none()
    });
    Finding::each(empty, |id| {
        let predicate = format!("gets no enemies: it has {} tiles", layout.room(id).area());
        subject
            .about(id, &predicate)
            .help(format!("enlarge it to {TILES_PER_ENEMY} tiles, or give it an encounter"))
    })
}
