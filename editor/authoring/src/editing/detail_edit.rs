//! Changes to a map's details, as a form makes them.

use std::collections::BTreeSet;

use formats::{Details, DifficultyTarget, Encounter, PlacedId, Pos, RoomDetails, Value};
use level::layout::{Layout, RoomId};
use level::things::Kinds;

use super::objects::changes;
use crate::coordinates::{DocumentPos, Origin};

/// Finds a room's details in a later version of the map than the one that was analysed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomKey {
    id: Option<PlacedId>,
    /// Where its details go if it has none.
    floor: DocumentPos,
}

impl RoomKey {
    pub fn of(layout: &Layout, origin: Origin, room: RoomId) -> RoomKey {
        let stored = layout.details(room);
        let floor = stored.map_or_else(|| layout.central_tile(room), |(at, _)| at);
        RoomKey { id: stored.map(|(_, details)| details.id()), floor: origin.document_pos(floor) }
    }

    pub(super) fn place_in(self, details: &Details, origin: Origin) -> Pos {
        let stored = details.rooms.iter().find(|(_, room)| Some(room.id()) == self.id);
        stored.map_or(origin.pos(self.floor), |(&at, _)| at)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum DetailEdit {
    MapName(String),
    Mode(Option<String>),
    Seed(Option<u64>),
    /// A game number, by its name. With no value it goes back to its default.
    Number(String, Option<f64>),
    /// With none, the kit decides.
    Boss(Option<String>),
    /// Of the objects with these ids. With no value it goes back to its default.
    Field {
        ids: BTreeSet<String>,
        name: String,
        value: Option<Value>,
    },
    RoomName(RoomKey, String),
    /// With none, the kit's default.
    Theme(RoomKey, Option<String>),
    Pinned(RoomKey, bool),
    Target(RoomKey, Option<DifficultyTarget>),
    /// With none, the room's area decides.
    Encounter(RoomKey, Option<Box<Encounter>>),
}

impl DetailEdit {
    pub(super) fn apply(self, details: &mut Details, origin: Origin, kinds: &Kinds) {
        fn room(details: &mut Details, key: RoomKey, origin: Origin) -> &mut RoomDetails {
            let place = key.place_in(details, origin);
            details.rooms.entry(place).or_default()
        }
        match self {
            DetailEdit::MapName(name) => details.name = Some(name),
            DetailEdit::Mode(mode) => details.mode = mode,
            DetailEdit::Seed(seed) => details.seed = seed,
            DetailEdit::Number(name, value) => {
                let spellings = details.rules.iter().filter(|(other, _)| other.eq_ignore_ascii_case(&name));
                let spellings: Vec<_> = spellings.map(|(other, _)| other.to_owned()).collect();
                spellings.iter().for_each(|other| _ = details.rules.remove(other));
                value.into_iter().for_each(|value| details.rules.set(&name, value));
            }
            DetailEdit::Boss(boss) => details.boss = boss,
            DetailEdit::Field { ids, name, value } => {
                for id in ids {
                    details
                        .objects
                        .entry(id)
                        .and_modify(|object| changes::set_field(object, &name, value.clone(), kinds));
                }
            }
            DetailEdit::RoomName(key, name) => room(details, key, origin).name = Some(name),
            DetailEdit::Theme(key, theme) => room(details, key, origin).theme = theme,
            DetailEdit::Pinned(key, pinned) => room(details, key, origin).pinned = pinned,
            DetailEdit::Target(key, target) => room(details, key, origin).target = target,
            DetailEdit::Encounter(key, encounter) => {
                room(details, key, origin).encounter = encounter.map(|boxed| *boxed)
            }
        }
    }
}

/// Trims the names, and drops what is then empty.
pub(super) fn tidy(details: &mut Details) {
    let trim = |name: &mut Option<String>| {
        *name = name.take().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    };
    trim(&mut details.name);
    details.rooms.values_mut().for_each(|room| trim(&mut room.name));
    let blank = RoomDetails::default();
    details.rooms.retain(|_, room| *room != blank);
}
