//! What is drawn over a map, as plain shapes. An overlay adds to a [`Drawing`]; the window, `render` and the
//! report each paint one, and know nothing of what its shapes mean.
//!
//! Places are in tiles. Widths of lines and sizes of text are in points, so they stay the same at any zoom.

mod arrow;
pub mod colors;
mod label;
mod shape;
mod wash;

pub use arrow::arrow;
pub use label::{Label, PlacedLabel, TextLine, place_labels};
pub use shape::{Anchor, BADGE_RADIUS, Shape, Sign, Size, Stroke};
pub use wash::Wash;

/// Its parts are painted in this order.
#[derive(Default)]
pub struct Drawing {
    pub wash: Option<Wash>,
    pub ground: Vec<Shape>,
    /// The most important first, because one that would cover an earlier one gives way.
    pub labels: Vec<Label>,
    /// What must be seen. Labels make way for the circles and badges among these.
    pub signs: Vec<Shape>,
}

impl Drawing {
    /// Adds enemies. A crowded room has no free place for its label, so they go over labels, but under other signs.
    pub(crate) fn add_figures(&mut self, figures: impl IntoIterator<Item = Shape>) {
        self.signs.splice(..0, figures);
    }
}
