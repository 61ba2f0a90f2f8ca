//! The theme, the interface's scale, scrolling, and the keys.

use authoring::notice::Notice;
use authoring::stored_settings::{KeyChanges, Scrolling};
use egui::{
    Align, Button, Event, Key, KeyboardShortcut, Layout, Modifiers, ScrollArea, TextEdit, ThemePreference,
    Ui, vec2,
};

use super::dialog::{Dialog, Outcome, buttons, heading};
use super::palette;
use crate::window::action::Action;
use crate::window::actions::{map, view};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::keymap::{Keymap, shortcut_of};
use crate::window::widgets::section;

#[derive(Default)]
pub(super) struct Preferences {
    query: String,
    /// The action whose new key is being waited for.
    rebinding: Option<Action>,
}

impl Dialog for Preferences {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Preferences", 480.0);
        let mut settings = cx.state.settings.clone();
        if let Some(keys) = self.take_key(cx, ui) {
            settings.keys = keys;
        }
        ui.horizontal(|ui| {
            ui.label("Appearance");
            for (theme, name) in [
                (ThemePreference::Dark, "Dark"),
                (ThemePreference::Light, "Light"),
                (ThemePreference::System, "As the system"),
            ] {
                ui.selectable_value(&mut settings.theme, theme, name);
            }
        });
        ui.horizontal(|ui| {
            ui.label(format!("Interface scale {:.0}%", cx.state.settings.scale * 100.0));
            cx.button_control(ui, view::SCALE_DOWN);
            cx.button_control(ui, view::SCALE_UP);
        });
        ui.horizontal(|ui| {
            ui.label("Scrolling");
            for (scrolling, name, hint) in [
                (
                    Scrolling::ByDevice,
                    "By device",
                    "A wheel zooms, and a trackpad pans if the system tells them apart",
                ),
                (Scrolling::Zooms, "Zooms", "Drag with the right button to pan"),
                (Scrolling::Pans, "Pans", "Hold Ctrl to zoom"),
            ] {
                ui.selectable_value(&mut settings.scrolling, scrolling, name).on_hover_text(hint);
            }
        });
        ui.checkbox(&mut settings.grows_map, map::GROW.label);
        ui.checkbox(&mut settings.system_dialogs, "Use the system's dialogs to open and save");
        section(ui, "Keys");
        ui.add(TextEdit::singleline(&mut self.query).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name("Search the keys");
        let height = (ui.ctx().content_rect().height() - 370.0).clamp(80.0, 320.0);
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, |ui| self.keys(ui, cx.keymap));
        ui.weak("Click a key and press the new one. Backspace leaves the action without a key.");
        let pressed = buttons(ui, &["Done", "Restore default keys"], true);
        if pressed == Some(1) {
            settings.keys.clear();
        }
        if settings != cx.state.settings {
            cx.send(Command::SetSettings(settings));
        }
        if pressed == Some(0) { Outcome::Close } else { Outcome::Stay }
    }
}

impl Preferences {
    fn keys(&mut self, ui: &mut Ui, keymap: &Keymap) {
        for (menu, action) in palette::search(&self.query) {
            ui.horizontal(|ui| {
                ui.weak(menu);
                ui.label(action.label);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(12.0);
                    let is_waiting = self.rebinding == Some(action);
                    let keys = keymap.spellings(action).collect::<Vec<_>>().join("  or  ");
                    let button =
                        Button::new(if is_waiting { "Press a key" } else { &keys }).selected(is_waiting);
                    if ui
                        .add(button.min_size(vec2(110.0, 0.0)))
                        .accessible_name(format!("Key for {}", action.label))
                        .clicked()
                    {
                        self.rebinding = Some(action);
                    }
                });
            });
        }
    }

    /// The keys as they are once the one being waited for is pressed.
    fn take_key(&mut self, cx: &Context, ui: &Ui) -> Option<KeyChanges> {
        let pressed = ui.input(|input| input.events.iter().find_map(shortcut_of));
        let (action, pressed) = self.rebinding.zip(pressed)?;
        self.rebinding = None;
        ui.input_mut(|input| {
            input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)))
        });
        let mut keymap = cx.keymap.clone();
        let warn = |text: &str| cx.send(Command::Tell(Notice::warning(text)));
        match pressed {
            KeyboardShortcut { logical_key: Key::Escape, .. } => {}
            KeyboardShortcut { logical_key: Key::Backspace, modifiers: Modifiers::NONE } => {
                keymap.bind(action, None)
            }
            KeyboardShortcut { logical_key: Key::Space, .. } => warn("Space is kept for panning"),
            _ => {
                let previous = keymap.action(pressed).filter(|&other| other != action);
                keymap.bind(action, [pressed]);
                if let Some(other) = previous {
                    warn(&format!("{} no longer means \"{}\"", keymap.text(action), other.label));
                }
            }
        }
        Some(keymap.changes())
    }
}
