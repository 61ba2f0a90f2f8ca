//! The sprite sheets, and a map's tiles drawn with them into plain images. It knows no window, so the game,
//! the editor and `editor render` all draw the same. Internal to Doppelforge; its API may change in any
//! release.

mod colors;
mod keys;
mod look;
mod sheets;
mod sprite;
mod things;
mod tiles;

pub use colors::{Color, TileStyle, player_color, rgb, tile_color, tinted};
pub use keys::{KeyLook, key_look};
pub use look::{LOCKED_DOOR, has_torch};
pub use sheets::{Art, ArtError, Cell, Sheet, TILE_PIXELS};
pub use sprite::{GLYPH_ADVANCE, Sprite};
pub use things::{key_cells, padlock_cells, thing_cells};
pub use tiles::{Renderer, overview, resized, swatch};
