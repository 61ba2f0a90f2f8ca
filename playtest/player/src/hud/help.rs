//! The controls, as a card in the corner.

use egui::{Align2, Grid, Key, RichText};

use super::widgets::Hud;
use crate::controls::{Action, Button, Device};
use crate::palette::{BONE, DUST, GOLD, ICE};
use crate::view::PlayerView;

/// Keys or a topic, and what they do.
pub(crate) type HelpLine = (&'static str, &'static str);

const FOR_THE_HOST: [(Key, &str); 3] = [
    (Key::I, "Host: turn invulnerable"),
    (Key::K, "Host: clear this room"),
    (Key::T, "Host: teleport to the pointer"),
];

impl Hud<'_> {
    pub(crate) fn help(&self, view: &PlayerView<'_>, of_mode: &[HelpLine]) {
        let mode = view.frame.level.mode;
        let (playing, others) = (self.playing_lines(view, of_mode), self.other_lines(view));
        let ends_at_an_exit = view.frame.level.layout.boss().is_none() && view.has_exit();
        let goal =
            if ends_at_an_exit { "Explore the dungeon together and find its exit." } else { mode.summary() };
        self.panel("help", Align2::LEFT_BOTTOM, |ui| {
            self.heading(ui, mode.name(), 2.0, GOLD);
            ui.set_max_width(340.0);
            ui.add(egui::Label::new(RichText::new(goal).size(14.0)).wrap());
            Grid::new("keys").min_row_height(0.0).spacing([12.0, 3.0]).show(ui, |ui| {
                for (lines, color) in [(playing, BONE), (others, DUST)] {
                    for (keys, meaning) in lines.into_iter().filter(|(keys, _)| !keys.is_empty()) {
                        ui.label(RichText::new(keys).size(13.0).color(ICE));
                        ui.label(RichText::new(meaning).size(13.0).color(color));
                        ui.end_row();
                    }
                }
            });
        });
    }

    fn playing_lines(&self, view: &PlayerView<'_>, of_mode: &[HelpLine]) -> Vec<(String, &'static str)> {
        let controls = self.controls;
        let mut lines = vec![(controls.name_of_walking(), "Move")];
        if view.frame.level.mode.needs().chambers {
            let (mut weapons, has_mouse) =
                (controls.names_of(Action::NextWeapon), controls.device == Device::Keyboard);
            if has_mouse {
                weapons = format!("1 2 3, {weapons}, wheel");
            }
            let attack =
                if has_mouse { "Attack towards the pointer" } else { "Attack; the right stick aims" };
            lines.push((controls.names_of(Action::Attack), attack));
            lines.push((controls.names_of(Action::Slide), "Hold to aim a slide, let go to dodge"));
            lines.push((weapons, "Bow, sword, boomerang"));
        }
        lines.extend(of_mode.iter().map(|&(keys, meaning)| (keys.to_owned(), meaning)));
        if !view.things().is_empty() {
            lines.push((controls.names_of(Action::Use), "Use a lever, chest, teleporter or exit"));
        }
        lines
    }

    fn other_lines(&self, view: &PlayerView<'_>) -> Vec<(String, &'static str)> {
        let name = |action| self.controls.name_of(action);
        let mut lines = vec![
            (name(Action::Map), "The whole map"),
            (name(Action::Note), "Pin a note for the designer"),
            (name(Action::Help), "This help"),
            (name(Action::Menu), "The menu, with the volume and the keys"),
        ];
        if self.controls.device == Device::Keyboard {
            lines.push(("F3, F11".to_owned(), "Network figures, full screen"));
            // Without fights there is nothing to be safe from or to clear.
            let cheats =
                if view.frame.level.mode.needs().chambers { &FOR_THE_HOST[..] } else { &FOR_THE_HOST[2..] };
            let is_free = |key| view.frame.is_host && !self.controls.bindings.has(Button::Key(key));
            let cheats = cheats.iter().filter(|&&(key, _)| is_free(key));
            lines.extend(cheats.map(|&(key, meaning)| (key.name().to_owned(), meaning)));
        }
        lines
    }

    pub(crate) fn help_hint(&self) {
        let hint = format!("{} for help", self.controls.name_of(Action::Help));
        self.panel("hint", Align2::LEFT_BOTTOM, |ui| ui.label(RichText::new(hint).size(13.0).color(DUST)));
    }
}
