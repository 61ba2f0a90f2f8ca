//! Merging a map's name, mode, kit, seed and rules, and its rooms' names, encounters, themes, targets and pins.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Details, Map, Pos, RoomDetails};
use level::layout::{Layout, RoomId};

use super::arbiter::Arbiter;
use super::versions::Versions;
use crate::diff::wording::{encounter_in_words, rule_names};

/// What an entry of `rooms` belongs to in the merged map. The sides may store it under different tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    /// The room, and which of its entries: joining two rooms leaves it with both.
    Room(RoomId, usize),
    Nothing(Pos),
}

/// The versions' details as one, apart from their objects. They and the merged `tiles` are all in the same frame.
pub(super) fn merged(versions: &Versions<Map>, tiles: &Map, arbiter: &mut Arbiter) -> Details {
    let mut merged = Details::default();
    let details = versions.map(Map::details);
    let quoted = |text: String| format!("{text:?}");
    merged.name = arbiter.choose("the map's name", None, details.map(|details| details.name.clone()), quoted);
    merged.mode = arbiter.choose("the mode", None, details.map(|details| details.mode.clone()), quoted);
    merged.kit = arbiter.choose("the kit", None, details.map(|details| details.kit.clone()), quoted);
    merged.boss =
        arbiter.choose("the choice of boss", None, details.map(|details| details.boss.clone()), quoted);
    merged.seed =
        arbiter.choose("the seed", None, details.map(|details| details.seed), |seed| seed.to_string());
    for name in rule_names(details.iter().copied()) {
        let values = details.map(|details| details.rules.get(name));
        if let Some(value) =
            arbiter.choose(&format!("the rule {name}"), None, values, |value| value.to_string())
        {
            merged.rules.set(name, value);
        }
    }
    if details.iter().all(|details| details.rooms.is_empty()) {
        return merged;
    }
    let layout = Layout::of(tiles);
    let entries = versions.map(|map| entries_by_owner(map, &layout));
    let owners: BTreeSet<Owner> = entries.iter().flat_map(|entries| entries.keys().copied()).collect();
    for owner in owners {
        let sides = entries.map(|entries| entries.get(&owner).copied());
        let anchors = sides.map(|entry| entry.map(|(anchor, _)| anchor));
        let anchor = anchors.merged(arbiter.winner).0.or(anchors.ours).or(anchors.theirs).unwrap_or_default();
        let area = if let Owner::Room(id, _) = owner { Some(layout.room(id).bounds()) } else { None };
        let names = sides.map(|&entry| entry?.1.name.clone());
        let encounters = sides.map(|&entry| entry?.1.encounter);
        let mut room = RoomDetails::default();
        room.name = arbiter.choose(&format!("the name of the room at {anchor}"), area, names, quoted);
        room.encounter = arbiter.choose(
            &format!("the encounter of the room at {anchor}"),
            area,
            encounters,
            encounter_in_words,
        );
        let themes = sides.map(|&entry| entry?.1.theme.clone());
        room.theme = arbiter.choose(&format!("the theme of the room at {anchor}"), area, themes, quoted);
        let targets = sides.map(|&entry| entry?.1.target);
        room.target =
            arbiter.choose(&format!("the target of the room at {anchor}"), area, targets, |target| {
                target.to_string()
            });
        let pins = sides.map(|&entry| entry?.1.pinned.then_some("a pin"));
        room.pinned =
            arbiter.choose(&format!("the pin of the room at {anchor}"), area, pins, str::to_owned).is_some();
        if room != RoomDetails::default() {
            merged.rooms.insert(anchor, room);
        }
    }
    merged
}

/// A version's entries, each under a tile that is still its room's floor in the merged map.
fn entries_by_owner<'a>(map: &'a Map, merged: &Layout) -> BTreeMap<Owner, (Pos, &'a RoomDetails)> {
    let own = std::cell::LazyCell::new(|| Layout::of(map));
    let mut counts = BTreeMap::new();
    let owner = |(&anchor, details): (&Pos, &'a RoomDetails)| {
        let in_merged_room = |pos| Some((pos, merged.room_at(pos)?));
        match in_merged_room(anchor).or_else(|| own.tiles_of(own.room_at(anchor)?).find_map(in_merged_room)) {
            Some((anchor, id)) => (
                Owner::Room(id, *counts.entry(id).and_modify(|count| *count += 1).or_default()),
                (anchor, details),
            ),
            None => (Owner::Nothing(anchor), (anchor, details)),
        }
    };
    map.details().rooms.iter().map(owner).collect()
}
