//! What no order of play gets to.

use level::layout::{Room, RoomKind};
use level::things::{Behaviour, Thing};

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "unobtainable",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "No order of play gets to a key, a chest, an exit or a room.",
    explanation: "\
It lies behind a barrier that never opens, against a one-way door, or beyond pits. On a map with no exit, play ends
with the boss, so what lies behind the boss room is never seen either. A room that cannot be reached even with
every barrier open is an `unreachable-room` instead.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let (layout, things) = (subject.layout, subject.layout.things());
    if things.is_empty() {
        return Vec::new();
    }
    let Some(reach) = subject.level.puzzle().reach() else { return Vec::new() };
    let is_missed = |thing: &Thing| match (&thing.behaviour, thing.room) {
        // A misplaced object has a rule of its own.
        _ if !subject.level.is_ground(thing.at) => false,
        (Behaviour::Key { on_clear: true, .. }, Some(room)) => !reach.has_room(room, layout),
        (Behaviour::Key { .. } | Behaviour::Chest { .. } | Behaviour::Exit { .. }, _) => {
            !reach.has_tile(thing.at)
        }
        _ => false,
    };
    let missed = subject.things().filter(|(_, thing)| is_missed(thing));
    let mut findings = Finding::each(missed, |(thing, _)| {
        subject.about_thing(thing, "can never be reached").help("move it, or open a way to it")
    });
    if things.has_barriers() {
        // A corridor is shut only because the room at its end is.
        let matters = |id, room: &Room| room.kind() != RoomKind::Passage || layout.name(id).is_some();
        let shut = subject
            .rooms(|id, room| matters(id, room) && layout.is_reachable(id) && !reach.has_room(id, layout));
        findings.extend(Finding::each(shut, |id| {
            subject
                .about(id, "can never be entered")
                .help("check the barriers on the way to it, and what opens them")
        }));
    }
    findings
}
