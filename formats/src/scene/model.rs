//! What a Tiled or LDtk file holds, in one shape for both, and with no meaning given to it yet.

use std::collections::BTreeMap;

use super::tileset::{ImageFile, SceneTileset, TileId, find_tile};
use crate::geometry::{Pos, Rect};
use crate::object::Value;

/// Custom properties or fields. A reference to an object is the text of its id, and a null is left out.
pub type Fields = BTreeMap<String, Value>;

/// The property or level field that marks a file as one that Doppelforge wrote.
pub const OWN_MARK: &str = "doppelforge";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Tiled,
    Ldtk,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub tool: Tool,
    /// The width and height of the file's usual cell, in pixels.
    pub cell: [u32; 2],
    /// By their first ids.
    pub tilesets: Vec<SceneTileset>,
    /// A Tiled map is one level.
    pub levels: Vec<SceneLevel>,
    /// The groups of levels that are walked between without a break.
    pub worlds: Vec<World>,
    /// What could not be read, and was done without.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct World {
    pub name: String,
    /// Places in [`Scene::levels`].
    pub levels: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct SceneLevel {
    /// Empty for a Tiled map.
    pub name: String,
    /// Its top left corner in its world, in pixels.
    pub origin: [i64; 2],
    /// In pixels.
    pub size: [u32; 2],
    /// Whether it has no edge, so that cells may lie anywhere.
    pub is_infinite: bool,
    pub background: Option<[u8; 3]>,
    pub fields: Fields,
    /// From the bottom up. A group is not a layer: its offset, opacity and visibility are in those that it holds.
    pub layers: Vec<SceneLayer>,
}

#[derive(Clone, Debug, Default)]
pub struct SceneLayer {
    pub name: String,
    /// The groups that hold it, the outermost first.
    pub groups: Vec<String>,
    pub class: String,
    pub fields: Fields,
    pub is_hidden: bool,
    pub is_locked: bool,
    /// Whether it is for tiles or values, though it may have none yet, and not for objects or a picture.
    pub is_of_cells: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// From its level's corner, in pixels.
    pub offset: [f64; 2],
    /// The size of its cells, in pixels.
    pub cell: [u32; 2],
    /// A Tiled layer's [`TileId`]s, or an IntGrid's values.
    pub blocks: Vec<Block>,
    /// For an IntGrid, the names of its values.
    pub value_names: Option<BTreeMap<u32, String>>,
    /// An LDtk layer's tiles, in the order of drawing. They may overlap, and lie between cells.
    pub loose_tiles: Vec<LooseTile>,
    pub objects: Vec<SceneObject>,
    pub picture: Option<Picture>,
}

/// Cells in rows from the top down, of which 0 is empty.
#[derive(Clone, Debug)]
pub struct Block {
    pub area: Rect,
    pub cells: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct LooseTile {
    /// Its top left corner in the layer, in pixels.
    pub at: [i32; 2],
    pub tile: TileId,
    pub opacity: f32,
}

/// A Tiled image layer, or the background picture of an LDtk level.
#[derive(Clone, Debug)]
pub struct Picture {
    pub image: ImageFile,
    /// The part that is shown, as left, top, width and height, if that is not the whole.
    pub part: Option<[u32; 4]>,
    pub scale: [f64; 2],
}

#[derive(Clone, Debug, Default)]
pub struct SceneObject {
    /// Tiled's number or LDtk's `iid`.
    pub id: String,
    /// Tiled's class or type, which may come from a template or a tile, or LDtk's identifier.
    pub class: String,
    pub name: String,
    /// The top left corner of its box before it is turned, in its layer, in pixels.
    pub corner: [f64; 2],
    pub size: [f64; 2],
    /// The point that its editor gives as its place, and that it is turned about.
    pub pivot: [f64; 2],
    /// Degrees clockwise.
    pub rotation: f64,
    pub shape: Shape,
    pub is_hidden: bool,
    pub tile: Option<TileId>,
    pub fields: Fields,
    /// The names of those fields that refer to objects.
    pub links: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// With no size, a point.
    #[default]
    Box,
    Ellipse,
    /// Corners, from the pivot.
    Polygon(Vec<[f64; 2]>),
    /// A polyline or a text, which covers nothing.
    Mark,
}

impl Scene {
    /// Whether Doppelforge wrote it, so that it needs no mapping.
    pub fn is_ours(&self) -> bool {
        self.levels.iter().any(|level| level.fields.keys().any(|name| name.eq_ignore_ascii_case(OWN_MARK)))
    }

    /// The place of a tile's tileset in [`tilesets`](Scene::tilesets), and its number there.
    pub fn find_tile(&self, tile: TileId) -> Option<(usize, u32)> {
        find_tile(&self.tilesets, tile)
    }
}

impl SceneLayer {
    /// The cells of its blocks that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, u32)> {
        self.blocks.iter().flat_map(|block| {
            let rows = (block.area.min.y..).zip(block.cells.chunks(block.area.width().max(1) as usize));
            rows.flat_map(|(y, row)| {
                let drawn = (block.area.min.x..).zip(row).filter(|&(_, &cell)| cell != 0);
                drawn.map(move |(x, &cell)| (Pos::new(x, y), cell))
            })
        })
    }

    /// Its name after those of its groups: "Cellar/Walls".
    pub fn path(&self) -> String {
        self.groups.iter().map(|group| format!("{group}/")).collect::<String>() + &self.name
    }
}
