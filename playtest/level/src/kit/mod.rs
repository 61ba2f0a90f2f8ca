//! Kits: a designer's own enemies, objects and art, as data. A kit may come from a stranger, so reading one
//! checks every value against a limit. Each section has a file here, and `whole.rs` puts them together.

pub mod enemies;
mod error;
mod object_fields;
mod objects;
mod pieces;
mod source;
pub(crate) mod sprite;
pub mod syntax;
pub mod text_edit;
mod theme;
mod tile_art;
mod tileset;
mod whole;

pub use error::{KitError, quoted};
pub use source::{KitImages, KitSource, MAX_IMAGE_BYTES, MAX_IMAGES};
pub use sprite::{Animation, BuiltInSprite, Picture, SheetSprite, SpriteDef, SpritePose};
pub use theme::{ClassArt, Theme};
pub use tile_art::TileArt;
pub use tileset::{LARGEST_TILE, Tileset, WIDEST_GAP};
pub use whole::{EMPTY_KIT, Kit};
