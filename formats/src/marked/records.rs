//! A map's details as records that all have one shape, a box and named values, and back again.

use serde::{Deserialize, Serialize};

use crate::details::{Details, RoomDetails};
use crate::difficulty_target::DifficultyTarget;
use crate::encounter::EnemyKind;
use crate::error::Error;
use crate::export::{FieldFacts, Holds, KindFacts, Survey};
use crate::geometry::{Pos, Rect};
use crate::note::Note;
use crate::object::{Object, Value};
use crate::overrides::RuleOverrides;
use crate::scene::Fields;

const RULE_PREFIX: &str = "rules.";
const ENEMIES_PREFIX: &str = "enemies.";
/// Of a room or a door. They follow from the tiles.
pub(super) const DERIVED: [&str; 4] = ["number", "kind", "neighbours", "rooms"];

/// In the order of their layers, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Map,
    Room,
    Door,
    Note,
    #[default]
    Object,
}

impl Role {
    pub(super) const PLACED: [Role; 4] = [Role::Room, Role::Door, Role::Note, Role::Object];

    pub(super) fn is_object(&self) -> bool {
        *self == Role::Object
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Role::Map => "map",
            Role::Room => "room",
            Role::Door => "door",
            Role::Note => "note",
            Role::Object => "object",
        }
    }

    pub(super) fn layer(self) -> String {
        format!("{}s", self.noun())
    }

    /// Of its boxes in the other editor.
    pub(super) fn color(self) -> &'static str {
        match self {
            Role::Map | Role::Room => "#5aa9e6",
            Role::Door => "#e6794a",
            Role::Note => "#c792ea",
            Role::Object => "#ffd23f",
        }
    }

    pub(super) fn has_id(self) -> bool {
        matches!(self, Role::Object | Role::Note)
    }

    /// What its links lead to.
    pub(super) fn linked(self) -> Role {
        if self.is_object() { Role::Object } else { Role::Room }
    }

    /// The fields that every one of them may have. An object's come from its kind.
    pub(super) fn fields(self) -> KindFacts {
        use Holds::*;
        let fields: &[(&str, Holds)] = match self {
            Role::Map => &[("name", Text), ("mode", Text), ("kit", Text), ("boss", Text), ("seed", Text)],
            Role::Room => &[
                ("name", Text),
                ("theme", Text),
                ("pinned", Boolean),
                ("target", Number),
                ("has_encounter", Boolean),
                ("neighbours", Links),
            ],
            Role::Door => &[("rooms", Links)],
            Role::Note => &[("text", Text), ("author", Text), ("done", Boolean)],
            Role::Object => &[],
        };
        let species = EnemyKind::ALL.iter().filter(|_| self == Role::Room);
        let enemies = species.map(|kind| (format!("{ENEMIES_PREFIX}{}", kind.species()), Integer));
        let all = fields.iter().map(|&(name, holds)| (name.to_owned(), holds)).chain(enemies);
        let facts = |holds| FieldFacts { holds, default: (holds == Boolean).then_some(false.into()) };
        all.map(|(name, holds)| (name, facts(holds))).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) role: Role,
    /// Empty unless it is an object.
    pub(super) kind: String,
    /// Its id or its number, by which links name it.
    pub(super) key: String,
    pub(super) area: Rect,
    pub(super) fields: Fields,
}

impl Record {
    fn new(role: Role, key: impl ToString, area: Rect) -> Record {
        Record { role, kind: String::new(), key: key.to_string(), area, fields: Fields::new() }
    }

    fn set(&mut self, name: &str, value: Option<impl Into<Value>>) {
        self.fields.extend(value.map(|value| (name.to_owned(), value.into())));
    }

    /// The tile that it stands on, however large it has been made.
    fn middle(&self) -> Pos {
        self.area.min + Pos::new(self.area.width() / 2, self.area.height() / 2)
    }

    fn take_text(&mut self, name: &str) -> Option<String> {
        self.fields.remove(name).map(|value| value.as_text().map_or_else(|| value.to_string(), str::to_owned))
    }

    fn take_flag(&mut self, name: &str) -> Result<bool, Error> {
        match self.fields.remove(name) {
            None => Ok(false),
            Some(Value::Bool(flag)) => Ok(flag),
            Some(other) => Err(self.fault(name, &other, "true or false")),
        }
    }

    fn take_parsed<T: std::str::FromStr>(&mut self, name: &str, expected: &str) -> Result<Option<T>, Error> {
        let Some(text) = self.take_text(name) else { return Ok(None) };
        text.trim().parse().map(Some).map_err(|_| self.fault(name, &text.as_str().into(), expected))
    }

    fn fault(&self, name: &str, value: &Value, expected: &str) -> Error {
        let place = if self.role == Role::Map { String::new() } else { format!(" at {}", self.area.min) };
        Error::damaged(format!(
            "`{name}` of the {}{place} is {value}, and must be {expected}",
            self.role.noun()
        ))
    }

    fn names_after(&self, prefix: &str) -> Vec<String> {
        self.fields.keys().filter(|name| name.starts_with(prefix)).cloned().collect()
    }
}

fn one_tile(at: Pos) -> Rect {
    Rect::new(at, 1, 1)
}

fn links(rooms: &[u32]) -> Option<Value> {
    let numbers = rooms.iter().map(|number| Value::Text(number.to_string()));
    (!rooms.is_empty()).then(|| Value::List(numbers.collect()))
}

pub(super) fn of_map(details: &Details) -> Record {
    let mut map = Record::new(Role::Map, "", Rect::default());
    let Details { name, mode, kit, boss, seed, rules, rooms: _, objects: _, notes: _ } = details;
    // Neither editor has a type for a number as long as a seed.
    let seed = seed.map(|seed| seed.to_string());
    for (field, text) in [("name", name), ("mode", mode), ("kit", kit), ("boss", boss), ("seed", &seed)] {
        map.set(field, text.as_deref());
    }
    rules.iter().for_each(|(name, value)| map.set(&format!("{RULE_PREFIX}{name}"), Some(value)));
    map
}

pub(super) fn of_outlines(details: &Details, survey: &Survey) -> Vec<Record> {
    let mut records = Vec::new();
    for entry in survey.room_entries(details) {
        let mut record = Record::new(Role::Room, entry.anchor, one_tile(entry.anchor));
        if let Some((number, room)) = entry.room {
            record = Record::new(Role::Room, number, room.bounds);
            record.set("number", Some(f64::from(number)));
            record.set("kind", Some(room.kind));
            record.set("neighbours", links(&room.neighbours));
        }
        // From its corner, so that it stays true when the map is resized in the other editor.
        let anchor = entry.anchor - record.area.min;
        record.set("anchor_x", Some(f64::from(anchor.x)));
        record.set("anchor_y", Some(f64::from(anchor.y)));
        record.set("listed", entry.is_blank().then_some(true));
        entry.details.into_iter().for_each(|room| set_room_details(&mut record, room));
        records.push(record);
    }
    for (number, door) in (1..).zip(&survey.doors) {
        let mut record = Record::new(Role::Door, number, door.bounds);
        record.set("number", Some(f64::from(number)));
        record.set("rooms", links(&door.rooms));
        records.push(record);
    }
    records
}

fn set_room_details(record: &mut Record, room: &RoomDetails) {
    // With no `..`, so that a new detail is not forgotten here, in `take_room` or in our JSON.
    let RoomDetails { id: _, name, encounter, theme, pinned, target } = room;
    record.set("name", name.as_deref());
    record.set("theme", theme.as_deref());
    record.set("pinned", pinned.then_some(true));
    record.set("target", target.map(DifficultyTarget::health_bars));
    record.set("has_encounter", encounter.map(|_| true));
    for (species, count) in encounter.iter().flat_map(|encounter| encounter.iter()) {
        record.set(&format!("{ENEMIES_PREFIX}{species}"), Some(f64::from(count)));
    }
}

pub(super) fn of_things(details: &Details) -> impl Iterator<Item = Record> {
    let notes = details.notes.iter().map(|(id, note)| {
        let mut record = Record::new(Role::Note, id, one_tile(note.at));
        record.set("text", Some(note.text.as_str()));
        record.set("author", note.author.as_deref());
        record.set("done", note.is_done.then_some(true));
        record
    });
    notes.chain(details.objects.iter().map(|(id, object)| Record {
        kind: object.kind.clone(),
        fields: object.fields.clone(),
        ..Record::new(Role::Object, id, one_tile(object.at))
    }))
}

/// Gives the fields that a map has no place for.
pub(super) fn add_to(details: &mut Details, mut record: Record) -> Result<Fields, Error> {
    match record.role {
        Role::Map => take_settings(details, &mut record)?,
        Role::Room => take_room(details, &mut record)?,
        Role::Door => {}
        Role::Note => {
            let plain = Note::new(record.take_text("text").unwrap_or_default(), record.middle());
            let note =
                Note { author: record.take_text("author"), is_done: record.take_flag("done")?, ..plain };
            details.admit_note(record.key, note)?;
        }
        Role::Object => {
            let plain = Object::new(&record.kind, record.middle());
            details
                .admit_object(record.key, Object { fields: std::mem::take(&mut record.fields), ..plain })?;
        }
    }
    if matches!(record.role, Role::Room | Role::Door) {
        record.fields.retain(|name, _| !DERIVED.contains(&name.as_str()));
    }
    Ok(record.fields)
}

fn take_settings(details: &mut Details, map: &mut Record) -> Result<(), Error> {
    [details.name, details.mode, details.kit, details.boss] =
        ["name", "mode", "kit", "boss"].map(|name| map.take_text(name));
    details.seed = map.take_parsed("seed", "a whole number from 0 up")?;
    let rules = map.fields.extract_if(.., |name, _| name.starts_with(RULE_PREFIX));
    details.rules =
        RuleOverrides::of_values(rules.map(|(name, value)| (name[RULE_PREFIX.len()..].to_owned(), value)))?;
    Ok(())
}

fn take_room(details: &mut Details, record: &mut Record) -> Result<(), Error> {
    let mut room = RoomDetails::default();
    (room.name, room.theme) = (record.take_text("name"), record.take_text("theme"));
    room.pinned = record.take_flag("pinned")?;
    room.target = record.take_parsed("target", "from 0 to 10 health bars")?;
    room.encounter = record.take_flag("has_encounter")?.then(Default::default);
    for name in record.names_after(ENEMIES_PREFIX) {
        let count = record.take_parsed(&name, "a whole number from 0 to 65535")?.unwrap_or(0);
        if count > 0 {
            let species = &name[ENEMIES_PREFIX.len()..];
            room.encounter = Some(room.encounter.unwrap_or_default().with_species(species, count)?);
        }
    }
    let [x, y] = ["anchor_x", "anchor_y"].map(|name| record.take_parsed::<i16>(name, "a number of tiles"));
    let anchor = x?.zip(y?).map_or(record.middle(), |(x, y)| record.area.min + Pos::new(x.into(), y.into()));
    if record.take_flag("listed")? || room != RoomDetails::default() {
        details.admit_room(anchor, room)?;
    }
    Ok(())
}
