//! Pictures of maps with their overlays, for `editor render`, diffs and reports.

mod colors;
mod overlay;
mod picture;
#[cfg(test)]
mod tests;

pub use colors::{heat, room_tint};
pub use picture::{MAX_SCALE, Picture, PictureError, write_png};
