//! Painting a drawing's wash and shapes with egui.

use authoring::drawing::colors::SHADE;
use authoring::drawing::{Anchor, BADGE_RADIUS, Shape, Sign, Stroke, Wash};
use egui::epaint::{CircleShape, RectShape};
use egui::{Align2, FontId, Pos2, StrokeKind, TextureHandle, TextureOptions, Vec2};
use player::canvas::{Camera, PlacedSprite, Sprites, color_image, color32};

use crate::window::icons::Icon;

/// From this radius in points, egui would give a circle 128 sides, however many there are to draw.
const LARGE_CIRCLE: f32 = 16.0;

pub(super) fn wash_texture(ctx: &egui::Context, wash: &Wash) -> TextureHandle {
    let filter = if wash.is_smooth { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
    ctx.load_texture("wash", color_image(&wash.image), filter)
}

pub(super) fn egui_stroke(stroke: Stroke) -> egui::Stroke {
    egui::Stroke::new(stroke.width, color32(stroke.color))
}

/// Turns shapes into egui's, for one camera. It can do so on any thread.
pub(super) struct ShapePainter<'a> {
    pub(super) ctx: &'a egui::Context,
    pub(super) sprites: &'a Sprites,
    pub(super) camera: Camera,
}

impl ShapePainter<'_> {
    pub(super) fn on_screen(&self, shapes: &[Shape]) -> Vec<egui::Shape> {
        shapes.iter().map(|shape| self.shape(shape)).collect()
    }

    fn place(&self, anchor: Anchor) -> Pos2 {
        self.camera.to_screen(anchor.at) - Vec2::Y * anchor.points_above
    }

    fn shape(&self, shape: &Shape) -> egui::Shape {
        let camera = &self.camera;
        match *shape {
            Shape::Line { ends, stroke } => {
                egui::Shape::line_segment(ends.map(|end| camera.to_screen(end)), egui_stroke(stroke))
            }
            Shape::Circle { center, radius, fill, stroke } => circle(CircleShape {
                center: self.place(center),
                radius: radius.points(camera.zoom),
                fill: color32(fill),
                stroke: egui_stroke(stroke),
            }),
            Shape::Rectangle { tiles, margin, fill, stroke } => {
                let rect = camera.rect_of(tiles).expand(margin);
                RectShape::new(rect, margin, color32(fill), egui_stroke(stroke), StrokeKind::Middle).into()
            }
            Shape::Sprite { cell, center, side, tint } => {
                let (size, tint) = (Vec2::from(cell.fitted(side.points(camera.zoom))), color32(tint));
                self.sprites
                    .mesh(PlacedSprite { size, tint, ..PlacedSprite::new(cell, self.place(center), 1.0) })
                    .into()
            }
            Shape::Badge { center, ref sign, color, title: _ } => {
                let (center, color) = (self.place(center), color32(color));
                let sign = match sign {
                    Sign::Severity(severity) => {
                        Icon::of_severity(*severity).shape(self.ctx, center, 14.0, color)
                    }
                    Sign::Text(text) => self.ctx.fonts_mut(|fonts| {
                        egui::Shape::text(
                            fonts,
                            center,
                            Align2::CENTER_CENTER,
                            text,
                            FontId::proportional(12.0),
                            color,
                        )
                    }),
                };
                vec![egui::Shape::circle_filled(center, BADGE_RADIUS, color32(SHADE)), sign].into()
            }
        }
    }
}

fn circle(circle: CircleShape) -> egui::Shape {
    if circle.radius < LARGE_CIRCLE {
        return circle.into();
    }
    let sides = (circle.radius.sqrt() * 4.0).clamp(24.0, 128.0) as u16;
    let angle = |side: u16| f32::from(side) / f32::from(sides) * std::f32::consts::TAU;
    let corners = (0..sides).map(|side| circle.center + circle.radius * Vec2::angled(angle(side)));
    egui::Shape::convex_polygon(corners.collect(), circle.fill, circle.stroke)
}
