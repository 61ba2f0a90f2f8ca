//! What a Tiled file holds, whichever its syntax.

use super::cells::{Cells, ERASED, Encoding};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Pos, Rect};
use crate::map::checked_size;
use crate::tile::TILED_FLIP_BITS;

/// Of the layer in a new file.
pub(super) const LAYER_NAME: &str = "tiles";
/// Far enough from overflow that sizes can be added to it.
const MAX_COORDINATE: i64 = 1 << 28;
const MAX_NAMES_LISTED: usize = 20;

/// Attributes of a map, a layer or its data that follow from the tiles, or from who saved the file and how.
pub(super) const INCIDENTAL: [&str; 11] = [
    "width",
    "height",
    "startx",
    "starty",
    "version",
    "tiledversion",
    "nextlayerid",
    "nextobjectid",
    "encoding",
    "compression",
    "compressionlevel",
];

#[derive(Default)]
pub(super) struct Document<'a> {
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) is_infinite: bool,
    pub(super) orientation: String,
    /// By their first ids.
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer<'a>>,
    /// How many layers hold objects or a picture.
    pub(super) other_layers: usize,
    pub(super) has_properties: bool,
}

/// A tileset that is in a file of its own shows only its first id here.
pub(super) struct Tileset {
    pub(super) first_id: u32,
    pub(super) name: Option<String>,
    /// How many tiles its picture holds. A collection of pictures may skip ids, and has no such number.
    pub(super) count: Option<u32>,
}

/// A tile layer: one block of cells, or in an infinite map any number.
pub(super) struct Layer<'a> {
    pub(super) name: String,
    pub(super) encoding: Encoding,
    pub(super) blocks: Vec<(Rect, Cells<'a>)>,
}

/// A block to be added to an infinite map, with its cells already in the layer's encoding.
pub(super) struct Chunk {
    pub(super) area: Rect,
    pub(super) encoding: Encoding,
    pub(super) cells: String,
}

/// Which tile layer is the map, by name or else by number from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerChoice {
    pub(crate) chosen: Option<String>,
    /// Counts only in a file that has several.
    pub(crate) usual: Option<String>,
}

pub(super) fn block_area(x: i64, y: i64, width: u64, height: u64) -> Result<Rect, Error> {
    let (width, height) = checked_size(width, height)?;
    if ![x, y].iter().all(|value| (-MAX_COORDINATE..MAX_COORDINATE).contains(value)) {
        let message = format!("tiles at ({x}, {y}) are too far from the origin");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(Rect::new(Pos::new(x as i32, y as i32), width as i32, height as i32))
}

impl Document<'_> {
    pub(super) fn choose_layer(&self, choice: &LayerChoice) -> Result<usize, Error> {
        let count = self.layers.len();
        let wanted = choice.chosen.as_deref().or(choice.usual.as_deref().filter(|_| count > 1));
        let candidates = wanted.map_or_else(|| (0..count).collect(), |wanted| self.layers_called(wanted));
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
            (_, None) => format!("the map has {count} tile layers; choose one from {names}"),
        };
        Err(Error::new(ErrorKind::WhichLayer, message))
    }

    /// Those with exactly this name, or else with it in another letter case, or else with this number.
    fn layers_called(&self, wanted: &str) -> Vec<usize> {
        let by_name = |_, name: &str| name == wanted;
        let in_any_case = |_, name: &str| name.eq_ignore_ascii_case(wanted);
        let by_number = |index: usize, _: &str| wanted.parse() == Ok(index + 1);
        let passing = |test: &dyn Fn(usize, &str) -> bool| -> Vec<usize> {
            (0..self.layers.len()).filter(|&index| test(index, &self.layers[index].name)).collect()
        };
        [passing(&by_name), passing(&in_any_case), passing(&by_number)]
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    fn tileset_index(&self, id: u32) -> usize {
        self.tilesets.partition_point(|tileset| tileset.first_id <= id).saturating_sub(1)
    }

    /// The first id of the tileset that `id` belongs to.
    pub(super) fn first_id_for(&self, id: u32) -> u32 {
        self.tilesets.get(self.tileset_index(id)).map_or(1, |tileset| tileset.first_id)
    }

    /// How many tiles the tileset that `id` belongs to has, as far as this file shows.
    pub(super) fn tileset_length(&self, id: u32) -> u32 {
        let index = self.tileset_index(id);
        let next_id = self.tilesets.get(index + 1).map_or(!TILED_FLIP_BITS, |next| next.first_id);
        let count = self.tilesets.get(index).and_then(|tileset| tileset.count);
        next_id.saturating_sub(self.first_id_for(id)).min(count.unwrap_or(u32::MAX))
    }

    /// What the file holds besides one tile layer, in words.
    pub(super) fn unread(&self) -> Vec<String> {
        let layers = match self.layers.len() - 1 + self.other_layers {
            0 => None,
            1 => Some("the other layer".to_owned()),
            count => Some(format!("the {count} other layers")),
        };
        layers.into_iter().chain(self.has_properties.then(|| "the custom properties".to_owned())).collect()
    }
}

impl Layer<'_> {
    /// Visits each cell that is not erased, at its place in Tiled's coordinates.
    pub(super) fn for_each_drawn(
        &self,
        mut visit: impl FnMut(Pos, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut visit_drawn =
            |pos, cell: u32| if cell & !TILED_FLIP_BITS == ERASED { Ok(()) } else { visit(pos, cell) };
        self.blocks.iter().try_for_each(|(area, cells)| cells.for_each(*area, &mut visit_drawn))
    }
}
