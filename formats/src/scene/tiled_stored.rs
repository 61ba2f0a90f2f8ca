//! Tiled's maps, tilesets and templates, in the shape of its JSON. Its XML is read into the same.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use super::model::Fields;
use super::values::plain_value;
use crate::object::Value;

/// Without the cells of its layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredMap {
    pub(super) orientation: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) infinite: bool,
    pub(super) backgroundcolor: String,
    pub(super) properties: Properties,
    pub(super) tilesets: Vec<StoredTileset>,
    pub(super) layers: Vec<StoredLayer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredLayer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) visible: Option<bool>,
    pub(super) locked: bool,
    pub(super) opacity: Option<f32>,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) properties: Properties,
    pub(super) objects: Vec<StoredObject>,
    pub(super) image: String,
    pub(super) transparentcolor: String,
    pub(super) layers: Vec<StoredLayer>,
}

/// What it leaves out, an object takes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredObject {
    pub(super) id: u32,
    pub(super) template: Option<String>,
    pub(super) name: Option<String>,
    /// Tiled 1.9 alone writes `class`.
    pub(super) class: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) visible: Option<bool>,
    pub(super) gid: Option<u32>,
    pub(super) ellipse: bool,
    pub(super) polygon: Option<Vec<Point>>,
    pub(super) polyline: Option<Vec<Point>>,
    pub(super) text: Option<serde::de::IgnoredAny>,
    pub(super) properties: Properties,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredTemplate {
    pub(super) tileset: Option<StoredTileset>,
    pub(super) object: StoredObject,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredTileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) columns: u32,
    pub(super) image: String,
    pub(super) transparentcolor: String,
    pub(super) tileoffset: Point,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) tiles: StoredTiles,
    pub(super) wangsets: Vec<StoredWangSet>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum StoredTiles {
    Listed(Vec<StoredTile>),
    /// Before Tiled 1.2.
    ByNumber(BTreeMap<String, StoredTile>),
}

impl Default for StoredTiles {
    fn default() -> StoredTiles {
        StoredTiles::Listed(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredTile {
    pub(super) id: u32,
    pub(super) class: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) properties: Properties,
    pub(super) image: String,
    pub(super) imagewidth: u32,
    pub(super) imageheight: u32,
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: Option<u32>,
    pub(super) height: Option<u32>,
    pub(super) objectgroup: Option<StoredLayer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredWangSet {
    pub(super) colors: Vec<StoredWangColor>,
    pub(super) wangtiles: Vec<StoredWangTile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredWangColor {
    pub(super) name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredWangTile {
    pub(super) tileid: u32,
    /// For each side and corner, a colour from 1, or 0.
    pub(super) wangid: Vec<usize>,
}

/// The members of a property that is a class are named as in `stats.health`.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Json")]
pub(super) struct Properties {
    pub(super) fields: Fields,
    pub(super) links: Vec<String>,
}

impl Properties {
    /// `kind` is Tiled's name for the type.
    fn add(&mut self, name: String, kind: &str, json: &Json) {
        let value = match json {
            Json::Object(members) => {
                members.iter().for_each(|(member, json)| self.add(format!("{name:.200}.{member}"), "", json));
                None
            }
            Json::Array(items) => {
                let kind_of = |item: &Json| item["type"].as_str().unwrap_or_default().to_owned();
                let values = items.iter().filter_map(|item| typed_value(&kind_of(item), &item["value"]));
                Some(Value::List(values.collect()))
            }
            _ => typed_value(kind, json),
        };
        if let Some(value) = value {
            if kind == "object" || json[0]["type"] == "object" {
                self.links.push(name.clone());
            }
            self.fields.insert(name, value);
        }
    }
}

fn typed_value(kind: &str, json: &Json) -> Option<Value> {
    match kind {
        "object" => json.as_f64().filter(|&id| id > 0.0).map(|id| Value::Text(id.to_string())),
        _ => plain_value(json),
    }
}

impl From<Json> for Properties {
    fn from(json: Json) -> Properties {
        let mut properties = Properties::default();
        for property in json.as_array().into_iter().flatten() {
            let text = |key: &str| property[key].as_str().unwrap_or_default();
            properties.add(text("name").to_owned(), text("type"), &property["value"]);
        }
        // Before Tiled 1.2.
        for (name, value) in json.as_object().into_iter().flatten() {
            properties.add(name.clone(), "", value);
        }
        properties
    }
}
