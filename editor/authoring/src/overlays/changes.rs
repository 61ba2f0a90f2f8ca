//! While a map is compared with another version: the map dimmed, and what differs lit up.

use art::{Color, rgb};

use super::overlay::OverlayInput;
use crate::drawing::Drawing;
use crate::drawing::colors::{BLACK, INK, faded};

/// Tiles that can now be walked on, that no longer can, and other changes.
pub const OPENED: Color = rgb(0xffc040);
pub const CLOSED: Color = rgb(0x2f7fe0);
pub const OTHER: Color = INK;

pub(super) fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let Some(diff) = &input.analysis.diff else { return };
    let wash = input.extent.wash(drawing);
    let area = wash.area;
    wash.paint(area, |_| Some(faded(BLACK, 0.43)));
    for cell in diff.layers.iter().flat_map(|layer| layer.places_in(area)) {
        if let Some(pixel) = wash.pixel_of(cell) {
            wash.image[pixel] = faded(OTHER, 0.15);
        }
    }
    for run in diff.patch.runs() {
        let color = match (run.before().is_walkable(), run.after().is_walkable()) {
            (false, true) => faded(OPENED, 0.75),
            (true, false) => faded(CLOSED, 0.75),
            _ => faded(OTHER, 0.3),
        };
        // Far out, a pixel lights up for any of its tiles, so that no change is too small to see.
        for tile in run.area().intersection(wash.area).positions() {
            if let Some(pixel) = wash.pixel_of(tile) {
                wash.image[pixel] = color;
            }
        }
    }
}
