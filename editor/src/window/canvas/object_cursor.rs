//! Painting the selected objects' frames, and what a click or a drag is about to do with objects.

use authoring::drawing::colors::{HIGHLIGHT, faded};
use authoring::drawing::{Shape, Size, Stroke, arrow};
use authoring::editing::{Intent, Tool};
use authoring::open_map::OpenMap;
use authoring::overlays::objects::{LEAST_POINTS, cells_of};
use egui::{Painter, StrokeKind, Vec2};
use formats::{Object, Pos};
use level::grid::middle_of;
use level::things::Things;

use super::cursor::REMOVED;
use super::shapes::ShapePainter;
use crate::window::context::Context;
use crate::window::tab::Tab;
use crate::window::theme::SELECTED;

const MAX_FRAMES: usize = 2000;
const MAX_GHOSTS: usize = 300;

pub(super) fn paint(cx: &Context, painter: &Painter, map: &OpenMap, tab: &Tab) {
    let (bench, drawn) = (&map.bench, map.bench.drawn());
    let camera = tab.viewport.camera(drawn.origin);
    let selected = bench.selected_objects().iter().filter_map(|id| drawn.map.details().objects.get(id));
    let is_few = bench.selected_objects().len() < 10;
    let side = if is_few { camera.zoom.max(LEAST_POINTS) + 4.0 } else { camera.zoom.max(3.0) };
    let visible = camera.visible();
    for object in selected.filter(|object| visible.contains(object.at)).take(MAX_FRAMES) {
        let frame = egui::Rect::from_center_size(camera.middle_of(object.at), Vec2::splat(side));
        painter.rect_stroke(frame, 3.0, (1.5, SELECTED), StrokeKind::Middle);
    }

    let no_things = Things::default();
    let things = map.analysis().map_or(&no_things, |analysis| analysis.level.layout.things());
    let ghost = |object: &Object, at: Pos, opacity: f32| {
        let (center, side) = (middle_of(at).into(), Size::Points(camera.zoom.max(LEAST_POINTS)));
        let cells = cells_of(object, things, &map.kit().kit).into_iter();
        cells.map(move |(cell, tint)| Shape::Sprite { cell, center, side, tint: faded(tint, opacity) })
    };
    let link =
        |ends: &[Pos; 2], color| arrow(ends.map(middle_of), 10.0, Stroke::new(3.0, color), camera.zoom);
    let shapes: Vec<Shape> = match bench.gestures().intent() {
        Some(Intent::Place(object)) => ghost(object, object.at, 0.85).collect(),
        Some(Intent::Refuse(object, _)) => ghost(object, object.at, 0.4).collect(),
        Some(Intent::Link(ends)) => link(ends, HIGHLIGHT),
        Some(Intent::Unlink(ends)) => link(ends, image::Rgba(REMOVED.to_array())),
        Some(Intent::Select | Intent::Move | Intent::Duplicate) => Vec::new(),
        // The overlays show only what has been laid, and not a stamp that is hovering.
        None => {
            let toolbox = &cx.state.toolbox;
            let stamp = toolbox
                .stamp
                .as_ref()
                .filter(|_| toolbox.tool == Tool::Stamp && bench.gestures().dragged().is_none());
            let Some((stamp, pointed)) = stamp.zip(tab.pointed_tile(map)) else { return };
            let corner = pointed - Pos::new(stamp.width() / 2, stamp.height() / 2);
            let objects = stamp.details().objects.values().take(MAX_GHOSTS);
            objects.flat_map(|object| ghost(object, object.at + corner, 0.85)).collect()
        }
    };
    painter.extend(ShapePainter { ctx: painter.ctx(), sprites: cx.sprites, camera }.on_screen(&shapes));
}
