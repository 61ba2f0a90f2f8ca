//! Sets of tiles and the searches over them that rooms, fills, rules and bots share.

mod distances;
mod line;
mod mask;
mod picker;
mod planes;
mod points;
mod regions;

pub use distances::{Distances, Flood};
pub use line::line_is_clear;
pub use mask::{Mask, Span};
pub use picker::TilePicker;
pub use planes::BitPlanes;
pub use points::{middle_of, offset_of, tile_at};
pub use regions::{Connectivity, Regions};
