//! An object as a RON map stores it, from version 2 on.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::admitting::checked_place;
use crate::error::{Error, ErrorKind};
use crate::object::{MAX_OBJECTS, Object, Value};

#[derive(Deserialize)]
#[serde(rename = "Object", deny_unknown_fields)]
pub(super) struct StoredObject {
    id: String,
    kind: String,
    at: (i32, i32),
    #[serde(default)]
    fields: StoredFields,
}

pub(super) fn by_id(stored: Vec<StoredObject>) -> Result<BTreeMap<String, Object>, Error> {
    if stored.len() > MAX_OBJECTS {
        let message = format!("the map has {} objects; the limit is {MAX_OBJECTS}", stored.len());
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let mut objects = BTreeMap::new();
    for StoredObject { id, kind, at, fields } in stored {
        if objects.contains_key(&id) {
            return Err(Error::damaged(format!("two objects have the id {id:?}")));
        }
        let mut object = Object::new(kind, checked_place("object", &id, at)?);
        object.fields = fields.0;
        objects.insert(id, object);
    }
    Ok(objects)
}

#[derive(Default)]
struct StoredFields(BTreeMap<String, Value>);

impl<'de> Deserialize<'de> for StoredFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StoredFields, D::Error> {
        deserializer.deserialize_map(StoredFields::default())
    }
}

impl<'de> Visitor<'de> for StoredFields {
    type Value = StoredFields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields, such as {\"name\": \"red\"}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<StoredFields, A::Error> {
        while let Some((name, StoredValue(value))) = entries.next_entry::<String, StoredValue>()? {
            if !value.is_storable() {
                return Err(de::Error::custom(format!(
                    "the field {name:?} holds a list in a list, or no finite number"
                )));
            }
            if self.0.contains_key(&name) {
                return Err(de::Error::custom(format!("the field {name:?} is given twice")));
            }
            self.0.insert(name, value);
        }
        Ok(self)
    }
}

struct StoredValue(Value);

impl<'de> Deserialize<'de> for StoredValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StoredValue, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(StoredValue)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false, a number, text in double quotes, or a list of those")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        let exact = number.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS;
        exact.then_some(Value::Number(number as f64)).ok_or_else(|| too_many_digits(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        self.visit_i64(number.try_into().map_err(|_| too_many_digits(number))?)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.map(|item| item.map(|StoredValue(value)| value)).collect::<Result<_, _>>().map(Value::List)
    }
}

fn too_many_digits<E: de::Error>(number: impl fmt::Display) -> E {
    E::custom(format!("{number} has too many digits to be kept exactly; write it as text"))
}
