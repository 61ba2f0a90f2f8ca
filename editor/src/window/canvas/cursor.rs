//! Painting what the tool is about to do: its footprint, the selection and the mirror.

use art::tile_color;
use authoring::drawing::TextLine;
use authoring::drawing::colors::{INK, SHADE};
use authoring::editing::{Area, Concern, Grip, Intent, Tool, Workbench};
use authoring::open_map::OpenMap;
use egui::{Color32, Mesh, Painter, Shape, Stroke, StrokeKind, vec2};
use formats::{Rect, Tile};
use player::canvas::{Camera, color32};

use super::labels;
use crate::window::state::State;
use crate::window::tab::Tab;
use crate::window::theme::{SELECTED, rgb};

pub(super) const REMOVED: Color32 = rgb(0xff6655);
/// A more ragged area is shown by the rectangle round it.
const MAX_STRIPS: usize = 3000;

pub(super) fn paint(painter: &Painter, state: &State, map: &OpenMap, tab: &Tab) {
    let (bench, camera) = (&map.bench, &tab.camera(map));
    let is_reshaping = bench.gestures().dragged().is_some() && bench.gestures().room_drag().is_some();
    if !bench.gestures().is_carrying() && !is_reshaping {
        paint_area(painter, camera, bench.selection(), SELECTED.gamma_multiply(0.2), SELECTED);
    }
    paint_area(painter, camera, &tab.gaps, REMOVED.gamma_multiply(0.7), REMOVED);
    for gap in tab.gaps.strips() {
        painter.circle_stroke(
            camera.rect_of(*gap).center(),
            camera.zoom * 2.0 + 8.0,
            Stroke::new(2.0, REMOVED),
        );
    }
    if let Some(footprint) = bench.gestures().footprint() {
        let (fill, line) = footprint_colors(state, bench);
        paint_area(painter, camera, footprint, fill, line);
    }
    if let Some((text, pointer)) = measurement(state, bench).zip(tab.viewport.pointer) {
        let galley = labels::lay_out(painter, &[TextLine { text, size: 12.0, color: INK }]);
        labels::paint_plate(painter, galley, pointer + vec2(42.0, 22.0), Stroke::NONE);
    }
    paint_mirrors(painter, camera, state, bench);
}

/// The fill and the outline.
fn footprint_colors(state: &State, bench: &Workbench) -> (Color32, Color32) {
    let (toolbox, ink) = (&state.toolbox, color32(INK));
    let color_of = |tile| color32(tile_color(state.settings.style(), tile));
    let digs = matches!(toolbox.tool, Tool::Room | Tool::Cave | Tool::Corridor | Tool::Door);
    let is_refused =
        bench.gestures().coming_remarks().iter().any(|remark| remark.concern == Concern::Refused);
    match toolbox.tool {
        _ if is_refused => (REMOVED.gamma_multiply(0.25), REMOVED),
        Tool::EditRooms => (SELECTED.gamma_multiply(0.1), SELECTED),
        Tool::Select | Tool::Wand => (SELECTED.gamma_multiply(0.12), SELECTED),
        Tool::Objects if bench.gestures().intent() == Some(&Intent::Select) => {
            (SELECTED.gamma_multiply(0.12), SELECTED)
        }
        Tool::Objects if matches!(bench.gestures().intent(), Some(Intent::Refuse(..))) => {
            (Color32::TRANSPARENT, REMOVED)
        }
        _ if toolbox.works_on_art() && toolbox.art.hindrance(bench.map()).is_some() => {
            (Color32::TRANSPARENT, REMOVED)
        }
        _ if (digs || toolbox.cover().is_some() || toolbox.works_on_art()) && state.pointer.keys.control => {
            (REMOVED.gamma_multiply(0.2), REMOVED)
        }
        _ if bench.gestures().dragged().is_some() => (Color32::TRANSPARENT, ink),
        Tool::Room | Tool::Cave | Tool::Corridor => (color_of(Tile::Floor).gamma_multiply(0.6), ink),
        _ if toolbox.paints_tiles() => (color_of(toolbox.tile).gamma_multiply(0.45), ink),
        _ => (Color32::TRANSPARENT, ink),
    }
}

/// How large the shape being dragged out is, or how far the selection has moved.
fn measurement(state: &State, bench: &Workbench) -> Option<String> {
    let ((start, end), tool) = (bench.gestures().dragged()?, state.toolbox.tool);
    let grip = bench.gestures().room_drag().map(|drag| drag.grip).filter(|_| start != end);
    if let Some((Grip::Resize(_), with_walls)) = grip.zip(bench.gestures().footprint()) {
        let floor = with_walls.bounds().grown(-1);
        return Some(format!("{} × {}", floor.width(), floor.height()));
    }
    if bench.gestures().is_carrying() || grip == Some(Grip::Move) {
        return Some(format!("{:+}, {:+}", end.x - start.x, end.y - start.y));
    }
    let has_size = matches!(tool, Tool::Room | Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Select);
    if !has_size || start == end || state.toolbox.places_marker() {
        return None;
    }
    let frame = Rect::spanning(start, end);
    let side = frame.width().max(frame.height());
    let is_square = state.pointer.keys.shift && tool != Tool::Select;
    Some(if is_square {
        format!("{side} × {side}")
    } else {
        format!("{} × {}", frame.width(), frame.height())
    })
}

fn paint_mirrors(painter: &Painter, camera: &Camera, state: &State, bench: &Workbench) {
    let toolbox = &state.toolbox;
    let (sum, screen) = (bench.mirror_sum(), camera.screen);
    let axis = camera.to_screen(glam::Vec2::new(sum.x as f32 + 1.0, sum.y as f32 + 1.0) / 2.0);
    let mirrors = [
        (toolbox.mirror_left_right, [egui::pos2(axis.x, screen.top()), egui::pos2(axis.x, screen.bottom())]),
        (toolbox.mirror_up_down, [egui::pos2(screen.left(), axis.y), egui::pos2(screen.right(), axis.y)]),
    ];
    for (_, line) in mirrors.into_iter().filter(|&(is_on, _)| is_on) {
        painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, rgb(0xff8cc8)), 8.0, 5.0));
    }
}

fn paint_area(painter: &Painter, camera: &Camera, area: &Area, fill: Color32, line: Color32) {
    // A little more than is visible, so that the cut edges are off the screen.
    let view = camera.visible().grown(2);
    let strips = area.strips_between(view.min.x, view.max.x);
    if strips.len() > MAX_STRIPS {
        painter.rect(camera.rect_of(area.bounds()), 0.0, fill, Stroke::new(1.5, line), StrokeKind::Middle);
        return;
    }
    let visible: Area = strips.iter().map(|strip| strip.intersection(view)).collect();
    let mut mesh = Mesh::default();
    for &strip in visible.strips().iter() {
        mesh.add_colored_rect(camera.rect_of(strip), fill);
    }
    painter.add(mesh);
    let outline = visible.outline();
    for stroke in [Stroke::new(3.0, color32(SHADE).gamma_multiply(0.6)), Stroke::new(1.0, line)] {
        painter.extend(
            outline.iter().map(|ends| Shape::line_segment(ends.map(|pos| camera.corner_of(pos)), stroke)),
        );
    }
}
