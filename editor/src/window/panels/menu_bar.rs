//! The menus, and beside them the play button with its mode and seed.

use authoring::words::capitalised;
use egui::{Align, Atom, Button, Color32, ComboBox, DragValue, Layout, MenuBar, ScrollArea, Ui, vec2};
use level::ModeKind;

use crate::window::Editor;
use crate::window::actions::{Action, Entry, MENUS};
use crate::window::icons::{self, Icon};
use crate::window::theme::rgb;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for &(title, groups) in MENUS {
            ui.menu_button(title, |ui| {
                let height = ui.ctx().content_rect().height() - 60.0;
                ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .max_height(height)
                    .show(ui, |ui| menu(editor, ui, groups));
            });
        }
        if editor.tabs.active().is_some() {
            ui.separator();
            editor.icon_control(ui, Action::Undo, 24.0);
            editor.icon_control(ui, Action::Redo, 24.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.reset_style();
                play_controls(editor, ui);
            });
        }
    });
}

/// A button with an icon before its text, or the room for one.
fn with_icon(
    ui: &mut Ui,
    icon: Option<Icon>,
    color: Color32,
    button: impl FnOnce(Atom<'static>) -> Button<'static>,
) -> egui::Response {
    let id = egui::IdSalt::new("icon");
    let shown = button(Atom::custom(id, vec2(14.0, 14.0))).atom_ui(ui);
    if let Some((icon, rect)) = icon.zip(shown.rect(id)) {
        icon.paint(ui.painter(), rect.center(), 13.0, color);
    }
    shown.response
}

fn menu(editor: &mut Editor, ui: &mut Ui, groups: &[&[Entry]]) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, &group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &Entry { action, label, .. } in group {
            let (check, keys) =
                (editor.is_on(action).then_some(icons::CHECK), editor.settings.keymap.text(action));
            let color = ui.visuals().text_color();
            editor.control(ui, action, |ui| {
                with_icon(ui, check, color, |gap| Button::new((gap, label)).shortcut_text(keys))
            });
            if action == Action::OpenExample && !editor.settings.recent.is_empty() {
                ui.menu_button(
                    (Atom::custom(egui::IdSalt::new("gap"), vec2(14.0, 14.0)), "Open recent"),
                    |ui| recent(editor, ui),
                );
            }
        }
    }
}

fn recent(editor: &mut Editor, ui: &mut Ui) {
    for path in editor.settings.recent.clone() {
        if ui.button(path.display().to_string()).clicked() {
            editor.open(&path);
        }
    }
}

fn play_controls(editor: &mut Editor, ui: &mut Ui) {
    let text = egui::RichText::new(format!("Play  {}", editor.settings.keymap.text(Action::Play)))
        .color(Color32::WHITE);
    editor.control(ui, Action::Play, |ui| {
        with_icon(ui, Some(icons::PLAY), Color32::WHITE, |icon| Button::new((icon, text)).fill(rgb(0x23824a)))
    });
    if editor.is_hosting() {
        editor.icon_control(ui, Action::StopPlaying, 24.0);
    }
    let Some(tab) = editor.tabs.active_mut() else { return };
    let own = tab.bench.map().details().mode.as_ref().and_then(|name| name.parse().ok()).unwrap_or_default();
    let current: ModeKind = tab.setup.mode.unwrap_or(own);
    let chooser = ComboBox::from_id_salt("mode")
        .selected_text(capitalised(current.name()))
        .width(90.0)
        .show_ui(ui, |ui| {
            for &mode in ModeKind::ALL {
                if ui
                    .selectable_label(mode == current, capitalised(mode.name()))
                    .on_hover_text(mode.summary())
                    .clicked()
                {
                    tab.setup.mode = (mode != own).then_some(mode);
                }
            }
        });
    chooser.response.accessible_name("Game mode").on_hover_text("The mode to play, preview and validate");
    let seed = ui.add(DragValue::new(&mut tab.seed).speed(0.1).prefix("Seed ")).accessible_name("Seed");
    seed.on_hover_text("Decides where enemies stand, here and in the game");
}
