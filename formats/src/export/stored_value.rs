//! A field's value as JSON, to the last digit. `serde_json` alone may read a long number as its neighbour.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::object::Value;

const LARGEST_EXACT_INTEGER: u64 = 1 << f64::MANTISSA_DIGITS;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredValue(pub(crate) Value);

impl Serialize for StoredValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_json(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for StoredValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StoredValue, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        let value = match serde_json::from_str::<Vec<&RawValue>>(text) {
            Ok(items) => items.iter().map(|it| item(it.get())).collect::<Result<_, _>>().map(Value::List),
            Err(_) => item(text),
        };
        value.map(StoredValue).map_err(de::Error::custom)
    }
}

/// A whole number has no point.
pub(crate) fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        &Value::Number(number) if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT_INTEGER as f64 => {
            (number as i64).into()
        }
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
    }
}

fn item(text: &str) -> Result<Value, String> {
    let is_integer = text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let is_exact = text.parse::<i64>().is_ok_and(|number| number.unsigned_abs() <= LARGEST_EXACT_INTEGER);
    if is_integer && !is_exact {
        return Err(format!("{text:.40} has too many digits to be kept exactly; write it as text"));
    }
    let number = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
    let flag = || text.parse().ok().map(Value::Bool);
    let words = || serde_json::from_str(text).ok().map(Value::Text);
    let value = number().or_else(flag).or_else(words);
    value.ok_or_else(|| "a value is true, false, a finite number, text, or a list of those".to_owned())
}

/// For `#[serde(with)]`.
pub(crate) mod optional {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{StoredValue, to_json};
    use crate::object::Value;

    pub(crate) fn serialize<S: Serializer>(value: &Option<Value>, serializer: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(to_json).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
        Ok(Option::<StoredValue>::deserialize(deserializer)?.map(|stored| stored.0))
    }
}

/// A JSON object that may not give a name twice.
#[derive(Serialize)]
pub(crate) struct ByName<T>(pub(crate) BTreeMap<String, T>);

impl<T> Default for ByName<T> {
    fn default() -> ByName<T> {
        ByName(BTreeMap::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ByName<T>, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = ByName<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("names with their values, in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<ByName<T>, A::Error> {
        let mut all = BTreeMap::new();
        while let Some(name) = entries.next_key::<String>()? {
            if all.contains_key(&name) {
                return Err(de::Error::custom(format!("{name:?} is given twice")));
            }
            all.insert(name, entries.next_value()?);
        }
        Ok(ByName(all))
    }
}
