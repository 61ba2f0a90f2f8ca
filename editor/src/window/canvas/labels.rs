//! Painting a drawing's labels with egui: text on dark plates, which read over any tile.

use std::sync::Arc;

use authoring::drawing::colors::{INK, SHADE};
use authoring::drawing::{Label, PlacedLabel, Shape, TextLine, place_labels};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, TextFormat, Vec2, vec2};
use player::canvas::{Camera, color32};

use super::shapes::egui_stroke;

const MAX_LABELS: usize = 60;
const PADDING: Vec2 = vec2(10.0, 4.0);

/// A label under the pointer fades, so that it does not hide what is being drawn there.
pub(super) fn paint(
    painter: &Painter,
    camera: &Camera,
    labels: &[Label],
    signs: &[Shape],
    pointer: Option<Pos2>,
) {
    let near_view = camera.screen.expand(40.0);
    let in_view = labels.iter().filter(|label| near_view.contains(camera.to_screen(label.center.at)));
    let on_screen = |points: glam::Vec2| camera.to_screen(points / camera.zoom);
    let measured = |label: &Label| {
        let galley = lay_out(painter, &label.lines);
        let size = galley.size() + PADDING;
        (galley, glam::Vec2::new(size.x, size.y))
    };
    for placed in place_labels(in_view.take(MAX_LABELS), signs, camera.zoom, measured) {
        match placed {
            PlacedLabel::Whole { label, text, center, size } => {
                let plate = Rect::from_center_size(on_screen(center), vec2(size.x, size.y));
                let mut painter = painter.clone();
                if pointer.is_some_and(|pointer| plate.expand(12.0).contains(pointer)) {
                    painter.multiply_opacity(0.25);
                }
                if label.stands_on_anchor {
                    // It may lie over a room's label, whose words would show through.
                    painter.rect_filled(plate, 4.0, color32(SHADE).to_opaque());
                }
                paint_plate(&painter, text, plate.center(), egui_stroke(label.edge));
                if let Some((share, color)) = label.meter {
                    let size = vec2((plate.width() - 6.0) * share, 3.0);
                    let meter = Rect::from_min_size(plate.left_bottom() + vec2(3.0, -2.0), size);
                    painter.rect_filled(meter, 1.0, color32(color));
                }
            }
            PlacedLabel::StandIn { text, center } => {
                let (font, color) = (FontId::proportional(10.5), color32(INK).gamma_multiply(0.8));
                painter.text(on_screen(center), Align2::CENTER_CENTER, text, font, color);
            }
        }
    }
}

/// With no plates, and each exactly where it asks to be.
pub(super) fn paint_bare(painter: &Painter, camera: &Camera, labels: &[Label]) {
    for label in labels {
        let center = camera.to_screen(label.center.at) - Vec2::Y * label.center.points_above;
        if camera.screen.expand(100.0).contains(center) {
            let galley = lay_out(painter, &label.lines);
            painter.galley(center - vec2(0.0, galley.size().y / 2.0), galley, color32(INK));
        }
    }
}

/// Centred lines.
pub(super) fn lay_out(painter: &Painter, lines: &[TextLine]) -> Arc<Galley> {
    let mut job =
        LayoutJob { halign: Align::Center, wrap: TextWrapping::wrap_at_width(240.0), ..LayoutJob::default() };
    for (index, TextLine { text, size, color }) in lines.iter().enumerate() {
        let text = if index == 0 { text.clone() } else { format!("\n{text}") };
        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(*size), color32(*color)));
    }
    painter.layout_job(job)
}

pub(super) fn paint_plate(painter: &Painter, galley: Arc<Galley>, center: Pos2, edge: Stroke) {
    let plate = Rect::from_center_size(center, galley.size() + PADDING);
    painter.rect(plate, 4.0, color32(SHADE), edge, StrokeKind::Outside);
    painter.galley(center - vec2(0.0, galley.size().y / 2.0), galley, color32(INK));
}
