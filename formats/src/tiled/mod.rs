//! Maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). One tile layer is the map, and a tile's
//! id is its place in its tileset.

mod cells;
mod dressing;
mod tileset;
mod tmj;
mod tmx;

use std::io::{self, Write};
use std::path::Path;

use cells::Cells;
pub(crate) use dressing::fingerprint;
pub use tileset::TILESET_FILE_NAME;
pub(crate) use tileset::write_tileset_beside;

use crate::map::checked_size;
use crate::save::Habits;
use crate::{Error, ErrorKind, Format, LoadOptions, Loaded, MAX_SIDE, Map, Pos, Rect, Tile};

/// The top bits of a cell, which say how its tile is mirrored or turned.
pub(crate) const FLIP_BITS: u32 = 0xf000_0000;
const ERASED: u32 = 0;
const LAYER_NAME: &str = "tiles";
/// Far enough from overflow that sizes can be added to it.
const MAX_COORDINATE: i64 = 1 << 28;
const MAX_NAMES_LISTED: usize = 20;

/// What both kinds of file hold.
#[derive(Default)]
struct Document<'a> {
    width: u64,
    height: u64,
    is_infinite: bool,
    orientation: String,
    /// Each tileset's first id, and its name unless it is in a file of its own.
    tilesets: Vec<(u32, Option<String>)>,
    layers: Vec<Layer<'a>>,
    /// How many layers hold objects or a picture.
    other_layers: usize,
    has_properties: bool,
}

/// A tile layer: one block of cells, or in an infinite map any number.
struct Layer<'a> {
    name: String,
    blocks: Vec<(Rect, Cells<'a>)>,
}

/// Where in its file a map was found.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    layer: usize,
    /// What else the file holds, in words.
    pub(crate) unread: Vec<String>,
}

fn block_area(x: i64, y: i64, width: u64, height: u64) -> Result<Rect, Error> {
    let (width, height) = checked_size(width, height)?;
    if ![x, y].iter().all(|value| (-MAX_COORDINATE..MAX_COORDINATE).contains(value)) {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("tiles at ({x}, {y}) are too far from the origin"),
        ));
    }
    Ok(Rect::new(Pos::new(x as i32, y as i32), width as i32, height as i32))
}

fn parse(text: &str, format: Format) -> Result<Document<'_>, Error> {
    let mut document = if format == Format::Tmx { tmx::parse(text) } else { tmj::parse(text) }?;
    if matches!(document.orientation.as_str(), "hexagonal" | "staggered") {
        let message = format!("the map is {}, and dungeons have square tiles", document.orientation);
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    document.tilesets.sort();
    Ok(document)
}

pub(crate) fn read(text: &str, format: Format, options: &LoadOptions) -> Result<Loaded, Error> {
    let document = parse(text, format)?;
    let index = document.choose_layer(options)?;
    let layer = &document.layers[index];
    let frame = document.frame(layer)?;
    let (width, mut tiles) =
        (frame.width() as usize, vec![Tile::Void; (frame.width() * frame.height()) as usize]);
    let (mut first_id, mut has_flips) = (None, false);
    layer.for_each_drawn(|pos, cell| {
        let (pos, id) = (pos - frame.min, cell & !FLIP_BITS);
        has_flips |= id != cell;
        let first_id = *first_id.get_or_insert_with(|| document.first_id_for(id));
        let tile = id.checked_sub(first_id).and_then(|id| Tile::from_id(id.try_into().ok()?));
        let tile = tile.filter(|_| document.tilesets.len() < 2 || document.first_id_for(id) == first_id);
        tiles[pos.y as usize * width + pos.x as usize] = tile.ok_or_else(|| {
            let expected = format!(
                "tiles are the first eight of one tileset, here ids {first_id} to {}",
                u64::from(first_id) + 7
            );
            Error::not_a_tile(format!("Tiled's id {id}"), pos, &expected)
        })?;
        Ok(())
    })?;
    let tile = |pos: Pos| tiles[pos.y as usize * width + pos.x as usize];
    let mut loaded = Loaded::new(Map::from_fn(frame.width(), frame.height(), tile)?);
    let has_names = layer.name != LAYER_NAME
        || document.tilesets.iter().any(|(_, name)| name.as_deref() != Some(tileset::NAME));
    let passed_over = [(has_flips, "flip bits"), (has_names, "tileset and layer names")];
    for (_, what) in passed_over.into_iter().filter(|&(is_there, _)| is_there) {
        loaded.notes.push(format!("Tiled's {what} are not map data, and were passed over"));
    }
    let unread = document.unread();
    if !unread.is_empty() {
        loaded.notes.push(format!("only the layer {:?} was read, not {}", layer.name, unread.join(" or ")));
    }
    if frame.min != Pos::ZERO {
        loaded.notes.push(format!("Tiled's {} became the map's top left tile", frame.min));
    }
    loaded.style.habits = Habits::Tiled(Source { layer: index, unread });
    Ok(loaded)
}

impl Document<'_> {
    fn choose_layer(&self, options: &LoadOptions) -> Result<usize, Error> {
        let count = self.layers.len();
        let wanted = options.layer.as_deref().or(options.usual_layer.as_deref().filter(|_| count > 1));
        let named = |matches: &dyn Fn(&str) -> bool| {
            (0..count).filter(|&index| matches(&self.layers[index].name)).collect()
        };
        let candidates: [Vec<usize>; 3] = match wanted {
            None => [(0..count).collect(), Vec::new(), Vec::new()],
            Some(wanted) => [
                named(&|name| name == wanted),
                named(&|name| name.eq_ignore_ascii_case(wanted)),
                wanted
                    .parse::<usize>()
                    .into_iter()
                    .filter(|number| (1..=count).contains(number))
                    .map(|number| number - 1)
                    .collect(),
            ],
        };
        let candidates = candidates.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
        let names = (1..)
            .zip(&self.layers)
            .take(MAX_NAMES_LISTED)
            .map(|(number, layer)| format!("{number} {:?}", layer.name));
        let names = names.collect::<Vec<_>>().join(", ");
        let message = match (candidates.as_slice(), wanted) {
            (&[index], _) => return Ok(index),
            _ if count == 0 => "the map has no tile layer".to_owned(),
            ([], Some(wanted)) => format!("the map has no tile layer {wanted:?}, only {names}"),
            (_, Some(wanted)) => {
                format!("several tile layers are called {wanted:?}; choose by number from {names}")
            }
            (_, None) => format!("the map has {count} tile layers; choose one with `--layer` from {names}"),
        };
        Err(Error::new(ErrorKind::WhichLayer, message))
    }

    /// The map's stated size, and for an infinite map whatever is drawn beyond it.
    fn frame(&self, layer: &Layer) -> Result<Rect, Error> {
        let cells: i64 = layer.blocks.iter().map(|(area, _)| i64::from(area.width() * area.height())).sum();
        if cells > i64::from(MAX_SIDE * MAX_SIDE) {
            let message = format!("the layer has {cells} cells; the limit is {MAX_SIDE} tiles a side");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let mut frame = block_area(0, 0, self.width, self.height)?;
        if self.is_infinite {
            layer.for_each_drawn(|pos, _| {
                frame = frame.union(Rect::new(pos, 1, 1));
                Ok(())
            })?;
        } else {
            frame = layer.blocks.iter().map(|&(area, _)| area).fold(frame, Rect::union);
        }
        checked_size(frame.width() as u64, frame.height() as u64)?;
        Ok(frame)
    }

    /// The first id of the tileset that `id` belongs to.
    fn first_id_for(&self, id: u32) -> u32 {
        let index = self.tilesets.partition_point(|&(first, _)| first <= id).saturating_sub(1);
        self.tilesets.get(index).map_or(1, |&(first, _)| first)
    }

    fn unread(&self) -> Vec<String> {
        let layers = match self.layers.len() - 1 + self.other_layers {
            0 => None,
            1 => Some("the other layer".to_owned()),
            count => Some(format!("the {count} other layers")),
        };
        layers.into_iter().chain(self.has_properties.then(|| "the custom properties".to_owned())).collect()
    }
}

impl Layer<'_> {
    fn for_each_drawn(&self, mut visit: impl FnMut(Pos, u32) -> Result<(), Error>) -> Result<(), Error> {
        self.blocks.iter().try_for_each(|(area, cells)| {
            cells.for_each(
                *area,
                |pos, cell| if cell & !FLIP_BITS == ERASED { Ok(()) } else { visit(pos, cell) },
            )
        })
    }
}

/// A new file that uses our own tileset.
pub(crate) fn write(map: &Map, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let cell = |pos| u32::from(map.tile(pos).id()) + 1;
    let rows = cells::as_rows(map.bounds(), cell);
    if format == Format::Tmx { tmx::write(map, &rows, out) } else { tmj::write(map, &rows, out) }
}

/// Whether writing the file at `path` anew would change nothing but its map.
pub(crate) fn is_plain(path: &Path, format: Format) -> bool {
    let compare = || {
        let mut fresh = Vec::new();
        write(&Map::new(1, 1)?, format, &mut fresh)?;
        let (old, options) = (crate::read_text(path, crate::load::MAX_FILE_BYTES)?, LoadOptions::default());
        Ok::<_, Error>(
            fingerprint(&old, format, &options)?
                == fingerprint(&String::from_utf8_lossy(&fresh), format, &options)?,
        )
    };
    compare().unwrap_or(false)
}

/// The file at `path` with only the changed cells of its layer replaced, so that its tilesets, other
/// layers and flips stay. There is none if the map no longer has the layer's size.
pub(crate) fn updated(map: &Map, path: &Path, format: Format, source: &Source) -> Option<String> {
    let mut text = crate::read_text(path, crate::load::MAX_FILE_BYTES).ok()?;
    let document = parse(&text, format).ok().filter(|document| !document.is_infinite)?;
    let [(area, old)] = document.layers.get(source.layer)?.blocks.as_slice() else { return None };
    if *area != map.bounds() {
        return None;
    }
    let mut cells = Vec::new();
    old.for_each(*area, |_, cell| {
        cells.push(cell);
        Ok(())
    })
    .ok()?;
    let drawn = cells.iter().map(|cell| cell & !FLIP_BITS).find(|&id| id != ERASED);
    let first_id = document.first_id_for(drawn.unwrap_or(ERASED));
    let cell = |pos: Pos| {
        let (old, tile) = (cells[(pos.y * map.width() + pos.x) as usize], map.tile(pos));
        let new = first_id.saturating_add(tile.id().into());
        let is_same = old & !FLIP_BITS == new || old == ERASED && tile == Tile::Void;
        if is_same { old } else { new }
    };
    let (range, data) = match format {
        Format::Tmx => tmx::replacement(&text, source.layer, old, *area, cell)?,
        _ => tmj::replacement(&text, &document.layers[..=source.layer], *area, cell)?,
    };
    drop(document);
    text.replace_range(range, &data);
    Some(text)
}
