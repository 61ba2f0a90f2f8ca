//! What can be shown over a map. Each overlay is one file that adds shapes to a drawing, and one line of
//! [`ALL`], from which come its menu entry, button, key, setting and `--overlay` value.

pub mod changes;
pub mod contest;
mod difficulty;
mod distance;
mod enemies;
mod extent;
mod graph;
mod grid;
pub mod heatmap;
pub mod key_graph;
mod links;
pub mod notes;
pub mod objects;
mod overlay;
mod path;
pub mod play;
mod problems;
pub mod progression;
mod rooms;
pub mod study;
mod wake;

pub use extent::{Extent, Medium};
pub use overlay::{Overlay, OverlayInput, WindowSwitch};

use crate::analysis::Extras;
use crate::drawing::Drawing;

/// In the order in which they are listed and drawn.
pub const ALL: &[&Overlay] = &[
    &rooms::OVERLAY,
    &problems::OVERLAY,
    &graph::OVERLAY,
    &path::OVERLAY,
    &distance::OVERLAY,
    &links::OVERLAY,
    &wake::OVERLAY,
    &enemies::OVERLAY,
    &difficulty::OVERLAY,
    &progression::OVERLAY,
    &grid::OVERLAY,
];

fn chosen(is_chosen: impl Fn(&str) -> bool) -> impl Iterator<Item = &'static Overlay> {
    ALL.iter().copied().filter(move |overlay| is_chosen(overlay.name))
}

/// What an analysis must hold for the overlays whose names are chosen.
pub fn extras_for(is_chosen: impl Fn(&str) -> bool) -> Extras {
    chosen(is_chosen).fold(Extras::NONE, |extras, overlay| extras.and(overlay.needs))
}

/// Those overlays, the objects, and the differences if the map is being compared.
pub fn draw(input: &OverlayInput, is_chosen: impl Fn(&str) -> bool) -> Drawing {
    let mut drawing = Drawing::default();
    for overlay in chosen(is_chosen) {
        (overlay.draw)(input, &mut drawing);
    }
    if input.extent.medium == Medium::Window {
        links::draw(input, &mut drawing);
    }
    // Their colours go over the overlays' tints, and their sprites under the overlays' lines.
    let overlaid = std::mem::take(&mut drawing.ground);
    objects::draw(&input.analysis.level, input.flags.as_ref(), input.extent, &mut drawing);
    drawing.ground.extend(overlaid);
    changes::draw(input, &mut drawing);
    drawing
}
