//! The labels on rooms: as many as fit without covering each other, the largest rooms first.

use std::sync::Arc;

use authoring::render::{heat, room_tint};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, TextFormat, vec2};
use level::layout::{RoomId, RoomKind};
use player::canvas::{Camera, color32};

use super::sketch::Sketch;
use super::{INK, SHADE};
use crate::window::analysis::{self, Analysis};
use crate::window::rehearsal::Difficulty;
use crate::window::tab::Tab;

const MAX_LABELS: usize = 60;
const MAX_NAME_CHARS: usize = 28;
/// A room smaller than this on the screen, in points, would vanish under its label.
const MIN_ROOM_POINTS: f32 = 26.0;
const MIN_PASSAGE_ZOOM: f32 = 14.0;
/// A room with no space for its label still shows its number, down to this length.
const MIN_NUMBERED_POINTS: f32 = 30.0;

/// Centred lines of text, each with its size and colour.
pub(super) fn lay_out(painter: &Painter, lines: &[(String, f32, Color32)]) -> Arc<Galley> {
    let mut job =
        LayoutJob { halign: Align::Center, wrap: TextWrapping::wrap_at_width(240.0), ..LayoutJob::default() };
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
pub(super) fn paint_plate(painter: &Painter, galley: Arc<Galley>, center: Pos2, edge: Stroke) {
    painter.rect(plate(&galley, center), 4.0, SHADE, edge, StrokeKind::Outside);
    painter.galley(center - vec2(0.0, galley.size().y / 2.0), galley, INK);
}

pub(super) fn paint(painter: &Painter, camera: &Camera, sketch: &Sketch, tab: &Tab, badges: &[Pos2]) {
    let (analysis, layout) = (&sketch.analysis, &sketch.analysis.level.layout);
    let around =
        |pos| Rect::from_center_size(camera.middle_of(pos), egui::Vec2::splat(26_f32.max(camera.zoom * 2.0)));
    let markers = [layout.spawn(), layout.boss().map(|(_, pos)| pos)].into_iter().flatten().map(around);
    // A label makes way for these, which are drawn over it.
    let markers: Vec<_> = markers
        .chain(badges.iter().map(|&center| Rect::from_center_size(center, vec2(22.0, 22.0))))
        .collect();
    let mut taken: Vec<Rect> = Vec::new();
    let in_view =
        sketch.rooms.iter().filter(|&&(_, tile)| camera.screen.expand(40.0).contains(camera.middle_of(tile)));
    for &(id, tile) in in_view.take(MAX_LABELS) {
        let (room, mut center) = (layout.room(id), camera.middle_of(tile));
        let (points, is_inspected) =
            ((room.area() as f32).sqrt() * camera.zoom, tab.inspected_room() == Some(id));
        let is_plain_passage = room.kind() == RoomKind::Passage && layout.details(id).is_none();
        let has_space = points >= MIN_ROOM_POINTS && (!is_plain_passage || camera.zoom >= MIN_PASSAGE_ZOOM);
        let difficulty =
            tab.rehearsal.verdict.as_ref().and_then(|verdict| verdict.difficulty_at(tile, analysis.origin));
        let difficulty = difficulty.filter(|it| {
            it.cost >= 0.005
                || it.change != 0.0
                || layout.enemies(id) > 0 && analysis.level.mode.needs().chambers
        });
        let label =
            (has_space || is_inspected).then(|| lay_out(painter, &lines(analysis, id, difficulty, points)));
        let label = label.filter(|galley| {
            if let Some(marker) = markers.iter().find(|marker| marker.intersects(plate(galley, center))) {
                center.y = marker.top() - plate(galley, center).height() / 2.0;
            }
            !taken.iter().any(|other| other.intersects(plate(galley, center)))
        });
        let Some(galley) = label else {
            if camera.rect_of(room.bounds()).size().max_elem() >= MIN_NUMBERED_POINTS
                && !taken.iter().any(|other| other.contains(center))
            {
                painter.text(
                    camera.middle_of(tile),
                    egui::Align2::CENTER_CENTER,
                    id,
                    FontId::proportional(10.5),
                    INK.gamma_multiply(0.8),
                );
            }
            continue;
        };
        let place = plate(&galley, center);
        taken.push(place);
        let mut painter = painter.clone();
        // It must not hide what is being drawn under it.
        if tab.view.pointer.is_some_and(|pointer| place.expand(12.0).contains(pointer)) {
            painter.multiply_opacity(0.25);
        }
        let tint = color32(room_tint(room.kind())).gamma_multiply(0.55);
        paint_plate(
            &painter,
            galley,
            center,
            if is_inspected { Stroke::new(2.0, INK) } else { Stroke::new(1.0, tint) },
        );
        if let Some(Difficulty { cost, .. }) = difficulty {
            let meter = Rect::from_min_size(
                place.left_bottom() + vec2(3.0, -2.0),
                vec2((place.width() - 6.0) * cost.min(1.0), 3.0),
            );
            painter.rect_filled(meter, 1.0, color32(heat(0.45 + 0.55 * cost)));
        }
    }
}

fn lines(
    analysis: &Analysis,
    id: RoomId,
    difficulty: Option<Difficulty>,
    points: f32,
) -> Vec<(String, f32, Color32)> {
    let (layout, size) = (&analysis.level.layout, if points > 150.0 { 13.0 } else { 11.0 });
    let kind = layout.room(id).kind();
    let has_enemies =
        analysis.level.mode.needs().chambers && (kind == RoomKind::Chamber || layout.enemies(id) > 0);
    let facts =
        [layout.name(id).map(|_| kind.name().to_owned()), has_enemies.then(|| analysis::enemies(layout, id))];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let mut lines = vec![(analysis::title(layout, id).chars().take(MAX_NAME_CHARS).collect(), size, INK)];
    lines.extend(
        (!facts.is_empty()).then(|| (facts, size - 1.0, color32(room_tint(kind)).lerp_to_gamma(INK, 0.55))),
    );
    lines.extend(difficulty.map(|it| {
        (format!("damage {}", it.text()), size - 1.0, color32(heat(0.75)).lerp_to_gamma(INK, 0.4))
    }));
    lines
}
