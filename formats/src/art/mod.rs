//! Art layers: pictures laid over a map's tiles, which change nothing about play.

mod block;
mod grid;
mod layer;
mod tile;

pub(crate) use block::TileCodes;
pub use grid::ArtGrid;
pub use layer::{ArtLayer, MAX_LAYER_NAME_BYTES, MAX_LAYERS, MAX_TILESETS_IN_LAYER};
pub use tile::{ArtTile, Flips};
