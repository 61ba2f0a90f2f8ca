//! Tiled's JSON format.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::ops::Range;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::cells::{self, Cells, Compression};
use super::dressing::INCIDENTAL;
use super::tileset::{COUNT, NAME, TILE_PIXELS, TILESET_FILE_NAME, WIDTH_PIXELS};
use super::{Document, LAYER_NAME, Layer, block_area};
use crate::{Error, ErrorKind, Map, Pos, Rect};

const MAX_OBJECTS: usize = 1_000_000;

#[derive(Deserialize)]
struct StoredMap {
    width: u64,
    height: u64,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    orientation: String,
    #[serde(default)]
    tilesets: Vec<StoredTileset>,
    layers: Vec<StoredLayer>,
    properties: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct StoredTileset {
    firstgid: u32,
    name: Option<String>,
}

/// Any kind of layer, or a chunk of one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredLayer {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    x: f64,
    y: f64,
    width: u64,
    height: u64,
    compression: String,
    data: Option<Data>,
    chunks: Vec<StoredLayer>,
    layers: Vec<StoredLayer>,
    properties: Option<IgnoredAny>,
}

/// An array of cells, or base64. An untagged enum would hold 32 bytes a cell while it decides.
enum Data {
    Listed(Vec<u32>),
    Base64(String),
}

impl Data {
    fn into_cells(self, compression: Compression) -> Cells<'static> {
        match self {
            Data::Listed(cells) => Cells::Listed(cells),
            Data::Base64(text) => Cells::Base64(text.into(), compression),
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Data, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of cells or a base64 string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(cells)).map(Data::Listed)
    }
}

pub(super) fn parse(text: &str) -> Result<Document<'static>, Error> {
    // Serde takes an array for a struct too.
    if text.bytes().filter(|byte| b"{[".contains(byte)).count() > MAX_OBJECTS {
        let message = format!("the file holds too much JSON; the limit is {MAX_OBJECTS} objects and arrays");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let stored: StoredMap = serde_json::from_str(text).map_err(fault)?;
    let mut document = Document {
        width: stored.width,
        height: stored.height,
        is_infinite: stored.infinite,
        orientation: stored.orientation,
        tilesets: stored.tilesets.into_iter().map(|tileset| (tileset.firstgid, tileset.name)).collect(),
        has_properties: stored.properties.is_some(),
        ..Document::default()
    };
    add_layers(&mut document, stored.layers)?;
    Ok(document)
}

fn fault(error: serde_json::Error) -> Error {
    let (line, column) = (error.line(), error.column());
    let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
    Error::damaged(format!("this is not a Tiled map: {cause}")).at(Some((line.max(1), column.max(1))))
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
    let mut outlines = vec![serde_json::from_str(text).map_err(fault)?];
    while let Some(Outline { layers, mut rest, .. }) = outlines.pop() {
        rest.retain(|key, _| !INCIDENTAL.contains(&key.as_str()));
        (rest, layers.len()).hash(hasher);
        outlines.extend(layers);
    }
    Ok(())
}

fn add_layers(document: &mut Document, layers: Vec<StoredLayer>) -> Result<(), Error> {
    for mut layer in layers {
        document.has_properties |= layer.properties.is_some();
        match layer.kind.as_str() {
            "group" => add_layers(document, layer.layers)?,
            "tilelayer" => {
                let (name, compression) = (layer.name.clone(), Compression::named(&layer.compression)?);
                (layer.x, layer.y) = (0.0, 0.0);
                let blocks = if document.is_infinite { layer.chunks } else { vec![layer] };
                let blocks = blocks.into_iter().map(|block| {
                    let area = block_area(block.x as i64, block.y as i64, block.width, block.height)?;
                    let data = block.data.ok_or_else(|| Error::damaged("the layer has no `data`"))?;
                    Ok((area, data.into_cells(compression)))
                });
                document.layers.push(Layer { name, blocks: blocks.collect::<Result<_, Error>>()? });
            }
            _ => document.other_layers += 1,
        }
    }
    Ok(())
}

/// Where the cells of the last of `layers` stand in the text, and new ones in the same encoding.
pub(super) fn replacement(
    text: &str,
    layers: &[Layer],
    area: Rect,
    cell: impl Fn(Pos) -> u32,
) -> Option<(Range<usize>, String)> {
    let (layer, earlier) = layers.split_last()?;
    let (_, old) = layer.blocks.first()?;
    // The parser keeps no places, so the layer is found again by its cells.
    let has_old_cells = |cells: &Cells| match (cells, old) {
        (Cells::Base64(text, _), Cells::Base64(old, _)) => text == old,
        _ => cells == old,
    };
    let twins =
        earlier.iter().flat_map(|layer| &layer.blocks).filter(|(_, cells)| has_old_cells(cells)).count();
    let mut matching = text.match_indices("\"data\"").filter_map(|(at, key)| {
        let value = text[at + key.len()..].trim_start().strip_prefix(':')?.trim_start();
        let mut values = serde_json::Deserializer::from_str(value).into_iter::<Data>();
        let start = text.len() - value.len();
        has_old_cells(&values.next()?.ok()?.into_cells(Compression::None))
            .then(|| start..start + values.byte_offset())
    });
    let new = match old {
        Cells::Base64(_, compression) => format!("\"{}\"", cells::as_base64(area, cell, *compression).ok()?),
        _ => format!("[\n{}]", cells::as_rows(area, cell)),
    };
    Some((matching.nth(twins)?, new))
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
