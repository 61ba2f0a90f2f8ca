//! Which rooms were added, removed, split, joined or altered. Rooms are matched by the floor that they
//! share, because their numbers change.

use std::collections::BTreeSet;

use formats::{Pos, Rect};
use level::Level;
use level::layout::{Layout, RoomId};

use super::wording::{change, encounter_in_words};
use crate::validation::{MAX_LISTED, landmark, room_title};
use crate::words::counted;

/// Of the rooms that one was split into or joined from.
const MAX_NAMED: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct RoomChange {
    /// `added`, `removed`, `split`, `joined` or `changed`.
    pub kind: &'static str,
    pub message: String,
    /// The room's bounds, in the new map's coordinates.
    pub area: Rect,
}

/// The changes from left to right, and whether there are more than these.
pub(super) fn changes(before: &Layout, level: &Level, shift: Pos) -> (Vec<RoomChange>, bool) {
    let after = &level.layout;
    let describe = |layout: &Layout, id: RoomId, shift: Pos, kind: &'static str, what: &str| {
        let place = level.map.place(landmark(layout, id) + shift);
        let message = format!("{} at {place}: {what}", room_title(layout, id));
        RoomChange { kind, message, area: layout.room(id).bounds().shifted(shift) }
    };
    let (old_rooms, new_rooms) = (altered(before, after, shift), altered(after, before, -shift));
    let has_more = old_rooms.len().max(new_rooms.len()) > MAX_LISTED;
    let mut changes = Vec::new();
    for old in old_rooms.into_iter().take(MAX_LISTED) {
        let (kind, what) = match overlapping(before, old, after, shift).as_slice() {
            [] => ("removed", contents(before, old)),
            &[new] if overlapping(after, new, before, -shift) == [old] => {
                changes.push(describe(
                    after,
                    new,
                    Pos::ZERO,
                    "changed",
                    &differences(before, old, after, new),
                ));
                continue;
            }
            [_] => continue,
            parts => ("split", format!("now {}", titles(after, parts))),
        };
        changes.push(describe(before, old, shift, kind, &what));
    }
    for new in new_rooms.into_iter().take(MAX_LISTED) {
        let (kind, what) = match overlapping(after, new, before, -shift).as_slice() {
            [] => ("added", contents(after, new)),
            [_] => continue,
            parts => ("joined", format!("was {}; now {}", titles(before, parts), contents(after, new))),
        };
        changes.push(describe(after, new, Pos::ZERO, kind, &what));
    }
    changes.sort_by_key(|change| change.area.min);
    (changes, has_more)
}

/// The rooms of `layout` that have no twin in `other`: one more than can be listed.
fn altered(layout: &Layout, other: &Layout, shift: Pos) -> Vec<RoomId> {
    let altered = layout.rooms().filter(|&(id, room)| {
        !other.room_at(room.first_tile() + shift).is_some_and(|twin| {
            let details = |layout: &'_ Layout, id| {
                (layout.room(id).kind(), layout.room(id).area(), layout.encounter(id))
            };
            details(layout, id) == details(other, twin)
                && layout.name(id) == other.name(twin)
                && layout.theme(id) == other.theme(twin)
                && layout.target(id) == other.target(twin)
                && layout.is_pinned(id) == other.is_pinned(twin)
                && room.bounds().shifted(shift) == other.room(twin).bounds()
        })
    });
    altered.map(|(id, _)| id).take(MAX_LISTED + 1).collect()
}

/// The rooms of `other` that share floor with a room: one more than can be named.
fn overlapping(layout: &Layout, id: RoomId, other: &Layout, shift: Pos) -> Vec<RoomId> {
    let mut rooms = BTreeSet::new();
    for (_, room) in layout.strips_of(id).flat_map(|strip| other.floor_strips(strip.shifted(shift))) {
        if rooms.insert(room) && rooms.len() > MAX_NAMED {
            break;
        }
    }
    rooms.into_iter().collect()
}

fn titles(layout: &Layout, rooms: &[RoomId]) -> String {
    let mut titles: Vec<_> = rooms.iter().take(MAX_NAMED).map(|&id| room_title(layout, id)).collect();
    let last = if rooms.len() > MAX_NAMED { "more".to_owned() } else { titles.pop().unwrap_or_default() };
    format!("{} and {last}", titles.join(", "))
}

fn contents(layout: &Layout, id: RoomId) -> String {
    let tiles = counted(layout.room(id).area() as usize, "tile");
    match layout.enemies(id) {
        0 => tiles,
        enemies => format!("{tiles}, {}", counted(enemies as usize, "enemy")),
    }
}

fn differences(before: &Layout, old: RoomId, after: &Layout, new: RoomId) -> String {
    let facts = |layout: &Layout, id| {
        [
            ("kind", Some(layout.room(id).kind().name().to_owned())),
            ("name", layout.name(id).map(|name| format!("{name:?}"))),
            ("theme", layout.theme(id).map(|theme| format!("{theme:?}"))),
            ("pinned", Some(if layout.is_pinned(id) { "yes" } else { "no" }.to_owned())),
            ("target", layout.target(id).map(|target| target.to_string())),
            ("area", Some(layout.room(id).area().to_string())),
            ("enemies", Some(layout.enemies(id).to_string())),
            ("encounter", layout.encounter(id).map(encounter_in_words)),
        ]
    };
    let pairs = facts(before, old).into_iter().zip(facts(after, new));
    let changed: Vec<_> = pairs.filter_map(|((what, from), (_, to))| change(what, from, to)).collect();
    if changed.is_empty() { "moved or reshaped".to_owned() } else { changed.join("; ") }
}
