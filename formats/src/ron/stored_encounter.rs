//! An encounter as it is stored: `(skeleton: 2, bat: 3)`, or `{"giant bat": 3}` for names that need quotes.

use std::collections::BTreeSet;
use std::fmt;

use ron::value::RawValue;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::encounter::Encounter;
use crate::object::Value;

pub(super) struct StoredEncounter(pub(super) Encounter);

pub(super) fn written(encounter: &Encounter) -> String {
    let is_bare = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    let are_all_bare = encounter.iter().all(|(name, _)| is_bare(name));
    let group = |(name, count): (&str, u16)| {
        if are_all_bare { format!("{name}: {count}") } else { format!("{}: {count}", Value::from(name)) }
    };
    let groups = encounter.iter().map(group).collect::<Vec<_>>().join(", ");
    if are_all_bare { format!("({groups})") } else { format!("{{{groups}}}") }
}

impl<'de> Deserialize<'de> for StoredEncounter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StoredEncounter, D::Error> {
        // `ron` shows a bare word as it shows `()`, so the text itself must tell them apart.
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        let text = raw.trim().get_ron();
        if !text.ends_with([')', '}']) {
            return Err(de::Error::invalid_type(de::Unexpected::Other("something else"), &Groups));
        }
        let read = ron::Deserializer::from_str(text).map_err(|error| error.code);
        read.and_then(|mut text| text.deserialize_any(Groups)).map(StoredEncounter).map_err(de::Error::custom)
    }
}

struct Groups;

impl<'de> Visitor<'de> for Groups {
    type Value = Encounter;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an encounter such as (skeleton: 2, slime: 1)")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Encounter, E> {
        Ok(Encounter::default())
    }

    /// Brackets with only space between them.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Encounter, A::Error> {
        match items.next_element::<IgnoredAny>()? {
            None => self.visit_unit(),
            Some(_) => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut groups: A) -> Result<Encounter, A::Error> {
        let (mut encounter, mut seen) = (Encounter::default(), BTreeSet::new());
        while let Some((species, count)) = groups.next_entry::<String, u16>()? {
            encounter = encounter.with_species(&species, count).map_err(de::Error::custom)?;
            if let Some(again) = seen.replace(species) {
                return Err(de::Error::custom(format!("{again:?} is given twice")));
            }
        }
        Ok(encounter)
    }
}
