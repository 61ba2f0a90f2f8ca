//! Names for steps of the history that say what they were done to.

use formats::{Details, RoomDetails};

use super::area::Area;
use super::objects::changes::Ids;
use crate::diff::wording::rule_names;
use crate::naming::{noun, shortened};
use crate::words::counted;

/// "Move red key", "Delete 3 crates", "Flip 5 objects".
pub(super) fn of_objects(verb: &str, details: &Details, ids: &Ids) -> String {
    let mut nouns = ids.iter().filter_map(|id| details.objects.get(id)).map(noun);
    match nouns.next() {
        None => verb.to_owned(),
        Some(only) if ids.len() == 1 => format!("{verb} {only}"),
        Some(first) if nouns.all(|other| other == first) => format!("{verb} {}", counted(ids.len(), &first)),
        Some(_) => format!("{verb} {}", counted(ids.len(), "object")),
    }
}

/// "Move Nave", "Move Nave and 2 more", "Cut 40 tiles". `details` are those that go with the tiles.
pub(super) fn of_tiles(verb: &str, details: &Details, area: &Area) -> String {
    let mut names = details.rooms.values().filter_map(|room| room.name.as_deref());
    match (names.next().map(shortened), names.count()) {
        (None, _) => format!("{verb} {}", counted(area.count(), "tile")),
        (Some(name), 0) => format!("{verb} {name}"),
        (Some(name), more) => format!("{verb} {name} and {more} more"),
    }
}

/// For what a form has changed, which is one thing at a time.
pub(super) fn of_details(old: &Details, new: &Details) -> String {
    let of_map = [
        (old.name != new.name, "Name the map"),
        (old.mode != new.mode, "Choose the mode"),
        (old.boss != new.boss, "Choose the boss"),
        (old.seed != new.seed, "Set the seed"),
    ];
    let of_map = || of_map.into_iter().find_map(|(differs, name)| differs.then(|| name.to_owned()));
    let number =
        || rule_names([old, new]).into_iter().find(|name| old.rules.get(name) != new.rules.get(name));
    of_fields(old, new)
        .or_else(|| of_room(old, new))
        .or_else(|| Some(format!("Set {}", shortened(number()?))))
        .or_else(of_map)
        .unwrap_or_else(|| "Map details".to_owned())
}

fn of_fields(old: &Details, new: &Details) -> Option<String> {
    let changed = old.objects.iter().filter(|&(id, object)| new.objects.get(id) != Some(object));
    let ids: Ids = changed.map(|(id, _)| id.clone()).collect();
    let (was, is) = (&old.objects.get(ids.first()?)?.fields, &new.objects.get(ids.first()?)?.fields);
    let field = was.keys().chain(is.keys()).find(|&name| was.get(name) != is.get(name))?;
    Some(of_objects(&format!("Set {} of", shortened(field).replace('_', " ")), old, &ids))
}

fn of_room(old: &Details, new: &Details) -> Option<String> {
    let anchors = old.rooms.keys().chain(new.rooms.keys());
    let mut changed = anchors.filter(|at| old.rooms.get(at) != new.rooms.get(at));
    let at = changed.next()?;
    let [was, is]: [RoomDetails; 2] =
        [old, new].map(|details| details.rooms.get(at).cloned().unwrap_or_default());
    let room = was.name.as_deref().map_or("a room".to_owned(), shortened);
    Some(match (&was.name, is.name.as_deref().map(shortened)) {
        (None, Some(name)) => format!("Name {name}"),
        (Some(_), None) => format!("Remove the name {room}"),
        (_, Some(name)) if was.name != is.name => format!("Rename {room} to {name}"),
        _ if was.encounter != is.encounter => format!("Set the enemies of {room}"),
        _ if was.theme != is.theme => format!("Set the theme of {room}"),
        _ if was.target != is.target && changed.any(|other| other != at) => "Set targets".to_owned(),
        _ if was.target != is.target => format!("Set the target of {room}"),
        _ => format!("{} {room}", if is.pinned { "Pin" } else { "Unpin" }),
    })
}
