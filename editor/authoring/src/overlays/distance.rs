//! Walking distance from the spawn, from dark to bright.

use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::Drawing;
use crate::drawing::colors::{faded, heat};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "distance",
    in_pictures: Some("Walking distance from the spawn, from dark to bright"),
    in_window: Some(WindowSwitch {
        action: "show-distance",
        label: "Walking distance",
        keys: "Ctrl+4",
        hint: "Brighter is farther from the spawn",
        icon: include_str!("../../../../assets/icons/distance.svg"),
        is_on_at_first: false,
    }),
    needs: Extras { walks: true, ..Extras::NONE },
    draw,
};

const STEPS_BETWEEN_CONTOURS: u32 = 20;

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let Some(walks) = &input.analysis.walks else { return };
    let farthest = walks.farthest().max(1) as f32;
    input.extent.wash(drawing).paint(input.extent.area, |tile| {
        let steps = walks.get(tile)?;
        let is_contour = steps.is_multiple_of(STEPS_BETWEEN_CONTOURS);
        Some(faded(heat(steps as f32 / farthest), if is_contour { 0.45 } else { 0.7 }))
    });
}
