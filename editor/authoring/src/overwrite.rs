//! Writing a map over an existing file that it did not come from, as `convert` does, without losing what
//! only that file holds.

use std::collections::HashSet;

use formats::{ArtLayer, Map, Transform};
use level::align::{likeness, shift_between};
use level::layout::Layout;

/// The share of their drawn tiles that two maps have in common if one is an edit of the other.
const SAME_MAP: f32 = 0.5;

/// Whether `new` is a version of `old`, rather than another map that takes its file's name.
pub fn is_version_of(new: &Map, old: &Map) -> bool {
    likeness(old, new, shift_between(old, new)) >= SAME_MAP
}

/// Gives `new`, which has no details of its own, those of `old` that still apply: the map's, its objects, its
/// notes and its art, and those of each room that still has some of its floor.
pub fn inherit_details(new: &mut Map, old: &Map) {
    let shift = shift_between(old, new);
    let (old_layout, new_layout) = (Layout::of(old), Layout::of(new));
    let mut details = old.details().clone();
    let shifted = details.clone().transformed(Transform::shift(shift));
    details.objects.clear();
    details.notes.clear();
    let placed: Vec<_> = details.placed().collect();
    let mut of_rooms = details.take_placed(|_, _| true);
    for (id, at) in placed {
        let floor = old_layout.room_at(at).into_iter().flat_map(|room| old_layout.tiles_of(room));
        let mut places = [at].into_iter().chain(floor).map(|pos| pos + shift);
        if let Some(place) = places.find(|&pos| new_layout.room_at(pos).is_some()) {
            let thing = of_rooms.take_placed(|other, _| other == id);
            details.add_placed(thing.transformed(Transform::shift(place - at)));
        }
    }
    (details.objects, details.notes) = (shifted.objects, shifted.notes);
    *new.details_mut() = details;
    let frame = new.bounds().shifted(-shift);
    let layers = old.layers().iter().take(ArtLayer::most_on(frame));
    *new.layers_mut() = layers.map(|layer| layer.with_cells(layer.cells.reframed(frame))).collect();
}

/// The details and the art of `old` that `new` has nowhere, in words.
pub fn dropped_details(old_map: &Map, new_map: &Map) -> Vec<String> {
    let (old, new) = (old_map.details(), new_map.details());
    let mut dropped = old.clone();
    dropped.name.take_if(|_| old.name == new.name);
    dropped.mode.take_if(|_| old.mode == new.mode);
    dropped.kit.take_if(|_| old.kit == new.kit);
    dropped.boss.take_if(|_| old.boss == new.boss);
    dropped.seed.take_if(|_| old.seed == new.seed);
    dropped.objects.retain(|id, _| !new.objects.contains_key(id));
    dropped.notes.retain(|id, _| !new.notes.contains_key(id));
    for (name, _) in new.rules.iter().filter(|&(name, value)| old.rules.get(name) == Some(value)) {
        dropped.rules.remove(name);
    }
    let names: HashSet<_> = new.rooms.values().map(|room| &room.name).collect();
    let encounters: HashSet<_> = new.rooms.values().map(|room| room.encounter).collect();
    let themes: HashSet<_> = new.rooms.values().map(|room| &room.theme).collect();
    let has_pins = new.rooms.values().any(|room| room.pinned);
    let has_targets = new.rooms.values().any(|room| room.target.is_some());
    for room in dropped.rooms.values_mut() {
        room.target.take_if(|_| has_targets);
        room.pinned &= !has_pins;
        if names.contains(&room.name) {
            room.name = None;
        }
        if themes.contains(&room.theme) {
            room.theme = None;
        }
        room.encounter.take_if(|encounter| encounters.contains(&Some(*encounter)));
    }
    let mut lost = old_map.clone();
    *lost.details_mut() = dropped;
    lost.layers_mut().retain(|layer| new_map.layers().iter().all(|kept| kept.name != layer.name));
    lost.contents()
}
