//! Which objects were added, removed, moved or altered. They are matched by id.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Object, Pos, Rect, Value};
use level::Level;

use super::wording::change;
use crate::naming::{Naming, noun, shortened};
use crate::validation::MAX_LISTED;
use crate::words::counted;

#[derive(Clone, Debug, PartialEq)]
pub struct ObjectChange {
    /// `added`, `removed`, `moved` or `changed`.
    pub kind: &'static str,
    /// Several where the same happened to objects that are alike, as to a patch of spikes.
    pub ids: Vec<String>,
    pub message: String,
    /// In the new map's coordinates.
    pub area: Rect,
}

/// One version of the map.
struct Side<'a> {
    level: &'a Level,
    naming: Naming<'a>,
}

impl<'a> Side<'a> {
    fn objects(&self) -> &'a BTreeMap<String, Object> {
        &self.level.map.details().objects
    }

    fn whereabouts(&self, id: &str) -> Option<String> {
        self.naming.whereabouts(self.level.layout.things().with_id(id)?)
    }

    /// A field as a designer thinks of it: other objects by what they are, rather than by their ids.
    fn field_in_words(&self, object: &Object, name: &str) -> Option<String> {
        let value = object.fields.get(name)?;
        let linked = |item: &Value| {
            let thing = self.level.layout.things().with_id(item.as_text()?)?;
            Some(self.naming.located(thing))
        };
        let links: Option<Vec<_>> = value.items().iter().take(MAX_LISTED).map(linked).collect();
        let links = links.filter(|links| !links.is_empty() && ["to", "targets"].contains(&name));
        Some(links.map_or_else(|| shortened(&value.to_string()), |links| links.join(", ")))
    }
}

/// What happened to an object, apart from its exact place: the kind of change, its noun, and the predicate.
type Happening = (&'static str, String, String);

/// The changes from left to right, and whether there are more than these.
pub(super) fn changes(before: &Level, after: &Level, shift: Pos) -> (Vec<ObjectChange>, bool) {
    let [old, new] = [before, after].map(|level| Side { level, naming: Naming::of(level) });
    let mut groups: BTreeMap<Happening, (Vec<String>, Rect)> = BTreeMap::new();
    let removed = old.objects().keys().filter(|&id| !new.objects().contains_key(id));
    for id in new.objects().keys().chain(removed) {
        let at = new.objects().get(id).map_or_else(|| old.objects()[id].at + shift, |object| object.at);
        for happening in happenings(id, &old, &new, shift) {
            let (ids, area) = groups.entry(happening).or_default();
            ids.push(id.clone());
            *area = area.union(Rect::new(at, 1, 1));
        }
    }
    let describe = |((kind, noun, predicate), (ids, area)): (Happening, (Vec<String>, Rect))| {
        let message = match ids.len() {
            1 => format!("the {noun} {predicate} {}", after.map.place(area.min)),
            count => format!("{} {}", counted(count, &noun), predicate.replacen("was ", "were ", 1)),
        };
        ObjectChange { kind, ids, message, area }
    };
    let mut changes: Vec<_> = groups.into_iter().map(describe).collect();
    changes.sort_by_key(|change| change.area.min);
    let has_more = changes.len() > MAX_LISTED;
    changes.truncate(MAX_LISTED);
    (changes, has_more)
}

fn happenings(id: &str, old: &Side, new: &Side, shift: Pos) -> Vec<Happening> {
    let place =
        |word: &str, side: &Side| side.whereabouts(id).map_or(String::new(), |it| format!(" {word} {it}"));
    let (before, after) = match (old.objects().get(id), new.objects().get(id)) {
        (Some(before), Some(after)) => (before, after),
        (Some(gone), None) => {
            return vec![("removed", noun(gone), format!("was removed{}", place("from", old)))];
        }
        (None, added) => {
            return Vec::from_iter(
                added.map(|it| ("added", noun(it), format!("was added{}", place("to", new)))),
            );
        }
    };
    let mut happenings = Vec::new();
    if before.at + shift != after.at {
        let predicate = match old.whereabouts(id) == new.whereabouts(id) {
            true => format!("moved{}", place("within", new)),
            false => format!("moved{}{}", place("from", old), place("to", new)),
        };
        happenings.push(("moved", noun(after), predicate));
    }
    if (&before.kind, &before.fields) != (&after.kind, &after.fields) {
        let names: BTreeSet<_> = before.fields.keys().chain(after.fields.keys()).collect();
        let of_fields = names.into_iter().filter(|&name| before.fields.get(name) != after.fields.get(name));
        let of_fields = of_fields.map(|name| {
            let [from, to] = [(old, before), (new, after)].map(|(side, it)| side.field_in_words(it, name));
            change(&shortened(name), from, to).unwrap_or_else(|| shortened(name))
        });
        let of_kind = change("kind", Some(shortened(&before.kind)), Some(shortened(&after.kind)));
        let differences: Vec<_> = of_kind.into_iter().chain(of_fields).collect();
        let predicate =
            format!("changed: {}{}", differences.join("; "), place(", in", new).trim_start_matches(' '));
        happenings.push(("changed", noun(before), predicate));
    }
    happenings
}
