//! A room's name or encounter that belongs to no room.

use formats::{Map, Patch, Pos};
use level::layout::Layout;

use crate::validation::problem::{Finding, Fix};
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::{Subject, room_title};

pub(super) const RULE: Rule = Rule {
    name: "stray-room-details",
    severity: Severity::Warning,
    applies: |_| true,
    summary: "A room's name or encounter is not used.",
    explanation: "\
A RON map stores a room's name and encounter under one of the room's floor tiles, its `at`. If that tile
is no longer in a room, or the room already has an entry, the game ignores them. Move `at` onto the floor
of the room that was meant, or let the editor remove the entry.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let Subject { map, layout, .. } = subject;
    Finding::each(map.details().rooms.keys().copied().filter(|&anchor| is_stray(layout, anchor)), |anchor| {
        let place = subject.place(anchor);
        let message = match layout.room_at(anchor) {
            Some(id) => {
                format!("the room details at {place} are a second entry for {}", room_title(layout, id))
            }
            None => format!("the room details at {place} lie in no room"),
        };
        let remove = move |map: &Map, layout: &Layout| {
            let mut tidied = map.clone();
            tidied.details_mut().rooms.remove(&anchor);
            is_stray(layout, anchor).then(|| Patch::between(map, &tidied, Pos::ZERO))
        };
        Finding::new(message)
            .at(map.bounds().contains(anchor).then_some(anchor))
            .help("move their `at` onto the floor of the room that was meant, or remove them")
            .fix(Fix::offered("Remove them", remove))
    })
}

fn is_stray(layout: &Layout, anchor: Pos) -> bool {
    layout.room_at(anchor).and_then(|id| layout.details(id)).is_none_or(|(used, _)| used != anchor)
}
