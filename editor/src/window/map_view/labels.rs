//! The labels on rooms: as many as fit without covering each other, the largest rooms first.

use std::sync::Arc;

use authoring::render::room_tint;
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, TextFormat, vec2};
use sim::layout::RoomKind;

use super::sketch::Sketch;
use super::{INK, SHADE};
use crate::canvas::Camera;
use crate::sprites::color32;
use crate::window::tab::Tab;

const MAX_LABELS: usize = 60;
const MAX_NAME_CHARS: usize = 28;
/// A room smaller than this on the screen, in points, would vanish under its label.
const MIN_ROOM_POINTS: f32 = 26.0;
const MIN_PASSAGE_ZOOM: f32 = 14.0;

/// Centred lines of text, each with its size and colour.
pub(in crate::window) fn lay_out(painter: &Painter, lines: &[(String, f32, Color32)]) -> Arc<Galley> {
    let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
    for (index, (text, size, color)) in lines.iter().enumerate() {
        let text = if index == 0 { text.clone() } else { format!("\n{text}") };
        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(*size), *color));
    }
    painter.layout_job(job)
}

fn plate(galley: &Galley, center: Pos2) -> Rect {
    Rect::from_center_size(center, galley.size() + vec2(10.0, 4.0))
}

/// Text on a dark plate, which reads over any tile.
pub(in crate::window) fn paint_plate(painter: &Painter, galley: Arc<Galley>, center: Pos2, edge: Stroke) {
    painter.rect(plate(&galley, center), 4.0, SHADE, edge, StrokeKind::Outside);
    painter.galley(center - vec2(0.0, galley.size().y / 2.0), galley, INK);
}

pub(super) fn paint(painter: &Painter, camera: &Camera, sketch: &Sketch, tab: &Tab) {
    let (analysis, layout) = (&sketch.analysis, &sketch.analysis.level.layout);
    let markers = [layout.spawn(), layout.boss().map(|(_, pos)| pos)].into_iter().flatten();
    let markers: Vec<_> = markers
        .map(|pos| {
            Rect::from_center_size(camera.middle_of(pos), egui::Vec2::splat(26_f32.max(camera.zoom * 2.0)))
        })
        .collect();
    let mut taken: Vec<Rect> = Vec::new();
    for &(id, tile) in &sketch.rooms {
        let (room, mut center) = (layout.room(id), camera.middle_of(tile));
        let (points, is_inspected) =
            ((room.area() as f32).sqrt() * camera.zoom, tab.inspected_room() == Some(id));
        let is_plain_passage = room.kind() == RoomKind::Passage && layout.details(id).is_none();
        let is_too_small = points < MIN_ROOM_POINTS || is_plain_passage && camera.zoom < MIN_PASSAGE_ZOOM;
        if is_too_small && !is_inspected
            || !camera.screen.expand(40.0).contains(center)
            || taken.len() == MAX_LABELS
        {
            continue;
        }
        let tint = color32(room_tint(room.kind()));
        let size = if points > 150.0 { 13.0 } else { 11.0 };
        let mut lines = vec![(analysis.title(id).chars().take(MAX_NAME_CHARS).collect(), size, INK)];
        let has_enemies = analysis.level.mode.needs().chambers
            && (room.kind() == RoomKind::Chamber || layout.enemies(id) > 0);
        let facts = [
            layout.name(id).map(|_| room.kind().name().to_owned()),
            has_enemies.then(|| analysis.enemies(id)),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        if !facts.is_empty() {
            lines.push((facts.join(" · "), size - 1.0, tint.lerp_to_gamma(INK, 0.55)));
        }
        let galley = lay_out(painter, &lines);
        if let Some(marker) = markers.iter().find(|marker| marker.intersects(plate(&galley, center))) {
            center.y = marker.top() - plate(&galley, center).height() / 2.0;
        }
        let place = plate(&galley, center);
        if !taken.iter().any(|other| other.intersects(place)) {
            taken.push(place);
            let edge = if is_inspected {
                Stroke::new(2.0, INK)
            } else {
                Stroke::new(1.0, tint.gamma_multiply(0.55))
            };
            paint_plate(painter, galley, center, edge);
        }
    }
}
