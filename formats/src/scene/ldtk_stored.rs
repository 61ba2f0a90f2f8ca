//! The parts of LDtk's JSON that make a scene, as every 1.x version writes them.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredProject<'a> {
    pub(super) json_version: String,
    pub(super) default_grid_size: u32,
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    #[serde(borrow, default)]
    pub(super) levels: Vec<StoredLevel<'a>>,
    #[serde(default)]
    pub(super) worlds: Vec<StoredWorld<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredWorld<'a> {
    pub(super) identifier: String,
    pub(super) world_layout: Option<String>,
    #[serde(borrow)]
    pub(super) levels: Vec<StoredLevel<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    #[serde(default)]
    pub(super) int_grid_values: Vec<IntGridValue>,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    pub(super) value: u32,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: u32,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(default)]
    pub(super) padding: u32,
    #[serde(default)]
    pub(super) spacing: u32,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredLevel<'a> {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    #[serde(rename = "__bgColor", default)]
    pub(super) background: String,
    pub(super) bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) picture_place: Option<PicturePlace>,
    pub(super) external_rel_path: Option<String>,
    #[serde(borrow, default)]
    pub(super) field_instances: Vec<StoredField<'a>>,
    /// From the top down. None if the level has a file of its own.
    pub(super) layer_instances: Option<Vec<StoredLayer<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PicturePlace {
    pub(super) top_left_px: [f64; 2],
    pub(super) scale: [f64; 2],
    pub(super) crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredLayer<'a> {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: u32,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) layer_def_uid: Option<i64>,
    pub(super) visible: Option<bool>,
    #[serde(default)]
    pub(super) int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<StoredTile>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<StoredTile>,
    #[serde(borrow, default)]
    pub(super) entity_instances: Vec<StoredEntity<'a>>,
}

#[derive(Deserialize)]
pub(super) struct StoredTile {
    pub(super) px: [i32; 2],
    #[serde(rename = "t")]
    pub(super) number: u32,
    /// 1 for left to right and 2 for top to bottom.
    #[serde(rename = "f", default)]
    pub(super) flips: u32,
    #[serde(rename = "a")]
    pub(super) opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredEntity<'a> {
    #[serde(rename = "__identifier")]
    pub(super) class: String,
    pub(super) iid: String,
    /// Where its pivot is.
    pub(super) px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub(super) pivot: [f64; 2],
    pub(super) width: f64,
    pub(super) height: f64,
    #[serde(borrow, default)]
    pub(super) field_instances: Vec<StoredField<'a>>,
}

#[derive(Deserialize)]
pub(super) struct StoredField<'a> {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type", default)]
    pub(super) kind: String,
    #[serde(rename = "__value", borrow, default)]
    pub(super) value: Option<&'a RawValue>,
}
