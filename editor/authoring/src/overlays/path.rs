//! The shortest way from the spawn to the boss. The window shows it as a part of the room graph.

use formats::Pos;
use level::grid::middle_of;

use super::extent::{Extent, Medium};
use super::overlay::{Overlay, OverlayInput};
use crate::analysis::Extras;
use crate::drawing::colors::{HIGHLIGHT, SHADE};
use crate::drawing::{Drawing, Shape, Stroke};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "path",
    in_pictures: Some("The shortest way from the spawn to the boss"),
    in_window: None,
    needs: Extras { walks: true, ..Extras::NONE },
    draw,
};

pub(super) fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let Some((walks, (_, boss))) = input.analysis.walks.as_ref().zip(input.layout().boss()) else { return };
    let tiles: Vec<Pos> = walks.walk_from(boss).collect();
    let stretches = stretches(&tiles, input.extent);
    for stroke in [Stroke::new(5.0, SHADE), Stroke::new(2.5, HIGHLIGHT)] {
        drawing.ground.extend(stretches.iter().map(|ends| Shape::Line { ends: ends.map(middle_of), stroke }));
    }
}

/// The way as few straight lines. In the window they skip tiles, which turns stairs into diagonals.
fn stretches(tiles: &[Pos], extent: Extent) -> Vec<[Pos; 2]> {
    let most = extent.limit(500, 100_000);
    let in_area = tiles.iter().filter(|&&tile| extent.area.contains(tile)).count();
    let least_stride =
        if extent.medium == Medium::Window { 2 * extent.tiles_per_pixel() as usize } else { 1 };
    let stride = in_area.div_ceil(most).next_multiple_of(least_stride).max(least_stride);
    let steps = (1..tiles.len()).step_by(stride).map(|next| next - 1);
    let steps = steps.map(|at| [tiles[at], tiles[(at + stride).min(tiles.len() - 1)]]);
    let mut lines: Vec<[Pos; 2]> = steps.filter(|&[from, _]| extent.area.contains(from)).collect();
    lines.dedup_by(|next, kept| {
        let (kept_way, next_way) = (kept[1] - kept[0], next[1] - next[0]);
        let continues = kept[1] == next[0] && kept_way.x * next_way.y == kept_way.y * next_way.x;
        if continues {
            kept[1] = next[1];
        }
        continues
    });
    lines.truncate(most);
    lines
}
