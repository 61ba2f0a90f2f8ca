//! What we note in a file for our own reading: on the map, how names were changed and what the kit said; and on
//! a thing, the exact values of any fields that are shown otherwise.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::names::is_plain;
use super::records::Role;
use crate::error::{Error, ErrorKind};
use crate::export::stored_value::StoredValue;
use crate::export::{KindFacts, KitFacts, MAX_CELL, TilesetFacts};
use crate::json_text::compact;
use crate::object::Value;

/// Stands in the text of every marked file, so that other files are passed over quickly.
pub(super) const SIGN: &str = "doppelforge-export";
const VERSION: u32 = 1;
/// The property that holds the id of an object or a note.
pub(super) const ID: &str = "doppelforge_id";
/// The layer of the eight tiles.
pub(super) const TILE_LAYER: &str = "tiles";

/// Its tables go by the names that are shown.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Mark {
    #[serde(rename = "doppelforge-export")]
    version: u32,
    /// What LDtk's `iid`s were made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) title: Option<String>,
    pub(super) map: MarkedClass,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) exact: ExactValues,
    pub(super) classes: BTreeMap<String, MarkedClass>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) tilesets: BTreeMap<String, MarkedTileset>,
    /// LDtk needs a layer for each tileset, so several may be parts of one of ours.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) layers: BTreeMap<String, MarkedLayer>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct MarkedClass {
    #[serde(skip_serializing_if = "Role::is_object")]
    pub(super) role: Role,
    /// If that is not the name of the class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) kind: Option<String>,
    /// Of the fields that are shown under other names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) names: BTreeMap<String, String>,
    /// Defaults are shown on every object, for engines, and are taken off again in reading.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) fields: KindFacts,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MarkedTileset {
    pub(super) name: String,
    /// None for the copy whose tiles are flipped across their diagonals.
    pub(super) facts: Option<TilesetFacts>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MarkedLayer {
    pub(super) name: String,
    /// LDtk has no such switch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) locked: bool,
}

/// By the fields' own names.
pub(super) type ExactValues = BTreeMap<String, ExactValue>;

/// A field `is` this for as long as it is still `shown` so.
#[derive(Serialize, Deserialize)]
pub(super) struct ExactValue {
    pub(super) shown: Option<StoredValue>,
    pub(super) is: StoredValue,
}

impl Mark {
    pub(super) fn new() -> Mark {
        Mark { version: VERSION, ..Mark::default() }
    }

    /// None if the property is not our mark, but only has its name.
    pub(super) fn read(property: &Value) -> Result<Option<Mark>, Error> {
        let Some(text) = property.as_text().filter(|text| text.contains(SIGN)) else { return Ok(None) };
        let mark: Mark = unpacked(text)?;
        if mark.version != VERSION {
            let version = mark.version;
            let message =
                format!("the export has version {version}, and this Doppelforge reads version {VERSION}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(Some(mark))
    }

    pub(super) fn kit_facts(&self, cell: u32) -> KitFacts {
        let tilesets = self.tilesets.values().filter_map(|it| Some((it.name.clone(), it.facts.clone()?)));
        let kinds = self.classes.iter().filter(|(_, class)| class.role.is_object());
        let kinds =
            kinds.map(|(shown, class)| (class.kind.as_ref().unwrap_or(shown).clone(), class.fields.clone()));
        KitFacts { cell: cell.min(MAX_CELL), tilesets: tilesets.collect(), kinds: kinds.collect() }
    }
}

/// As JSON that is fit for a property.
pub(super) fn packed(value: &impl Serialize) -> String {
    escaped(&compact(value))
}

pub(super) fn unpacked<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(&unescaped(text)).map_err(|error| {
        Error::damaged(format!("a `doppelforge` property has been changed, and cannot be read: {error}"))
    })
}

/// With `%XXXX` for whatever an editor may not give back. LDtk escapes backslashes in its own way.
pub(super) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        if is_plain(letter) && !matches!(letter, '%' | '\\') {
            safe.push(letter);
        } else {
            safe += &format!("%{:04X}", u32::from(letter));
        }
    }
    safe
}

pub(super) fn unescaped(safe: &str) -> String {
    let mut parts = safe.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let letter = part.get(..4).and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
        text.push(letter.unwrap_or('%'));
        text.push_str(if letter.is_some() { &part[4..] } else { part });
    }
    text
}
