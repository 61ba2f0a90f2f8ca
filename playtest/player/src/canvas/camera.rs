//! Where on the screen the world is.

use egui::{Pos2, pos2, vec2};
use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::tile_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world, in tiles, that is in the middle of `screen`.
    pub center: Vec2,
    /// Points to a tile.
    pub zoom: f32,
    pub screen: egui::Rect,
}

fn corner(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32, pos.y as f32)
}

impl Camera {
    /// Shows all of `area`, as large as fits.
    pub fn fitting(area: Rect, screen: egui::Rect) -> Camera {
        let size = (corner(area.max) - corner(area.min)).max(Vec2::ONE);
        let zoom = (screen.width() / size.x).min(screen.height() / size.y).max(f32::EPSILON);
        Camera { center: corner(area.min) + size / 2.0, zoom, screen }
    }

    /// The same view of a map whose tiles have all moved by `shift`.
    pub fn shifted(self, shift: Pos) -> Camera {
        Camera { center: self.center + corner(shift), ..self }
    }

    pub fn to_screen(self, point: Vec2) -> Pos2 {
        let offset = (point - self.center) * self.zoom;
        self.screen.center() + vec2(offset.x, offset.y)
    }

    pub fn to_world(self, point: Pos2) -> Vec2 {
        let offset = (point - self.screen.center()) / self.zoom;
        self.center + Vec2::new(offset.x, offset.y)
    }

    /// The top left corner of a tile.
    pub fn corner_of(&self, pos: Pos) -> Pos2 {
        self.to_screen(corner(pos))
    }

    pub fn middle_of(&self, pos: Pos) -> Pos2 {
        self.to_screen(level::grid::middle_of(pos))
    }

    pub fn rect_of(&self, area: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.corner_of(area.min), self.corner_of(area.max))
    }

    pub fn tile_at(&self, point: Pos2) -> Pos {
        tile_at(self.to_world(point))
    }

    /// The tiles on the screen.
    pub fn visible(&self) -> Rect {
        Rect::spanning(self.tile_at(self.screen.min), self.tile_at(self.screen.max))
    }

    /// Moves the world by this many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        self.center -= Vec2::new(by.x, by.y) / self.zoom;
    }

    /// Zooms, keeping what is at `anchor` there.
    pub fn zoom_about(&mut self, anchor: Pos2, zoom: f32) {
        let held = self.to_world(anchor);
        self.zoom = zoom;
        self.center += held - self.to_world(anchor);
    }

    /// Stretches a texture over `area`.
    pub fn paint_texture(&self, painter: &egui::Painter, texture: &egui::TextureHandle, area: Rect) {
        let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture.id(), self.rect_of(area), whole, egui::Color32::WHITE);
    }
}
