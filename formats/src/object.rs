//! Things that a designer places on a map: keys, locks, traps, and whatever the user's own game knows.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, RandomState};

use crate::geometry::Pos;
use crate::placed_id::PlacedId;
use crate::transform::Transform;

/// The most objects that a map may hold.
pub const MAX_OBJECTS: usize = 100_000;

/// The built-in fields of text that is no id. In any other, an id of an object that was copied along is a link.
const WORD_FIELDS: [&str; 5] = ["name", "text", "species", "gives", "towards"];
/// The field that holds a direction, which turns with its object.
const DIRECTION_FIELD: &str = "towards";
/// The kinds that face east if they have no such field.
const DIRECTED_KINDS: [&str; 2] = ["one-way", "turret"];
const DIRECTIONS: [(&str, Pos); 4] = [
    ("east", Pos::new(1, 0)),
    ("south", Pos::new(0, 1)),
    ("west", Pos::new(-1, 0)),
    ("north", Pos::new(0, -1)),
];

/// What a field of an object holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// Any text.
    Text(String),
    /// Booleans, numbers or texts, but no lists.
    List(Vec<Value>),
}

impl Value {
    /// Its text, if it is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The step that it names, if it is `east`, `south`, `west` or `north` in any letter case.
    pub fn as_direction(&self) -> Option<Pos> {
        let text = self.as_text()?.trim();
        DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, step)| step)
    }

    /// The name of a step of one tile.
    pub fn of_direction(step: Pos) -> Option<Value> {
        DIRECTIONS.iter().find(|&&(_, other)| other == step).map(|&(name, _)| name.into())
    }

    /// A list's items, or else itself alone.
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    fn items_mut(&mut self) -> &mut [Value] {
        if let Value::List(items) = self { items } else { std::slice::from_mut(self) }
    }

    /// Whether a file can hold it.
    pub(crate) fn is_storable(&self) -> bool {
        self.items().iter().all(|item| match item {
            Value::Number(number) => number.is_finite(),
            Value::List(_) => false,
            Value::Bool(_) | Value::Text(_) => true,
        })
    }

    pub(crate) fn memory(&self) -> usize {
        self.items().iter().map(|item| size_of::<Value>() + item.as_text().map_or(0, str::len)).sum()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Value {
        Value::Bool(flag)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Value {
        Value::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

/// As a RON file spells it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Bool(flag) => write!(f, "{flag}"),
            // A whole number too large for an integer needs its point or exponent.
            Value::Number(number) if number.abs() >= 1e15 => write!(f, "{number:?}"),
            Value::Number(number) => write!(f, "{number}"),
            Value::Text(text) => f.write_str(&ron::to_string(text).map_err(|_| fmt::Error)?),
            Value::List(items) => {
                write!(f, "[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// One placed thing. [`Details::objects`](crate::Details::objects) holds it under its id.
///
/// ```
/// use formats::{Map, Object, Pos};
///
/// let mut map = Map::new(8, 8)?;
/// let id = map.details_mut().add_object(Object::new("key", Pos::new(3, 4)).with("name", "red"));
/// assert_eq!(map.details().objects[&id].field("name"), Some(&"red".into()));
/// # Ok::<(), formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) identity: PlacedId,
    /// What it is, such as `key`. Kinds that Doppelforge does not know are kept.
    pub kind: String,
    /// Its tile.
    pub at: Pos,
    /// The fields that differ from its kind's defaults.
    pub fields: BTreeMap<String, Value>,
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        let Object { identity: _, kind, at, fields } = self;
        (kind, at, fields) == (&other.kind, &other.at, &other.fields)
    }
}

impl Object {
    /// One with every field at its default.
    pub fn new(kind: impl Into<String>, at: Pos) -> Object {
        Object { identity: PlacedId::fresh(), kind: kind.into(), at, fields: BTreeMap::new() }
    }

    /// The same object with a field set.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Object {
        self.fields.insert(field.to_owned(), value.into());
        self
    }

    /// Its identity among all placed things, which clones share.
    pub fn placed_id(&self) -> PlacedId {
        self.identity
    }

    /// A field, by its name in any letter case.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let in_any_case = || self.fields.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        self.fields.get(name).or_else(|| Some(in_any_case()?.1))
    }

    pub(crate) fn transform(&mut self, transform: Transform) {
        self.at = transform.pos(self.at);
        let (east, step_east) = DIRECTIONS[0];
        let is_directed = DIRECTED_KINDS.iter().any(|kind| kind.eq_ignore_ascii_case(self.kind.trim()));
        if is_directed && self.field(DIRECTION_FIELD).is_none() && transform.direction(step_east) != step_east
        {
            self.fields.insert(DIRECTION_FIELD.to_owned(), east.into());
        }
        for (_, value) in
            self.fields.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case(DIRECTION_FIELD))
        {
            let turned = value.as_direction().filter(|&step| transform.direction(step) != step);
            if let Some(turned) = turned.and_then(|step| Value::of_direction(transform.direction(step))) {
                *value = turned;
            }
        }
    }

    /// Takes the ids that are unwanted out of a field. If that leaves it empty, it goes too.
    pub fn unlink(&mut self, field: &str, is_unwanted: impl Fn(&str) -> bool) {
        let is_kept = |link: &Value| !link.as_text().is_some_and(&is_unwanted);
        self.fields.retain(|name, value| match value {
            _ if !name.eq_ignore_ascii_case(field) || value.items().iter().all(is_kept) => true,
            Value::List(links) => {
                links.retain(is_kept);
                !links.is_empty()
            }
            _ => false,
        });
    }

    /// Points its links at other objects, by their old ids.
    pub(crate) fn relink(&mut self, new_ids: &BTreeMap<String, String>) {
        let links = self.fields.iter_mut().filter(|(name, _)| may_be_link(name));
        for link in links.flat_map(|(_, value)| value.items_mut()) {
            if let Some(id) = link.as_text().and_then(|old| new_ids.get(old)) {
                *link = Value::Text(id.clone());
            }
        }
    }

    /// The bytes that it holds outside itself.
    pub(crate) fn memory(&self) -> usize {
        let field = |(name, value): (&String, &Value)| size_of_val(name) + name.len() + value.memory();
        self.kind.len() + self.fields.iter().map(field).sum::<usize>()
    }
}

pub(crate) fn may_be_link(field: &str) -> bool {
    !WORD_FIELDS.iter().any(|word| word.eq_ignore_ascii_case(field))
}

/// Six letters and digits, drawn at random so that two branches of a map do not choose the same.
pub(crate) fn random_id() -> String {
    let bits = RandomState::new().hash_one(PlacedId::fresh());
    (0..6).filter_map(|place| char::from_digit((bits / 36u64.pow(place) % 36) as u32, 36)).collect()
}
