//! An arrow, made of lines.

use glam::Vec2;

use super::colors::{SHADE, faded};
use super::shape::{Shape, Stroke};

/// In points.
const HEAD_LENGTH: f32 = 8.0;
const HEAD_ANGLE: f32 = 0.45;

/// It stops `gap` points short of both ends, and has a dark edge so that it reads over any tile.
pub fn arrow([from, to]: [Vec2; 2], gap: f32, stroke: Stroke, points_per_tile: f32) -> Vec<Shape> {
    let one_point = (to - from).normalize_or_zero() / points_per_tile;
    let gap = gap.min(from.distance(to) * points_per_tile / 4.0);
    let (tail, tip) = (from + one_point * gap, to - one_point * gap);
    let barb = |angle: f32| [tip, tip - Vec2::from_angle(angle).rotate(one_point) * HEAD_LENGTH];
    let lines = [[tail, tip], barb(HEAD_ANGLE), barb(-HEAD_ANGLE)];
    let edge = Stroke::new(stroke.width + 2.0, faded(SHADE, f32::from(stroke.color[3]) / 255.0));
    [edge, stroke].into_iter().flat_map(|stroke| lines.map(|ends| Shape::Line { ends, stroke })).collect()
}
