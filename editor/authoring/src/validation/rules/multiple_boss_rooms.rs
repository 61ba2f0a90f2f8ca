//! More boss rooms than the game uses.

use level::layout::RoomKind;

use crate::validation::problem::{Finding, MAX_LISTED};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, landmark};
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "multiple-boss-rooms",
    severity: Severity::Warning,
    applies: |needs| needs.boss,
    summary: "More than one room touches a boss spawner.",
    explanation: "\
The boss appears in the boss room with the highest number. Rooms are numbered from left to right, so
drawing elsewhere can move the boss. The other boss rooms stay empty.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let layout = subject.layout;
    let Some((used, spawner)) = layout.boss() else { return Vec::new() };
    let others = || subject.rooms(|id, room| id != used && room.kind() == RoomKind::Boss);
    let count @ 2.. = others().count() + 1 else { return Vec::new() };
    let message = format!(
        "the map has {}; the game uses room {used}, with the boss at {}",
        counted(count, "boss room"),
        subject.place(spawner)
    );
    let tiles = [spawner].into_iter().chain(others().take(MAX_LISTED).map(|id| landmark(layout, id)));
    vec![
        Finding::new(message)
            .at(tiles)
            .label("the boss appears here")
            .help("paint floor over the other boss spawners"),
    ]
}
