//! Tiled's JSON format.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::cells::{Cells, Compression, Encoding};
use super::document::{Chunk, Document, INCIDENTAL, LAYER_NAME, Layer, Tileset, block_area};
use super::tileset::{COUNT, NAME, TILE_PIXELS, TILESET_FILE_NAME, WIDTH_PIXELS};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Pos, Rect};
use crate::map::Map;
use crate::splice::{Splice, range_in};

const MAX_OBJECTS: usize = 1_000_000;

#[derive(Deserialize)]
struct StoredMap<'a> {
    width: u64,
    height: u64,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    orientation: String,
    #[serde(default)]
    tilesets: Vec<StoredTileset>,
    #[serde(borrow)]
    layers: Vec<StoredLayer<'a>>,
    properties: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct StoredTileset {
    firstgid: u32,
    name: Option<String>,
    tilecount: Option<u32>,
    columns: Option<u32>,
}

/// Any kind of layer, or a chunk of one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredLayer<'a> {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    x: f64,
    y: f64,
    width: u64,
    height: u64,
    encoding: String,
    compression: String,
    /// An array of cells, or base64. It is left as text, which takes no memory and keeps its place.
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<StoredLayer<'a>>,
    layers: Vec<StoredLayer<'a>>,
    properties: Option<IgnoredAny>,
}

/// `what` is such as "a Tiled map".
pub(crate) fn from_json<'a, T: Deserialize<'a>>(text: &'a str, what: &str) -> Result<T, Error> {
    // Serde takes an array for a struct too.
    if text.bytes().filter(|byte| b"{[".contains(byte)).count() > MAX_OBJECTS {
        let message = format!("the file holds too much JSON; the limit is {MAX_OBJECTS} objects and arrays");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    serde_json::from_str(text).map_err(|error| Error::of_json(&error, what))
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, Error> {
    let stored: StoredMap = from_json(text, "a Tiled map")?;
    let tileset = |stored: StoredTileset| Tileset {
        first_id: stored.firstgid,
        name: stored.name,
        count: stored.tilecount.filter(|_| stored.columns > Some(0)),
    };
    let mut document = Document {
        width: stored.width,
        height: stored.height,
        is_infinite: stored.infinite,
        orientation: stored.orientation,
        tilesets: stored.tilesets.into_iter().map(tileset).collect(),
        has_properties: stored.properties.is_some(),
        ..Document::default()
    };
    add_layers(&mut document, stored.layers, text)?;
    Ok(document)
}

/// A map or a layer without its cells.
#[derive(Deserialize)]
struct Outline {
    #[serde(rename = "data")]
    _data: Option<IgnoredAny>,
    #[serde(rename = "chunks")]
    _chunks: Option<IgnoredAny>,
    #[serde(default)]
    layers: Vec<Outline>,
    #[serde(flatten)]
    rest: BTreeMap<String, serde_json::Value>,
}

/// Hashes all but the layers' cells.
pub(super) fn hash_outline(text: &str, hasher: &mut impl Hasher) -> Result<(), Error> {
    let mut outlines = vec![from_json(text, "a Tiled map")?];
    while let Some(Outline { layers, mut rest, .. }) = outlines.pop() {
        rest.retain(|key, _| !INCIDENTAL.contains(&key.as_str()));
        (rest, layers.len()).hash(hasher);
        outlines.extend(layers);
    }
    Ok(())
}

fn add_layers<'a>(
    document: &mut Document<'a>,
    layers: Vec<StoredLayer<'a>>,
    text: &str,
) -> Result<(), Error> {
    for layer in layers {
        document.has_properties |= layer.properties.is_some();
        match layer.kind.as_str() {
            "group" => add_layers(document, layer.layers, text)?,
            "tilelayer" => document.layers.push(tile_layer(layer, document.is_infinite, text)?),
            _ => document.other_layers += 1,
        }
    }
    Ok(())
}

fn tile_layer<'a>(layer: StoredLayer<'a>, is_infinite: bool, text: &str) -> Result<Layer<'a>, Error> {
    let (name, compression) = (layer.name.clone(), Compression::named(&layer.compression)?);
    let encoding = if layer.encoding == "base64" { Encoding::Base64(compression) } else { Encoding::Numbers };
    let blocks = if is_infinite { layer.chunks } else { vec![StoredLayer { x: 0.0, y: 0.0, ..layer }] };
    let block = |block: StoredLayer<'a>| {
        let area = block_area(block.x as i64, block.y as i64, block.width, block.height)?;
        let data = block.data.ok_or_else(|| Error::damaged("the layer has no `data`"))?.get();
        let inside = data.get(1..data.len() - 1).unwrap_or(data);
        let cells = if data.starts_with('[') {
            Cells::Numbers(inside.into(), range_in(text, inside))
        } else {
            let base64: String = serde_json::from_str(data)
                .map_err(|_| Error::damaged("the layer's `data` is neither an array nor base64"))?;
            Cells::Base64(base64.into(), range_in(text, inside), compression)
        };
        Ok((area, cells))
    };
    Ok(Layer { name, encoding, blocks: blocks.into_iter().map(block).collect::<Result<_, Error>>()? })
}

/// The parts of a map or a layer that adding chunks changes, as they stand in the text.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Located<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    chunks: Option<&'a RawValue>,
    startx: Option<&'a RawValue>,
    starty: Option<&'a RawValue>,
    width: Option<&'a RawValue>,
    height: Option<&'a RawValue>,
    layers: Vec<Located<'a>>,
}

impl<'a> Located<'a> {
    fn tile_layers(&self) -> Vec<&Located<'a>> {
        let mut found = Vec::new();
        for layer in &self.layers {
            match layer.kind.as_str() {
                "tilelayer" => found.push(layer),
                "group" => found.extend(layer.tile_layers()),
                _ => {}
            }
        }
        found
    }
}

pub(super) fn with_chunks(text: &str, layer: usize, chunks: &[Chunk]) -> Option<String> {
    let map: Located = serde_json::from_str(text).ok()?;
    let layer = *map.tile_layers().get(layer)?;
    let old_chunks = layer.chunks?.get().strip_suffix(']')?.trim_end();
    let written = |Chunk { area, encoding, cells }: &Chunk| {
        let data =
            if *encoding == Encoding::Numbers { format!("[\n{cells}]") } else { format!("\"{cells}\"") };
        let (x, y, width, height) = (area.min.x, area.min.y, area.width(), area.height());
        format!(r#"{{"x":{x}, "y":{y}, "width":{width}, "height":{height}, "data":{data}}}"#)
    };
    let comma = if old_chunks == "[" { "" } else { "," };
    let added = format!("{comma}\n{}", chunks.iter().map(written).collect::<Vec<_>>().join(",\n"));
    let end = range_in(text, old_chunks).end;
    let mut changes = vec![(end..end, added)];

    // The layer states the rectangle that its chunks lie in.
    let fields =
        [layer.startx, layer.starty, layer.width, layer.height].map(|field| field.map(RawValue::get));
    let numbers =
        fields.map(|field| field?.parse::<i32>().ok().filter(|value| value.unsigned_abs() < 1 << 29));
    if let [Some(x), Some(y), Some(width), Some(height)] = numbers {
        let stated = Rect::new(Pos::new(x, y), width, height);
        let bounds = chunks.iter().map(|chunk| chunk.area).fold(stated, Rect::union);
        let values = [bounds.min.x, bounds.min.y, bounds.width(), bounds.height()];
        for (field, value) in fields.into_iter().flatten().zip(values) {
            changes.push((range_in(text, field), value.to_string()));
        }
    }
    changes.sort_by_key(|(place, _)| place.start);
    let mut splice = Splice::of(text);
    for (place, new) in changes {
        splice.replace(place, &new);
    }
    Some(splice.finish())
}

pub(super) fn write(map: &Map, rows: &str, out: &mut dyn Write) -> io::Result<()> {
    let size = format!(r#""width": {}, "height": {}"#, map.width(), map.height());
    let tile_size = format!(r#""tilewidth": {TILE_PIXELS}, "tileheight": {TILE_PIXELS}"#);
    writeln!(
        out,
        r#"{{
 "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
 {size}, {tile_size}, "infinite": false, "nextlayerid": 2, "nextobjectid": 1,
 "tilesets": [{{
  "firstgid": 1, "name": "{NAME}", {tile_size}, "tilecount": {COUNT}, "columns": {COUNT}, "margin": 0, "spacing": 0,
  "image": "{TILESET_FILE_NAME}", "imagewidth": {WIDTH_PIXELS}, "imageheight": {TILE_PIXELS}
 }}],
 "layers": [{{
  "type": "tilelayer", "id": 1, "name": "{LAYER_NAME}", "x": 0, "y": 0, {size}, "opacity": 1, "visible": true,
  "data": [
{rows}]
 }}]
}}"#
    )
}
