//! Editing art layers: the brush and what it holds, the list of layers, and art in a piece of map.

mod brush;
pub(super) mod carrying;
mod layer_edit;
mod pattern;
mod region;

pub use brush::ArtBrush;
pub use layer_edit::LayerEdit;
pub use pattern::Pattern;
pub(super) use region::alike_cells;
