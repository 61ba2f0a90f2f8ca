//! Which part of a map is on the screen, and flying to another.

use authoring::coordinates::{DocumentPos, DocumentRect, Origin};
use egui::{Pos2, Vec2};
use formats::{MAX_SIDE, Rect};
use player::canvas::Camera;

const MIN_ZOOM: f32 = 0.03;
const MAX_ZOOM: f32 = 96.0;
const FLIGHT_SECONDS: f64 = 0.3;
/// A flight shows this much round its goal.
const CONTEXT_TILES: i32 = 14;

struct Flight {
    from: Camera,
    to: Camera,
    began: Option<f64>,
}

pub(super) struct Viewport {
    /// For the map as it was opened, so that the view stays still as the map grows.
    camera: Camera,
    /// Where the pointer is, if it is over the map.
    pub(super) pointer: Option<Pos2>,
    flight: Option<Flight>,
    /// While the user has not moved the view, a window that changes size keeps the map fitted.
    is_fitted: bool,
}

impl Default for Viewport {
    fn default() -> Viewport {
        let camera = Camera { center: glam::Vec2::ZERO, zoom: 1.0, screen: egui::Rect::ZERO };
        Viewport { camera, pointer: None, flight: None, is_fitted: true }
    }
}

impl Viewport {
    /// The camera for places on the version of the map that has this origin.
    pub(super) fn camera(&self, origin: Origin) -> Camera {
        self.camera.shifted(Origin::AS_OPENED.shift_to(origin))
    }

    pub(super) fn middle(&self) -> DocumentPos {
        Origin::AS_OPENED.document_pos(self.camera.tile_at(self.camera.screen.center()))
    }

    pub(super) fn screen(&self) -> egui::Rect {
        self.camera.screen
    }

    /// Points to a tile.
    pub(super) fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    /// Gives the view its part of the window, and says whether the map should be fitted to it.
    pub(super) fn place(&mut self, screen: egui::Rect) -> bool {
        std::mem::replace(&mut self.camera.screen, screen) != screen && self.is_fitted
    }

    fn framing(&self, area: Rect) -> Camera {
        let fitted = Camera::fitting(area, self.camera.screen.shrink(16.0));
        Camera { zoom: fitted.zoom.clamp(MIN_ZOOM, MAX_ZOOM), screen: self.camera.screen, ..fitted }
    }

    pub(super) fn fit(&mut self, area: DocumentRect) {
        (self.camera, self.flight, self.is_fitted) = (self.framing(Origin::AS_OPENED.rect(area)), None, true);
    }

    pub(super) fn fly_to(&mut self, area: DocumentRect) {
        let to = self.framing(Origin::AS_OPENED.rect(area).grown(CONTEXT_TILES));
        (self.flight, self.is_fitted) = (Some(Flight { from: self.camera, to, began: None }), false);
    }

    pub(super) fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    pub(super) fn fly(&mut self, ctx: &egui::Context) {
        let Some(Flight { from, to, began }) = &mut self.flight else { return };
        let elapsed = ctx.time() - *began.get_or_insert(ctx.time());
        let share = egui::emath::easing::cubic_in_out((elapsed / FLIGHT_SECONDS).min(1.0) as f32);
        self.camera.center = from.center.lerp(to.center, share);
        self.camera.zoom = 1.0 / egui::lerp(1.0 / from.zoom..=1.0 / to.zoom, share);
        self.flight.take_if(|_| elapsed >= FLIGHT_SECONDS);
        ctx.request_repaint();
    }

    /// Hands the view to the user, where it now is.
    pub(super) fn land(&mut self) {
        (self.flight, self.is_fitted) = (None, false);
        let reach = glam::Vec2::splat(2.0 * MAX_SIDE as f32);
        self.camera.center = self.camera.center.clamp(-reach, reach);
    }

    pub(super) fn pan(&mut self, by: Vec2) {
        self.camera.pan(by);
        self.land();
    }

    /// Zooms about the pointer, or about the middle if the pointer is elsewhere.
    pub(super) fn zoom_by(&mut self, factor: f32) {
        let anchor = self.pointer.unwrap_or(self.camera.screen.center());
        self.camera.zoom_about(anchor, (self.camera.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM));
        self.land();
    }
}
