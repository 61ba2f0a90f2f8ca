//! Showing a map in egui, for the editor window and the game window.

mod camera;
mod tile_layer;

pub use camera::Camera;
pub(crate) use tile_layer::TileLayer;
