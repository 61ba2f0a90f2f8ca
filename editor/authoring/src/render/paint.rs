//! Painting a drawing on a picture, where a point is a pixel.

use art::Color;
use formats::Rect;
use glam::Vec2;
use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Transform};

use super::picture::Picture;
use crate::drawing::colors::{CLEAR, INK};
use crate::drawing::{Drawing, Label, PlacedLabel, Shape, Sign, Stroke, Wash, place_labels};

pub fn paint(picture: &mut Picture, drawing: &Drawing) {
    if let Some(wash) = &drawing.wash {
        paint_wash(picture, wash);
    }
    drawing.ground.iter().for_each(|shape| paint_shape(picture, shape));
    paint_labels(picture, drawing);
    drawing.signs.iter().for_each(|shape| paint_shape(picture, shape));
}

fn paint_wash(picture: &mut Picture, wash: &Wash) {
    for (x, y, &color) in wash.image.enumerate_pixels().filter(|(_, _, color)| color[3] > 0) {
        picture.tint(Rect::new(wash.tile_of(x, y), wash.tiles_per_pixel, wash.tiles_per_pixel), color);
    }
}

/// The font has an outline, so it needs no plate.
fn paint_labels(picture: &mut Picture, drawing: &Drawing) {
    let letter = picture.letter_size();
    let measure = |label: &Label| {
        let longest = label.lines.iter().map(|line| line.text.chars().count()).max().unwrap_or(0);
        ((), letter * Vec2::new(longest as f32, label.lines.len() as f32))
    };
    for placed in place_labels(&drawing.labels, &drawing.signs, picture.scale(), measure) {
        match placed {
            PlacedLabel::Whole { label, center, size, .. } => {
                for (row, line) in label.lines.iter().enumerate() {
                    let down = (row as f32 + 0.5) * letter.y - size.y / 2.0;
                    picture.text(center + Vec2::Y * down, &line.text, line.color);
                }
            }
            PlacedLabel::StandIn { text, center } => picture.text(center, text, INK),
        }
    }
}

fn paint_shape(picture: &mut Picture, shape: &Shape) {
    let scale = picture.scale();
    match *shape {
        Shape::Line { ends, stroke } => {
            // On the middle of a pixel, a thin line is sharp.
            let [from, to] = ends.map(|end| (end * scale).floor() + 0.5);
            let mut path = PathBuilder::new();
            path.move_to(from.x, from.y);
            path.line_to(to.x, to.y);
            paint_path(picture, path.finish(), CLEAR, stroke);
        }
        Shape::Circle { center, radius, fill, stroke } => {
            let center = center.points(scale);
            paint_path(
                picture,
                PathBuilder::from_circle(center.x, center.y, radius.points(scale)),
                fill,
                stroke,
            );
        }
        Shape::Rectangle { tiles, margin, fill, stroke } => {
            let [min, max] =
                [tiles.min, tiles.max].map(|corner| Vec2::new(corner.x as f32, corner.y as f32) * scale);
            let (min, max) = (min - margin + 0.5, max + margin - 0.49);
            let rect = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y);
            paint_path(picture, rect.map(PathBuilder::from_rect), fill, stroke);
        }
        Shape::Sprite { cell, center, side, tint } => {
            picture.sprite(cell, center.points(scale), side.points(scale) as u32, tint);
        }
        // Nothing beside a picture explains a severity's icon, so its title stands in its place.
        Shape::Badge { center, sign: Sign::Severity(_), color, ref title } => {
            picture.text(center.points(scale), title, color);
        }
        Shape::Badge { center, sign: Sign::Text(ref text), color, .. } => {
            picture.text(center.points(scale), text, color);
        }
    }
}

fn paint_path(picture: &mut Picture, path: Option<Path>, fill: Color, stroke: Stroke) {
    let Some(path) = path else { return };
    let paint = |color: Color| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(color[0], color[1], color[2], color[3]);
        paint
    };
    let onto_picture = Transform::from_translate(-picture.corner().x, -picture.corner().y);
    let mut pixmap = picture.pixmap();
    if fill[3] > 0 {
        pixmap.fill_path(&path, &paint(fill), FillRule::Winding, onto_picture, None);
    }
    if stroke.width > 0.0 {
        let line = tiny_skia::Stroke { width: stroke.width, line_cap: LineCap::Round, ..Default::default() };
        pixmap.stroke_path(&path, &paint(stroke.color), &line, onto_picture, None);
    }
}
