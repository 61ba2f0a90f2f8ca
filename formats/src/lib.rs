//! Read, write and change Doppelforge dungeon maps.
//!
//! A [`Map`] is a grid of [`Tile`]s, x to the right and y down, with optional [`Details`] and
//! [`ArtLayer`]s. The [`Format`] of a file follows from its extension.
//!
//! ```
//! use formats::{Map, Patch, Pos, Tile};
//!
//! let mut map = Map::from_rows(["#####", "#S..#", "#####"])?;
//! let patch = Patch::set_tiles(&map, [(Pos::new(3, 1), Tile::Boss)]);
//! patch.apply(&mut map)?;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("crypt.npy");
//! formats::save(&map, &path)?;
//! assert_eq!(formats::load(&path)?.into_map(), map);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod admitting;
mod art;
mod atomic;
mod csv;
mod decoded;
mod details;
mod difficulty_target;
mod dtype;
mod encounter;
mod error;
#[doc(hidden)]
pub mod export;
mod format;
mod geometry;
mod json;
mod json_text;
mod load;
mod map;
mod marked;
mod note;
mod npy;
mod object;
mod overrides;
mod patch;
mod picture;
mod placed_id;
mod places;
mod png;
mod ron;
mod save;
#[doc(hidden)]
pub mod scene;
mod splice;
mod text;
mod tile;
mod tiled;
mod transform;
mod whole;

pub use art::{ArtGrid, ArtLayer, ArtTile, Flips, MAX_LAYER_NAME_BYTES, MAX_LAYERS, MAX_TILESETS_IN_LAYER};
pub use atomic::write_atomically;
pub use details::{Details, RoomDetails};
pub use difficulty_target::DifficultyTarget;
pub use dtype::Dtype;
pub use encounter::{Encounter, EnemyKind};
pub use error::{Error, ErrorKind};
pub use format::Format;
pub use geometry::{FilePos, Pos, Rect};
#[doc(hidden)]
pub use json::is_own_json;
pub use load::{LoadOptions, Loaded, decode, differ_besides_maps, load, load_with};
pub use map::{MAX_SIDE, Map};
pub use note::{MAX_NOTES, Note};
pub use object::{MAX_OBJECTS, Object, Value};
pub use overrides::RuleOverrides;
pub use patch::{Patch, Run};
pub use picture::decode_png;
pub use placed_id::PlacedId;
pub use places::{Place, Places};
pub use ron::{load_notes, save_notes};
pub use save::{SaveOptions, encode, encode_over, save, save_with};
pub use text::{read_file, read_text};
pub use tile::Tile;
pub use tiled::{TILESET_FILE_NAME, write_tileset_beside};
pub use transform::Transform;
