//! A placed enemy that no weapon can get at.

use formats::{Pos, Rect};
use level::grid::{line_is_clear, middle_of};
use level::things::{Behaviour, Thing};

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;

pub(super) const RULE: Rule = Rule {
    name: "enemy-out-of-reach",
    severity: Severity::Warning,
    applies: |needs| needs.chambers,
    summary: "Pits keep players from a placed enemy, and no arrow reaches it.",
    explanation: "\
A room stays shut until its enemies are dead, and the proof takes every fight as won. An enemy beyond pits
must be within the bow's range of somewhere that players can stand, with nothing solid between.",
};

/// Each takes a search of the tiles round it.
const MAX_CHECKED: usize = 1000;

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let layout = subject.layout;
    let is_cut_off = |thing: &Thing| {
        matches!(thing.behaviour, Behaviour::Enemy { .. })
            && subject.level.is_ground(thing.at)
            && !layout.reachable().contains(thing.at)
            && thing.room.is_some_and(|room| layout.is_reachable(room))
    };
    let cut_off = subject.things().filter(|(_, thing)| is_cut_off(thing)).take(MAX_CHECKED);
    Finding::each(cut_off.filter(|(_, thing)| !can_be_shot(thing.at, subject)), |(enemy, _)| {
        subject
            .about_thing(enemy, "is beyond the bow's reach, so its fight may never end")
            .help("move it nearer to where players can walk, or narrow the pits")
    })
}

fn can_be_shot(enemy: Pos, subject: &Subject) -> bool {
    let (range, target) = (subject.level.rules.bow.range, middle_of(enemy));
    let around = Rect::new(enemy, 1, 1).grown(range as i32).positions();
    let mut stands = around.filter(|&tile| subject.layout.reachable().contains(tile)).map(middle_of);
    stands.any(|from| {
        from.distance(target) <= range
            && line_is_clear(from, target, |tile| subject.map.tile(tile).blocks_shots())
    })
}
