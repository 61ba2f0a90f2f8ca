//! One frame on the page's canvas.

use std::collections::VecDeque;

use art::Art;
use egui::{Ui, Vec2, ViewportCommand, vec2};
use player::GameWindow;

use super::connections::Solo;
use super::page::{Page, now};

/// In points. A smaller canvas is drawn at a smaller scale, so that the HUD's plates do not cover each other.
const LEAST_ROOM: Vec2 = vec2(620.0, 500.0);
const FRAMES_TIMED: usize = 600;

pub(super) struct WebApp {
    pub(super) window: GameWindow,
    pub(super) art: Art,
    pub(super) page: Page,
    /// With its title.
    pub(super) solo: Option<(Solo, String)>,
    /// Of the latest frames: the game, the layout, tessellation and the calls to WebGL.
    pub(super) frame_seconds: VecDeque<f32>,
}

impl WebApp {
    fn tell_page(&self) {
        let Some(frame) = self.window.frame().filter(|frame| self.art.has_images_of(&frame.level.kit)) else {
            return;
        };
        match &self.solo {
            Some((game, title)) => self.page.show_playing(title, game.borrow().notes_pinned()),
            None => {
                self.page.show_playing(frame.level.map.details().name.as_deref().unwrap_or("Play-test"), 0)
            }
        }
    }
}

impl eframe::App for WebApp {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        let room = ctx.content_rect().size() * ctx.zoom_factor() / LEAST_ROOM;
        // In steps, because each scale needs its own glyphs.
        ctx.set_zoom_factor((room.min_elem().clamp(0.4, 1.0) * 20.0).round() / 20.0);
        if let Some((game, _)) = &self.solo {
            if self.window.is_in_a_dialog() || self.page.is_asking() {
                game.borrow_mut().wait(now());
            } else {
                game.borrow_mut().keep_up(now());
            }
        }
        if let Some(kit) = self.window.kit() {
            self.art = self.art.with_kit(kit);
            self.window.set_art(self.art.clone());
        }
        self.window.show(ui);
        self.tell_page();
        self.frame_seconds.extend(frame.info().cpu_usage);
        if self.frame_seconds.len() > FRAMES_TIMED {
            self.frame_seconds.pop_front();
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let mut commands = output.viewport_output.values().flat_map(|viewport| &viewport.commands);
        if commands.any(|command| matches!(command, ViewportCommand::Close)) {
            self.page.leave();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        GameWindow::BACKGROUND.to_normalized_gamma_f32()
    }
}
