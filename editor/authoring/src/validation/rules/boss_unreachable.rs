//! The boss room is sealed off.

use super::gap;
use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "boss-unreachable",
    severity: Severity::Error,
    applies: |needs| needs.boss,
    summary: "Players cannot walk from the spawn to the boss room.",
    explanation: "\
The map cannot be won. Players fit through a one-tile gap but never through a diagonal one, so look for
rooms that meet only at a corner.

The problem points at the gap where it is thinnest: the fewest solid tiles that part the players from the
boss. The editor offers to connect the rooms with a door or a corridor.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let (map, layout) = (subject.map, subject.layout);
    let Some((room, _)) = layout.boss().filter(|&(room, _)| !layout.is_reachable(room)) else {
        return Vec::new();
    };
    let (gap, fix) = (gap::thinnest(map, layout, room), gap::connect(subject, room));
    let Some(&first) = gap.first() else { return Vec::new() };
    let (room, thickness) = (room_title(subject.layout, room), counted(gap.len(), "tile"));
    let first = subject.place(first);
    let message = format!("players cannot reach {room}; the gap is thinnest at {first}, {thickness} thick");
    let finding = Finding::new(message).at(gap).label("the way is blocked here");
    vec![finding.help("join the rooms with a door or a corridor").fix(fix)]
}
