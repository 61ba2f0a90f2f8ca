//! Lines between the tiles, or far out between blocks of them.

use art::rgb;
use glam::Vec2;

use super::extent::Medium;
use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::colors::faded;
use crate::drawing::{Drawing, Shape, Stroke};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "grid",
    in_pictures: Some("Lines between the tiles"),
    in_window: Some(WindowSwitch {
        action: "show-grid",
        label: "Grid",
        keys: "G Ctrl+G",
        hint: "",
        icon: include_str!("../../../../assets/icons/grid.svg"),
        is_on_at_first: false,
    }),
    needs: Extras::NONE,
    draw,
};

/// Every so many lines, one is brighter.
const BLOCK: i32 = 8;

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let area = input.extent.area;
    let (least_points_apart, faint) =
        if input.extent.medium == Medium::Window { (6.0, 0.06) } else { (2.0, 0.1) };
    let mut steps = (0..4).map(|power| BLOCK.pow(power));
    let Some(step) = steps.find(|&step| step as f32 * input.extent.points_per_tile >= least_points_apart)
    else {
        return;
    };
    let mut line = |number: i32, ends: [(i32, i32); 2]| {
        let opacity = if number % (BLOCK * step) == 0 { 0.16 } else { faint };
        let ends = ends.map(|(x, y)| Vec2::new(x as f32, y as f32));
        drawing.ground.push(Shape::Line { ends, stroke: Stroke::new(1.0, faded(rgb(0xffffff), opacity)) });
    };
    for x in (area.min.x..area.max.x).filter(|x| x % step == 0) {
        line(x, [(x, area.min.y), (x, area.max.y)]);
    }
    for y in (area.min.y..area.max.y).filter(|y| y % step == 0) {
        line(y, [(area.min.x, y), (area.max.x, y)]);
    }
}
