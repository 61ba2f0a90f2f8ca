//! The controls, as a card in the corner.

use egui::{Align2, Grid, RichText};

use super::widgets::Hud;
use crate::palette::{BONE, DUST, GOLD, ICE};
use crate::view::PlayerView;

/// Keys or a topic, and what they do.
pub(crate) type HelpLine = (&'static str, &'static str);

const MOVING: [HelpLine; 1] = [("W A S D, arrows", "Move")];
const USING: [HelpLine; 1] = [("E", "Use a lever, chest, teleporter or exit")];
const ALWAYS: [HelpLine; 4] = [
    ("M", "The whole map"),
    ("N", "Pin a note for the designer"),
    ("F3, F11", "Network figures, full screen"),
    ("H, Esc", "This help, the menu"),
];
const FOR_THE_HOST: [HelpLine; 3] = [
    ("I", "Host: turn invulnerable"),
    ("K", "Host: clear this room"),
    ("T", "Host: teleport to the pointer"),
];

impl Hud<'_> {
    pub(crate) fn help(&self, view: &PlayerView<'_>, of_mode: &[HelpLine]) {
        let mode = view.frame.level.mode;
        // Without fights there is nothing to be safe from or to clear.
        let cheats = if mode.needs().chambers { &FOR_THE_HOST[..] } else { &FOR_THE_HOST[2..] };
        let cheats = if view.frame.is_host { cheats } else { &[] };
        let using = if view.things().is_empty() { &[] } else { &USING[..] };
        let ends_at_an_exit = view.frame.level.layout.boss().is_none() && view.has_exit();
        let goal =
            if ends_at_an_exit { "Explore the dungeon together and find its exit." } else { mode.summary() };
        self.panel("help", Align2::LEFT_BOTTOM, |ui| {
            self.heading(ui, mode.name(), 2.0, GOLD);
            ui.set_max_width(340.0);
            ui.add(egui::Label::new(RichText::new(goal).size(14.0)).wrap());
            Grid::new("keys").min_row_height(0.0).spacing([12.0, 3.0]).show(ui, |ui| {
                for (lines, color) in
                    [(&MOVING[..], BONE), (of_mode, BONE), (using, BONE), (&ALWAYS, DUST), (cheats, DUST)]
                {
                    for &(keys, meaning) in lines {
                        ui.label(RichText::new(keys).size(13.0).color(ICE));
                        ui.label(RichText::new(meaning).size(13.0).color(color));
                        ui.end_row();
                    }
                }
            });
        });
    }

    pub(crate) fn help_hint(&self) {
        self.panel("hint", Align2::LEFT_BOTTOM, |ui| {
            ui.label(RichText::new("H for help").size(13.0).color(DUST))
        });
    }
}
