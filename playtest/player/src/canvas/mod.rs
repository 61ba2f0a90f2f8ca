//! Showing a map and sprites in egui. The editor's window draws with these too.

mod camera;
mod sprites;
mod tile_layer;

pub use camera::Camera;
pub use sprites::{PlacedSprite, Sprites, color_image, color32, player_color, window_icon};
pub use tile_layer::TileLayer;
