//! The sprite sheets and a kit's images, and a map's tiles drawn with them into plain images. It knows no window, so the game,
//! the editor and `editor render` all draw the same. Internal to Doppelforge; its API may change in any
//! release.

mod art;
mod atlas;
mod cell;
mod colors;
mod keys;
mod kit_images;
mod kit_sprite;
mod kit_tiles;
mod look;
mod room_themes;
mod scaling;
mod sheets;
mod sprite;
mod themed_look;
mod things;
mod tiles;

pub use art::Art;
pub use atlas::{BakedTiles, regridded};
pub use cell::{Cell, CellImage};
pub use colors::{Color, TileStyle, player_color, rgb, tile_color, tinted};
pub use keys::{KeyLook, key_look};
pub use kit_images::{
    DecodedImages, ImageFault, KitImageId, MAX_IMAGE_SIDE, MAX_KIT_PIXELS, image_size, placeholder,
};
pub use kit_sprite::{icon_cell, species_cell, sprite_cell};
pub use kit_tiles::tile_resolution;
pub use look::{LOCKED_DOOR, scatter};
pub use room_themes::RoomThemes;
pub use scaling::resized;
pub use sheets::{ArtError, Sheet, TILE_PIXELS};
pub use sprite::{GLYPH_ADVANCE, Sprite};
pub use themed_look::has_torch;
pub use things::{is_used, key_cells, own_icon, padlock_cells, thing_cells};
pub use tiles::{Renderer, overview, swatch};
