//! A scene's tilesets, and the numbers by which its layers name their tiles.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::art::Flips;
use crate::object::Value;
use crate::tile::TILED_FLIP_BITS;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A tile among those of all a scene's tilesets, with its flips in the top bits: Tiled's "gid".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub u32);

impl TileId {
    pub fn new(id: u32, flips: Flips) -> TileId {
        let bit = |is_on: bool, bit: u32| if is_on { bit } else { 0 };
        let flips =
            bit(flips.horizontal, HORIZONTAL) | bit(flips.vertical, VERTICAL) | bit(flips.diagonal, DIAGONAL);
        TileId(id & !TILED_FLIP_BITS | flips)
    }

    /// Without its flips. 0 is no tile.
    pub fn id(self) -> u32 {
        self.0 & !TILED_FLIP_BITS
    }

    pub fn flips(self) -> Flips {
        let has = |bit: u32| self.0 & bit != 0;
        Flips { horizontal: has(HORIZONTAL), vertical: has(VERTICAL), diagonal: has(DIAGONAL) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImageFile {
    /// The file that names it.
    pub named_in: PathBuf,
    /// Its path from there, as written.
    pub name: String,
    /// The colour that stands for nothing.
    pub clear_color: Option<[u8; 3]>,
}

#[derive(Clone, Debug, Default)]
pub struct SceneTileset {
    pub name: String,
    pub first_id: u32,
    /// None for a collection of images, and for a tileset whose file could not be read.
    pub image: Option<ImageFile>,
    /// Of a tile, in pixels.
    pub size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    /// Old files leave it to the image.
    pub columns: Option<u32>,
    /// How far from their cells its tiles are drawn, in pixels.
    pub offset: [i32; 2],
    /// Whether its tiles are scaled to the cells that they stand in.
    pub is_scaled_to_cells: bool,
    /// Where in its box a tile object's place is, as shares of its width and height, if not at the bottom left.
    pub alignment: Option<[f64; 2]>,
    /// Those that the file says something about, by their numbers.
    pub tiles: BTreeMap<u32, SceneTile>,
}

#[derive(Clone, Debug, Default)]
pub struct SceneTile {
    /// Tiled's class or type, or LDtk's first enum tag.
    pub class: String,
    pub fields: BTreeMap<String, Value>,
    /// The share of the tile that its collision shapes cover, from 0 to 1.
    pub collision: f64,
    /// The name of the terrain at each side and corner that has one.
    pub terrains: Vec<String>,
    /// In a collection of images.
    pub image: Option<ImageFile>,
    /// The part of that image, as left, top, width and height.
    pub part: Option<[u32; 4]>,
}

impl SceneTileset {
    /// A tile's width and height in pixels.
    pub fn size_of(&self, number: u32) -> [u32; 2] {
        let part = self.tiles.get(&number).and_then(|tile| tile.part);
        part.map_or(self.size, |[_, _, width, height]| [width, height])
    }
}

/// The place of a tile's tileset among these, and its number there.
pub(super) fn find_tile(tilesets: &[SceneTileset], tile: TileId) -> Option<(usize, u32)> {
    let index = tilesets.partition_point(|tileset| tileset.first_id <= tile.id()).checked_sub(1)?;
    Some((index, tile.id() - tilesets[index].first_id))
}
