//! The object that the next click will place.

use std::collections::HashSet;

use formats::{Details, Object, Pos, Value};

use super::presets::{Pair, Preset};

/// New pairs of a lock and a key take the first of these names that is free.
const KEY_NAMES: [&str; 11] =
    ["red", "blue", "green", "gold", "silver", "purple", "orange", "pink", "cyan", "brown", "white"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hand {
    /// With none, a click only selects.
    preset: Option<Preset>,
    /// The id of the first of a pair, while its partner is still to be placed.
    waiting: Option<String>,
}

impl Hand {
    pub fn holding(preset: Preset) -> Hand {
        Hand { preset: Some(preset), waiting: None }
    }

    pub fn preset(&self) -> Option<&Preset> {
        self.preset.as_ref()
    }

    /// The first of a pair, with its id. It may have been undone, or be on another map.
    pub fn first_of_pair<'a>(&'a self, details: &'a Details) -> Option<(&'a str, &'a Object)> {
        let id = self.waiting.as_deref()?;
        Some((id, details.objects.get(id)?))
    }

    /// What a click would place on a map with these details. Its place means nothing.
    pub fn next(&self, details: &Details) -> Option<Object> {
        let Preset { object, pair, .. } = self.preset.as_ref()?;
        let new = |kind| Object::new(kind, Pos::ZERO);
        Some(match (pair, self.first_of_pair(details)) {
            (Some(Pair::LockAndKey), None) => new("lock").with("name", unused_key_name(details).as_str()),
            (Some(Pair::LockAndKey), Some((_, lock))) => {
                lock.field("name").map_or(new("key"), |name| new("key").with("name", name.clone()))
            }
            (Some(Pair::GateAndLever), Some((gate, _))) => {
                new("lever").with("targets", Value::List(vec![gate.into()]))
            }
            (Some(Pair::Teleporters), Some((other, _))) => new("teleporter").with("to", other),
            _ => copy_of(object),
        })
    }

    /// Adds what it held, and gives its id.
    pub(super) fn put_down(&self, object: Object, details: &mut Details) -> String {
        let id = details.add_object(object);
        let is_second_teleporter = self.preset.as_ref().is_some_and(|it| it.pair == Some(Pair::Teleporters));
        if let Some(first) = self.waiting.as_ref().filter(|_| is_second_teleporter)
            && let Some(first) = details.objects.get_mut(first)
        {
            first.fields.insert("to".to_owned(), id.as_str().into());
        }
        id
    }

    /// Moves on to the other half of a pair, after `id` was placed on a map that had these details.
    pub(crate) fn move_on(&mut self, id: String, before: &Details) {
        let is_pair = self.preset.as_ref().is_some_and(Preset::is_pair);
        self.waiting = (is_pair && self.first_of_pair(before).is_none()).then_some(id);
    }
}

/// With an identity of its own.
pub(crate) fn copy_of(object: &Object) -> Object {
    let mut copy = Object::new(object.kind.clone(), object.at);
    copy.fields.clone_from(&object.fields);
    copy
}

fn unused_key_name(details: &Details) -> String {
    let names = details.objects.values().filter_map(|object| object.field("name")?.as_text());
    let used: HashSet<_> = names.map(|name| name.trim().to_lowercase()).collect();
    let numbered = (2..).flat_map(|round| KEY_NAMES.map(|name| format!("{name} {round}")));
    KEY_NAMES
        .map(str::to_owned)
        .into_iter()
        .chain(numbered)
        .find(|name| !used.contains(name))
        .unwrap_or_default()
}
