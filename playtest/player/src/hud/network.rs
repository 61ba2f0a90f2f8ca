//! The debug overlay: how the connection is doing.

use egui::{Align2, Grid};

use super::widgets::Hud;
use crate::palette::DUST;
use crate::view::PlayerView;

impl Hud<'_> {
    pub(crate) fn network(&self, view: &PlayerView<'_>) {
        let net = view.frame.net;
        let rate = |bytes: u64| format!("{:.1} kB/s", bytes as f64 / 1000.0);
        let lines = [
            ("Ping", format!("{} ms", net.ping.as_millis())),
            ("Loss", format!("{:.1}%", net.loss * 100.0)),
            ("Received", rate(net.bytes_in_per_second)),
            ("Sent", rate(net.bytes_out_per_second)),
            ("Corrections", format!("{}, up to {:.2} tiles", net.corrections, net.largest_correction)),
            ("Entities", view.frame.entities.len().to_string()),
            ("Tile", level::grid::tile_at(view.frame.pos).to_string()),
        ];
        self.panel("network", Align2::RIGHT_CENTER, |ui| {
            Grid::new("figures").show(ui, |ui| {
                for (name, value) in lines {
                    ui.colored_label(DUST, name);
                    ui.monospace(value);
                    ui.end_row();
                }
            });
        });
    }
}
