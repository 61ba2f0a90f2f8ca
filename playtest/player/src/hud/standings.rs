//! The leaderboard.

use egui::{Align, Align2, Label, Layout, RichText, Ui};

use super::widgets::Hud;
use crate::palette::{BONE, DUST, GOLD};
use crate::view::PlayerView;

impl Hud<'_> {
    pub(crate) fn leaderboard(&self, view: &PlayerView<'_>) {
        self.panel("leaderboard", Align2::RIGHT_TOP, |ui| {
            ui.set_width(192.0);
            self.standings(ui, view);
        });
    }

    /// The best players, and this one wherever it stands.
    pub(crate) fn standings(&self, ui: &mut Ui, view: &PlayerView<'_>) {
        let (standings, me) = (&view.frame.standings, view.frame.me);
        // Treasure counts along with kills.
        let title = view.frame.level.score_name();
        self.heading(ui, title, 2.0, GOLD);
        let top = (1..).zip(&standings.top).map(|(rank, &(player, score))| (rank, player, score));
        let is_lower = standings.rank > 0 && standings.top.iter().all(|&(player, _)| player != me);
        for (rank, player, score) in top.chain(is_lower.then_some((standings.rank, me, standings.score))) {
            let color = if player == me { BONE } else { DUST };
            ui.horizontal(|ui| {
                ui.colored_label(color, format!("{rank}."));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.colored_label(color, score.to_string());
                    let you = if player == me { " (you)" } else { "" };
                    let name =
                        RichText::new(format!("{}{you}", view.name_of(player))).color(view.color_of(player));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(name).truncate())
                    });
                });
            });
        }
    }
}
