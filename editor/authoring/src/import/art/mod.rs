//! A scene's art as art layers and the tilesets of a kit.
//!
//! A cell of an art layer holds one tile that fills it. Tiled and LDtk also draw tiles that are larger than their
//! cells, shifted, see-through or stacked, and whole pictures. So each layer is drawn as a stack of pieces in each
//! cell. A stack that is one plain tile keeps its tileset and number; any other is composed into a new tile.

mod atlas;
mod images;
mod layers;
mod sprites;
mod stacks;

pub use atlas::ImportedArt;
pub use images::TilePictures;
pub(super) use layers::add_art;
