//! Painting in the world's coordinates.

use std::f32::consts::TAU;

use art::{Cell, TILE_PIXELS};
use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Mesh, Painter, Rect, Shape, vec2};
use glam::Vec2;
use sim::Entity;
use sim::movement::PLAYER_HALF_SIDE;

use crate::canvas::{Camera, PlacedSprite, Sprites};
use crate::palette::INK;

pub(crate) struct WorldBrush<'a> {
    pub(crate) painter: &'a Painter,
    pub(crate) camera: Camera,
    pub(crate) sprites: &'a Sprites,
    /// Seconds, for things that flicker and spin.
    pub(crate) time: f32,
}

impl WorldBrush<'_> {
    /// Points to a pixel of the art.
    pub(crate) fn pixel(&self) -> f32 {
        self.camera.zoom / TILE_PIXELS as f32
    }

    /// A cell centred on `pos`, at the tiles' scale.
    pub(crate) fn place(&self, cell: Cell, pos: Vec2) -> PlacedSprite {
        let center = self.camera.to_screen(pos).round_to_pixels(self.painter.pixels_per_point());
        PlacedSprite::new(cell, center, self.pixel())
    }

    /// A cell with its feet where the entity stands, turned the way that it faces.
    pub(crate) fn standing(&self, cell: Cell, entity: &Entity) -> PlacedSprite {
        let half_height = cell.fitted(cell.tiles())[1] / 2.0;
        let mut placed = self.place(cell, entity.pos + Vec2::Y * (PLAYER_HALF_SIDE + 0.1 - half_height));
        placed.size.x *= if entity.facing.x < 0.0 { -1.0 } else { 1.0 };
        placed
    }

    pub(crate) fn paint(&self, placed: PlacedSprite) {
        self.sprites.paint(self.painter, placed);
    }

    /// The shadow under something that stands at `pos`.
    pub(crate) fn shadow(&self, pos: Vec2, radius: f32) {
        let center = self.camera.to_screen(pos + Vec2::Y * PLAYER_HALF_SIDE);
        let radii = vec2(radius, radius * 0.42) * self.camera.zoom;
        self.painter.add(Shape::ellipse_filled(center, radii, Color32::from_black_alpha(90)));
    }

    /// Light that adds `strength` of its colour in the middle, and fades to nothing at `radius`.
    pub(crate) fn glow(&self, pos: Vec2, radius: f32, color: Color32, strength: f32) {
        const SIDES: u32 = 16;
        let mut mesh = Mesh::default();
        mesh.colored_vertex(self.camera.to_screen(pos), color.gamma_multiply(strength).additive());
        for side in 0..SIDES {
            let rim = pos + Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius;
            mesh.colored_vertex(self.camera.to_screen(rim), Color32::TRANSPARENT);
            mesh.add_triangle(0, side + 1, (side + 1) % SIDES + 1);
        }
        self.painter.add(mesh);
    }

    /// A circle whose line is `pixels` of the art wide.
    pub(crate) fn ring(&self, pos: Vec2, radius: f32, pixels: f32, color: Color32) {
        let stroke = (pixels * self.pixel(), color);
        self.painter.circle_stroke(self.camera.to_screen(pos), radius * self.camera.zoom, stroke);
    }

    /// A small bar, for health.
    pub(crate) fn bar(&self, pos: Vec2, share: f32, color: Color32) {
        let mut bar = Rect::from_center_size(self.camera.to_screen(pos), vec2(16.0, 2.0) * self.pixel());
        self.painter.rect_filled(bar.expand(self.pixel() / 2.0), 0.0, INK);
        bar.set_width(bar.width() * share.clamp(0.0, 1.0));
        self.painter.rect_filled(bar, 0.0, color);
    }

    /// A few capitals or digits in the pixel font.
    pub(crate) fn text(&self, pos: Vec2, text: &str, color: Color32) {
        self.sprites.paint_text(self.painter, self.camera.to_screen(pos), text, self.pixel().round(), color);
    }

    /// A name, in any script, on a plate above `pos`.
    pub(crate) fn tag(&self, pos: Vec2, text: &str, color: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), color);
        let plate = Align2::CENTER_BOTTOM.anchor_size(self.camera.to_screen(pos), galley.size());
        self.painter.rect_filled(plate.expand2(vec2(4.0, 0.0)), 3.0, INK.gamma_multiply(0.75));
        self.painter.galley(plate.min, galley, color);
    }
}
