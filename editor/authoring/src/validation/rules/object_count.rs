//! Too few or too many of a kind of object, by the kit's own rules.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use formats::Pos;
use level::layout::RoomId;
use level::things::Kind;

use crate::validation::problem::Finding;
use crate::validation::rule::{Rule, Severity};
use crate::validation::subject::Subject;
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    name: "object-count",
    severity: Severity::Error,
    applies: |needs| needs.chambers,
    summary: "A map or a room has fewer or more of a kind of object than its kit allows.",
    explanation: "\
A kind in the kit may say how many of it there must be, with `per_map` and `per_room`. Only objects of that very
kind are counted, not those that behave as it. An object on a wall counts for the room beside it.",
};

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let is_counted = |kind: &&Kind| kind.per_map.is_some() || kind.per_room.is_some();
    let mut places: BTreeMap<&str, BTreeMap<Option<RoomId>, Vec<Pos>>> = BTreeMap::new();
    for (_, thing) in subject.things() {
        if let Some(kind) = thing.kind.as_deref().filter(is_counted) {
            places.entry(&kind.name).or_default().entry(thing.room).or_default().push(thing.at);
        }
    }
    let nowhere = BTreeMap::new();
    let faults = subject.level.kit.kinds().iter().filter(is_counted).flat_map(|kind| {
        let by_room = places.get(kind.name.as_str()).unwrap_or(&nowhere);
        let on_map =
            kind.per_map.iter().map(|allowed| (None, allowed, by_room.values().flatten().copied().collect()));
        let in_rooms = kind.per_room.iter().flat_map(move |(allowed, room_kinds)| {
            let rooms = subject.rooms(|_, room| room_kinds.contains(&room.kind()));
            rooms
                .map(move |room| (Some(room), allowed, by_room.get(&Some(room)).cloned().unwrap_or_default()))
        });
        on_map
            .chain(in_rooms)
            .map(move |(room, allowed, found): (_, _, Vec<Pos>)| (kind, room, allowed, found))
    });
    let faults = faults.filter(|(_, _, allowed, found)| !allowed.contains(&(found.len() as u32)));
    Finding::each(faults, |(kind, room, allowed, found)| describe(kind, room, allowed, &found, subject))
}

fn describe(
    kind: &Kind,
    room: Option<RoomId>,
    allowed: &RangeInclusive<u32>,
    found: &[Pos],
    subject: &Subject,
) -> Finding {
    let (least, most) = (*allowed.start(), *allowed.end());
    let wanted = match (least, most) {
        _ if least == most => format!("exactly {least}"),
        (_, u32::MAX) => format!("at least {least}"),
        (0, _) => format!("at most {most}"),
        _ => format!("{least} to {most}"),
    };
    let has = if found.is_empty() { format!("no {}", kind.name) } else { counted(found.len(), &kind.name) };
    let predicate = format!("has {has}, and the kit asks for {wanted}");
    let finding = match room {
        Some(room) => subject.about(room, &predicate),
        None => Finding::new(format!("the map {predicate}")),
    };
    match (found.len() as u32).checked_sub(least) {
        None => finding.help(format!("place {} more", least - found.len() as u32)),
        Some(_) => finding
            .help(format!("remove {}", found.len() as u32 - most))
            .at(found.iter().copied().filter(|&at| subject.map.bounds().contains(at))),
    }
}
