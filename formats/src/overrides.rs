//! Game numbers by dotted name, as maps and rules files give them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::error::Error;
use crate::export::stored_value::to_json;
use crate::object::Value;

const MAX_OVERRIDES: usize = 1000;
const MAX_NAME_BYTES: usize = 100;

/// Numbers that replace the game's defaults, such as `player.health`. The game checks the names.
///
/// ```
/// let nested = formats::RuleOverrides::from_ron("(player: (health: 150))")?;
/// assert_eq!(nested, formats::RuleOverrides::from_ron(r#"{"player.health": 150}"#)?);
/// # Ok::<(), formats::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleOverrides(BTreeMap<String, f64>);

impl RuleOverrides {
    /// Reads nested RON sections, dotted names, or a mix of the two.
    pub fn from_ron(text: &str) -> Result<RuleOverrides, Error> {
        ron::from_str(text).map(|Stored(overrides)| overrides).map_err(|error| Error::of_ron(&error))
    }

    /// Within the limits that a RON file has.
    pub(crate) fn of_values(values: impl Iterator<Item = (String, Value)>) -> Result<RuleOverrides, Error> {
        let json = values.map(|(name, value)| (name, to_json(&value))).collect();
        let stored = serde_json::from_value(serde_json::Value::Object(json));
        stored
            .map(|Stored(overrides)| overrides)
            .map_err(|error| Error::damaged(format!("in the rules, {error}")))
    }

    /// Overrides one number.
    pub fn set(&mut self, name: impl Into<String>, value: f64) {
        self.0.insert(name.into(), value);
    }

    /// The number given for `name`.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied()
    }

    /// Takes an override away, and returns it.
    pub fn remove(&mut self, name: &str) -> Option<f64> {
        self.0.remove(name)
    }

    /// Names and numbers, ordered by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, &value)| (name.as_str(), value))
    }

    /// How many numbers are overridden.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is overridden.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Keeps serde out of the public API.
#[derive(Default)]
pub(crate) struct Stored(pub(crate) RuleOverrides);

impl<'de> de::Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Stored, D::Error> {
        let mut overrides = RuleOverrides::default();
        Entry { name: String::new(), into: &mut overrides }.deserialize(deserializer)?;
        Ok(Stored(overrides))
    }
}

/// A number or a section under `name`.
struct Entry<'a> {
    name: String,
    into: &'a mut RuleOverrides,
}

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Entry<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => f.write_str("rules such as (player: (health: 150))"),
            name => write!(f, "a number for `{name}`"),
        }
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        if self.name.is_empty() || !value.is_finite() {
            return Err(E::invalid_value(de::Unexpected::Float(value), &self));
        }
        if self.into.0.contains_key(&self.name) {
            return Err(E::custom(format!("`{}` is given twice", self.name)));
        }
        if self.into.len() == MAX_OVERRIDES {
            return Err(E::custom(format!("more than {MAX_OVERRIDES} rules are given")));
        }
        self.into.set(self.name, value);
        Ok(())
    }

    /// RON offers a number as `f32` when that is exact, so widening loses nothing.
    fn visit_f32<E: de::Error>(self, value: f32) -> Result<(), E> {
        self.visit_f64(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    /// `()` is an empty section; so is a bare word, which must not pass for one.
    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if self.name.contains('.') { Err(E::invalid_type(de::Unexpected::Unit, &self)) } else { Ok(()) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        match items.next_element::<de::IgnoredAny>()? {
            None => self.visit_unit(),
            Some(_) => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            let name = if self.name.is_empty() { key } else { format!("{}.{key}", self.name) };
            if name.len() > MAX_NAME_BYTES {
                return Err(de::Error::custom(format!("a rule's name is over {MAX_NAME_BYTES} bytes long")));
            }
            entries.next_value_seed(Entry { name, into: self.into })?;
        }
        Ok(())
    }
}
