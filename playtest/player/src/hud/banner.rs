//! Short news over the game.

use egui::{Align2, Area, Id, vec2};

use super::widgets::Hud;
use crate::palette::{GOLD, INK};

/// News that shows above the player and fades.
#[derive(Default)]
pub(crate) struct Banner {
    title: String,
    detail: String,
    seconds_left: f32,
}

impl Banner {
    /// The title is set in the pixel font, and the detail may be any text. Either may be empty.
    pub(crate) fn raise(&mut self, title: &str, detail: &str) {
        *self = Banner { title: title.to_owned(), detail: detail.to_owned(), seconds_left: 3.0 };
    }

    pub(crate) fn show(&mut self, hud: &Hud<'_>, seconds: f32) {
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            return;
        }
        let area =
            Area::new(Id::unique((&self.title, &self.detail))).anchor(Align2::CENTER_TOP, vec2(0.0, 110.0));
        area.interactable(false).show(hud.ctx, |ui| {
            ui.set_opacity((self.seconds_left * 2.0).min(1.0));
            ui.set_width(560.0);
            ui.vertical_centered(|ui| {
                if !self.title.is_empty() {
                    hud.heading(ui, &self.title, 4.0, GOLD);
                }
                if !self.detail.is_empty() {
                    let detail = egui::RichText::new(format!("  {}  ", self.detail)).size(18.0);
                    ui.add(egui::Label::new(detail.background_color(INK.gamma_multiply(0.7))).truncate());
                }
            });
        });
    }
}
