//! The JSON as it is stored. What follows from the tiles is written for engines, and passed over in reading.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::export::KindFacts;
use crate::export::stored_value::{ByName, StoredValue};
use crate::geometry::Rect;

pub(super) const FORMAT: &str = "doppelforge-map";
pub(super) const VERSION: u32 = 1;

/// What can be read of any version, and in little memory however long the file is.
#[derive(Deserialize)]
pub(super) struct Heading<'a> {
    pub(super) format: Option<String>,
    #[serde(borrow)]
    pub(super) version: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredMap<'a> {
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    pub(super) name: Option<String>,
    pub(super) mode: Option<String>,
    pub(super) kit: Option<String>,
    pub(super) boss: Option<String>,
    pub(super) seed: Option<u64>,
    #[serde(default)]
    pub(super) rules: ByName<StoredValue>,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) tile_size: Option<u16>,
    #[serde(rename = "tile_names")]
    _tile_names: Option<IgnoredAny>,
    /// Rows are left as text until the map's size has been checked.
    #[serde(borrow)]
    pub(super) tiles: Vec<&'a RawValue>,
    #[serde(default)]
    pub(super) tilesets: Vec<StoredTileset>,
    #[serde(default)]
    pub(super) layers: Vec<StoredLayer<'a>>,
    #[serde(default)]
    pub(super) kinds: ByName<KindFacts>,
    #[serde(default)]
    pub(super) objects: Vec<StoredObject>,
    #[serde(default)]
    pub(super) rooms: Vec<StoredRoom>,
    #[serde(rename = "doors")]
    _doors: Option<IgnoredAny>,
    #[serde(default)]
    pub(super) notes: Vec<StoredNote>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredTileset {
    pub(super) name: String,
    pub(super) first_id: u32,
    pub(super) image: Option<String>,
    #[serde(default)]
    pub(super) columns: u16,
    #[serde(default)]
    pub(super) rows: u16,
    #[serde(default)]
    pub(super) margin: u8,
    #[serde(default)]
    pub(super) spacing: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredLayer<'a> {
    pub(super) name: String,
    #[serde(default)]
    pub(super) hidden: bool,
    #[serde(default)]
    pub(super) locked: bool,
    #[serde(borrow)]
    pub(super) cells: Vec<&'a RawValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredObject {
    pub(super) id: String,
    pub(super) kind: String,
    pub(super) at: (i32, i32),
    pub(super) room: Option<u32>,
    #[serde(default)]
    pub(super) fields: ByName<StoredValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredRoom {
    pub(super) number: Option<u32>,
    pub(super) name: Option<String>,
    pub(super) kind: Option<String>,
    pub(super) at: (i16, i16),
    pub(super) bounds: Option<StoredBounds>,
    pub(super) area: Option<u32>,
    #[serde(default)]
    pub(super) neighbours: Vec<u32>,
    pub(super) encounter: Option<ByName<u16>>,
    pub(super) theme: Option<String>,
    #[serde(default)]
    pub(super) pinned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) target: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) listed: bool,
}

#[derive(Serialize)]
pub(super) struct StoredDoor<'a> {
    pub(super) number: u32,
    pub(super) bounds: StoredBounds,
    pub(super) tiles: Vec<(i32, i32)>,
    pub(super) rooms: &'a [u32],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredNote {
    pub(super) id: String,
    pub(super) at: (i32, i32),
    pub(super) text: String,
    pub(super) author: Option<String>,
    #[serde(default)]
    pub(super) done: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredBounds {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl From<Rect> for StoredBounds {
    fn from(area: Rect) -> StoredBounds {
        StoredBounds { x: area.min.x, y: area.min.y, width: area.width(), height: area.height() }
    }
}
