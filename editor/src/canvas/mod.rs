//! Showing a map in egui, for the editor window and the game window.

mod camera;
mod tile_layer;

pub use camera::Camera;
pub use tile_layer::TileLayer;
