//! Pictures of maps, for `editor render`, diffs and reports.

mod paint;
mod picture;

pub use paint::paint;
pub use picture::{MAX_SCALE, Picture, PictureError};

pub use crate::png::write_png;
