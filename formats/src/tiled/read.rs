//! Reading one tile layer as a map.

use super::document::{Document, LAYER_NAME, Layer, LayerChoice, block_area};
use super::syntax::Syntax;
use super::tileset;
use crate::decoded::Decoded;
use crate::error::{Error, ErrorKind};
use crate::geometry::{FilePos, Pos, Rect};
use crate::map::{MAX_SIDE, Map, checked_size};
use crate::tile::{TILED_FLIP_BITS, Tile};

/// Floor this close to a map's edge is in no room. An infinite map has no edge, so it is given this much.
const MARGIN: i32 = 2;
/// An infinite map includes its stated size, and so Tiled's (0, 0), if it is drawn this close to that.
const NEAR_STATED_SIZE: i32 = 512;

pub(crate) fn read(text: &str, syntax: Syntax, choice: &LayerChoice) -> Result<Decoded, Error> {
    let document = syntax.parse(text)?;
    let index = document.choose_layer(choice)?;
    let layer = &document.layers[index];
    let frame = frame(&document, layer)?;

    let index_of = |pos: Pos| (pos.y * frame.width() + pos.x) as usize;
    let mut tiles = vec![Tile::Void; (frame.width() * frame.height()) as usize];
    let mut has_flips = false;
    for_each_tile(&document, layer, |pos, tile, is_flipped| {
        tiles[index_of(pos - frame.min)] = tile;
        has_flips |= is_flipped;
    })?;
    let mut map = Map::from_fn(frame.width(), frame.height(), |pos| tiles[index_of(pos)])?;
    map.set_file_origin(document.is_infinite.then_some(FilePos::new(frame.min.x, frame.min.y)));

    let mut decoded = Decoded { layer: index, unread: document.unread(), ..Decoded::new(map) };
    let has_names = layer.name != LAYER_NAME
        || document.tilesets.iter().any(|tileset| tileset.name.as_deref() != Some(tileset::NAME));
    let passed_over = [(has_flips, "flip bits"), (has_names, "tileset and layer names")];
    for (_, what) in passed_over.into_iter().filter(|&(is_there, _)| is_there) {
        decoded.notes.push(format!("Tiled's {what} are not map data, and were passed over"));
    }
    if !decoded.unread.is_empty() {
        let unread = decoded.unread.join(" or ");
        decoded.notes.push(format!("only the layer {:?} was read, not {unread}", layer.name));
    }
    if frame.min != Pos::ZERO {
        let corner = frame.min;
        decoded.notes.push(format!("the map is infinite, and was read from Tiled's {corner} on"));
    }
    Ok(decoded)
}

/// A block of a layer, and its cells in rows from the top down.
pub(crate) type Block = (Rect, Vec<u32>);

/// The blocks of every tile layer. `admit` is told how many cells they hold before any is unpacked.
pub(crate) fn tile_layers(
    text: &str,
    syntax: Syntax,
    admit: impl Fn(usize) -> Result<(), Error>,
) -> Result<Vec<Vec<Block>>, Error> {
    let layers = syntax.parse(text)?.layers;
    for (area, _) in layers.iter().flat_map(|layer| &layer.blocks) {
        admit((area.width() * area.height()) as usize)?;
    }
    let unpack =
        |layer: &Layer| layer.blocks.iter().map(|(area, it)| Ok((*area, it.to_vec(*area)?))).collect();
    layers.iter().map(unpack).collect()
}

/// The part of Tiled's grid that becomes the map.
pub(super) fn frame(document: &Document, layer: &Layer) -> Result<Rect, Error> {
    let cells: i64 = layer.blocks.iter().map(|(area, _)| i64::from(area.width() * area.height())).sum();
    if cells > i64::from(MAX_SIDE * MAX_SIDE) {
        let message = format!("the layer has {cells} cells; the limit is {MAX_SIDE} tiles a side");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let stated = block_area(0, 0, document.width, document.height)?;
    let frame = if document.is_infinite {
        frame_of_drawing(document, layer, stated)?
    } else {
        layer.blocks.iter().map(|&(area, _)| area).fold(stated, Rect::union)
    };
    checked_size(frame.width() as u64, frame.height() as u64)?;
    Ok(frame)
}

fn frame_of_drawing(document: &Document, layer: &Layer, stated: Rect) -> Result<Rect, Error> {
    let mut drawing = Rect::default();
    for_each_tile(document, layer, |pos, tile, _| {
        drawing = drawing.union(Rect::new(pos, 1, 1).grown(if tile.is_walkable() { MARGIN } else { 0 }));
    })?;
    let with_stated = drawing.union(stated);
    let is_near = drawing.is_empty() || !stated.grown(NEAR_STATED_SIZE).intersection(drawing).is_empty();
    let fits = with_stated.width().max(with_stated.height()) <= MAX_SIDE;
    Ok(if is_near && fits { with_stated } else { drawing })
}

/// Visits each drawn tile, and says whether it is flipped. The first one decides which tileset is in use.
fn for_each_tile(
    document: &Document,
    layer: &Layer,
    mut visit: impl FnMut(Pos, Tile, bool),
) -> Result<(), Error> {
    let mut first_id = None;
    layer.for_each_drawn(|pos, cell| {
        let id = cell & !TILED_FLIP_BITS;
        let first_id = *first_id.get_or_insert_with(|| document.first_id_for(id));
        let is_of_that_tileset = document.tilesets.len() < 2 || document.first_id_for(id) == first_id;
        let tile = id.checked_sub(first_id).and_then(|id| Tile::from_id(id.try_into().ok()?));
        let tile = tile.filter(|_| is_of_that_tileset).ok_or_else(|| {
            let last_id = u64::from(first_id) + 7;
            let expected =
                format!("tiles are the first eight of one tileset, here ids {first_id} to {last_id}");
            Error::not_a_tile(format!("Tiled's id {id}"), pos, &expected)
        })?;
        visit(pos, tile, id != cell);
        Ok(())
    })
}
