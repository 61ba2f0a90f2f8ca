//! The theme, the interface's scale, and the keys.

use egui::{
    Align, Button, Event, Key, KeyboardShortcut, Layout, Modifiers, ScrollArea, TextEdit, ThemePreference,
    Ui, vec2,
};

use super::{Dialog, Outcome, buttons, heading, palette};
use crate::window::Editor;
use crate::window::actions::{Action, Keymap, shortcut_of};
use crate::window::widgets::section;

#[derive(Default)]
pub(in crate::window) struct Preferences {
    query: String,
    /// The action whose new key is being waited for.
    rebinding: Option<Action>,
}

impl Dialog for Preferences {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        heading(ui, "Preferences", 480.0);
        self.take_key(ui, editor);
        ui.horizontal(|ui| {
            ui.label("Theme");
            for (theme, name) in [
                (ThemePreference::Dark, "Dark"),
                (ThemePreference::Light, "Light"),
                (ThemePreference::System, "As the system"),
            ] {
                ui.selectable_value(&mut editor.settings.theme, theme, name);
            }
        });
        ui.horizontal(|ui| {
            ui.label(format!("Interface scale {:.0}%", editor.settings.scale * 100.0));
            editor.button_control(ui, Action::Scale(-1));
            editor.button_control(ui, Action::Scale(1));
        });
        ui.checkbox(&mut editor.settings.grows_map, Action::GrowMap.entry().label);
        ui.checkbox(&mut editor.settings.system_dialogs, "Use the system's dialogs to open and save");
        section(ui, "Keys");
        ui.add(TextEdit::singleline(&mut self.query).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name("Search the keys");
        let height = (ui.ctx().content_rect().height() - 340.0).clamp(80.0, 320.0);
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, |ui| self.keys(ui, &editor.settings.keymap));
        ui.weak("Click a key and press the new one. Backspace leaves the action without a key.");
        match buttons(ui, &["Done", "Restore default keys"], true) {
            Some(0) => return Outcome::Close,
            Some(_) => editor.settings.keymap = Keymap::default(),
            None => {}
        }
        Outcome::Stay
    }
}

impl Preferences {
    fn keys(&mut self, ui: &mut Ui, keymap: &Keymap) {
        for (menu, entry) in palette::search(&self.query) {
            ui.horizontal(|ui| {
                ui.weak(menu);
                ui.label(entry.label);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(12.0);
                    let is_waiting = self.rebinding == Some(entry.action);
                    let keys = keymap.spellings(entry.action).collect::<Vec<_>>().join("  or  ");
                    let button =
                        Button::new(if is_waiting { "Press a key" } else { &keys }).selected(is_waiting);
                    if ui
                        .add(button.min_size(vec2(110.0, 0.0)))
                        .accessible_name(format!("Key for {}", entry.label))
                        .clicked()
                    {
                        self.rebinding = Some(entry.action);
                    }
                });
            });
        }
    }

    fn take_key(&mut self, ui: &Ui, editor: &mut Editor) {
        let pressed = ui.input(|input| input.events.iter().find_map(shortcut_of));
        let Some((action, pressed)) = self.rebinding.zip(pressed) else { return };
        self.rebinding = None;
        ui.input_mut(|input| {
            input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)))
        });
        let keymap = &mut editor.settings.keymap;
        match pressed {
            KeyboardShortcut { logical_key: Key::Escape, .. } => {}
            KeyboardShortcut { logical_key: Key::Backspace, modifiers: Modifiers::NONE } => {
                keymap.bind(action, None)
            }
            KeyboardShortcut { logical_key: Key::Space, .. } => {
                editor.notices.warn("Space is kept for panning")
            }
            _ => {
                let previous = keymap.action(pressed).filter(|&other| other != action);
                keymap.bind(action, [pressed]);
                if let Some(other) = previous {
                    editor.notices.warn(format!(
                        "{} no longer means \"{}\"",
                        keymap.text(action),
                        other.entry().label
                    ));
                }
            }
        }
    }
}
