//! Saving a map into the Tiled file that it came from. Only the cells that differ are written, so the
//! file's tilesets, other layers, flips and layout all stay.

use std::collections::{BTreeSet, HashMap};

use super::cells::{ERASED, in_order};
use super::document::{Chunk, Document, Layer};
use super::read::frame;
use super::syntax::Syntax;
use crate::geometry::{Pos, Rect};
use crate::map::Map;
use crate::splice::Splice;
use crate::tile::{TILED_FLIP_BITS, Tile};

/// The side of the chunks that Tiled writes.
const CHUNK_SIDE: i32 = 16;

/// The text with `map` in one of its tile layers, or why the file cannot take it.
pub(crate) fn updated(old: &str, syntax: Syntax, layer_index: usize, map: &Map) -> Result<String, String> {
    let unreadable = || "the file is no longer the map that was opened".to_owned();
    let document = syntax.parse(old).map_err(|_| unreadable())?;
    let layer = document.layers.get(layer_index).ok_or_else(unreadable)?;
    let frame = frame(&document, layer).map_err(|_| unreadable())?;
    if !document.is_infinite && layer.blocks.iter().any(|(area, _)| *area != map.bounds()) {
        return Err("the map was resized".to_owned());
    }
    let file_origin = map.file_origin().filter(|_| document.is_infinite);
    let writer =
        CellWriter::new(&document, layer, map, file_origin.map_or(frame.min, |at| Pos::new(at.x, at.y)));

    let mut splice = Splice::of(old);
    for (area, cells) in &layer.blocks {
        let old_cells = cells.to_vec(*area).map_err(|_| unreadable())?;
        let new_cells = in_order(*area).zip(&old_cells).map(|(pos, &old)| writer.cell(pos, old));
        let new_cells = new_cells.collect::<Result<Vec<u32>, String>>()?;
        if new_cells != old_cells {
            cells.replace(old, &new_cells, &mut splice).ok_or_else(unreadable)?;
        }
    }
    let text = splice.finish();
    let chunks = if document.is_infinite { new_chunks(layer, &writer)? } else { Vec::new() };
    if chunks.is_empty() {
        return Ok(text);
    }
    syntax.with_chunks(&text, layer_index, &chunks).ok_or_else(unreadable)
}

/// Turns the map's tiles into the ids of the tileset that the layer uses.
struct CellWriter<'a> {
    map: &'a Map,
    /// Where on Tiled's grid the map's top left tile is.
    origin: Pos,
    first_id: u32,
    tileset_length: u32,
    /// Where void is drawn, an infinite map would grow to hold it.
    erases_void: bool,
}

impl<'a> CellWriter<'a> {
    fn new(document: &Document, layer: &Layer, map: &'a Map, origin: Pos) -> CellWriter<'a> {
        let mut first_drawn = None;
        // Damaged cells are reported when they are decoded to be compared.
        let _ = layer.for_each_drawn(|_, cell| {
            first_drawn.get_or_insert(cell & !TILED_FLIP_BITS);
            Ok(())
        });
        let id = first_drawn.unwrap_or(ERASED);
        CellWriter {
            map,
            origin,
            first_id: document.first_id_for(id),
            tileset_length: document.tileset_length(id),
            erases_void: document.is_infinite,
        }
    }

    /// What the cell at Tiled's `pos`, which holds `old`, must become.
    fn cell(&self, pos: Pos, old: u32) -> Result<u32, String> {
        let tile = self.map.tile(pos - self.origin);
        let (old_id, id) = (old & !TILED_FLIP_BITS, self.first_id.saturating_add(tile.id().into()));
        if old_id == id || old_id == ERASED && tile == Tile::Void {
            Ok(old)
        } else if tile == Tile::Void && self.erases_void {
            Ok(ERASED)
        } else if u32::from(tile.id()) < self.tileset_length {
            Ok(id)
        } else {
            let (length, name) = (self.tileset_length, tile.name());
            Err(format!("its tileset has only {length} of the 8 tiles, and none for the {name} at {pos}"))
        }
    }
}

/// The chunks that hold what is drawn outside the layer's own.
fn new_chunks(layer: &Layer, writer: &CellWriter) -> Result<Vec<Chunk>, String> {
    let corner_of = |pos: Pos| pos - Pos::new(pos.x.rem_euclid(CHUNK_SIDE), pos.y.rem_euclid(CHUNK_SIDE));
    // Other programs write blocks of any size, so each square of the grid lists those that reach into it.
    let mut blocks_by_corner: HashMap<Pos, Vec<Rect>> = HashMap::new();
    for &(area, _) in &layer.blocks {
        let first = corner_of(area.min);
        for x in (first.x..area.max.x).step_by(CHUNK_SIDE as usize) {
            for y in (first.y..area.max.y).step_by(CHUNK_SIDE as usize) {
                blocks_by_corner.entry(Pos::new(x, y)).or_default().push(area);
            }
        }
    }
    let is_in_a_block = |pos: &Pos| {
        blocks_by_corner
            .get(&corner_of(*pos))
            .is_some_and(|areas| areas.iter().any(|area| area.contains(*pos)))
    };
    let drawn = writer.map.bounds().positions().filter(|&pos| writer.map.tile(pos) != Tile::Void);
    let homeless = drawn.map(|pos| pos + writer.origin).filter(|pos| !is_in_a_block(pos));
    let corners: BTreeSet<Pos> = homeless.map(corner_of).collect();

    let chunk = |corner: Pos| {
        let area = Rect::new(corner, CHUNK_SIDE, CHUNK_SIDE);
        let cells = in_order(area).map(|pos| writer.cell(pos, ERASED)).collect::<Result<Vec<_>, _>>()?;
        Ok(Chunk { area, encoding: layer.encoding, cells: layer.encoding.write(&cells, CHUNK_SIDE) })
    };
    corners.into_iter().map(chunk).collect()
}
