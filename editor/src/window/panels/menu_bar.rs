//! The menus, and beside them the play button with its mode and seed. In a narrow window those get a row of
//! their own.

use authoring::words::capitalised;
use authoring::workspace::FileRequest;
use egui::{Align, Atom, Button, Color32, ComboBox, DragValue, Layout, MenuBar, ScrollArea, Ui, vec2};
use level::ModeKind;

use crate::window::action::Action;
use crate::window::actions::{MENUS, Menu, edit, file, play};
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::icons::{self, Icon};
use crate::window::panel::{self, Panel};
use crate::window::theme::rgb;

#[derive(Default)]
pub(super) struct TopBar {
    /// As they were last laid out. It changes with the seed, and while a session runs.
    play_controls_width: f32,
}

impl Panel for TopBar {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        egui::Panel::top("menu bar").frame(panel::frame(ui, 8, 5)).show(ui, |ui| {
            let mut fits = true;
            MenuBar::new().ui(ui, |ui| {
                menus(cx, ui);
                fits = ui.available_width() >= self.play_controls_width;
                if fits {
                    self.show_play_controls(cx, ui);
                }
            });
            if !fits && cx.state.map().is_some() {
                ui.horizontal(|ui| self.show_play_controls(cx, ui));
            }
        });
    }
}

impl TopBar {
    fn show_play_controls(&mut self, cx: &Context, ui: &mut Ui) {
        if cx.state.map().is_none() {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.reset_style();
            play_controls(cx, ui);
            let width = ui.min_rect().width().round();
            if std::mem::replace(&mut self.play_controls_width, width) != width {
                ui.ctx().request_repaint();
            }
        });
    }
}

fn menus(cx: &Context, ui: &mut Ui) {
    ui.spacing_mut().button_padding.x = 7.0;
    for Menu { title, groups } in MENUS.iter() {
        ui.menu_button(*title, |ui| {
            let height = ui.ctx().content_rect().height() - 60.0;
            ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .show(ui, |ui| menu(cx, ui, groups));
        });
    }
    if cx.state.map().is_some() {
        ui.separator();
        cx.icon_control(ui, edit::UNDO, 24.0);
        cx.icon_control(ui, edit::REDO, 24.0);
    }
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
        ui.painter().add(icon.shape(ui.ctx(), rect.center(), 13.0, color));
    }
    shown.response
}

fn menu(cx: &Context, ui: &mut Ui, groups: &[Vec<Action>]) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in group {
            let (check, keys) = (action.is_on(cx.state).then_some(icons::CHECK), cx.keymap.text(action));
            let color = ui.visuals().text_color();
            cx.control(ui, action, |ui| {
                with_icon(ui, check, color, |gap| Button::new((gap, action.label)).shortcut_text(keys))
            });
            if action == file::OPEN_EXAMPLE && !cx.state.settings.recent.is_empty() {
                ui.menu_button(
                    (Atom::custom(egui::IdSalt::new("gap"), vec2(14.0, 14.0)), "Open recent"),
                    |ui| recent(cx, ui),
                );
            }
        }
    }
}

fn recent(cx: &Context, ui: &mut Ui) {
    for path in &cx.state.settings.recent {
        if ui.button(path.display().to_string()).clicked() {
            cx.send(FileRequest::Open { path: path.clone(), layer: None });
        }
    }
}

fn play_controls(cx: &Context, ui: &mut Ui) {
    let text = egui::RichText::new(format!("Play  {}", cx.keymap.text(play::PLAY))).color(Color32::WHITE);
    cx.control(ui, play::PLAY, |ui| {
        with_icon(ui, Some(icons::PLAY), Color32::WHITE, |icon| Button::new((icon, text)).fill(rgb(0x23824a)))
    });
    if cx.state.host.running.is_some() {
        cx.icon_control(ui, play::STOP, 24.0);
    }
    let Some(map) = cx.state.map() else { return };
    let mut game = map.game.clone();
    let own = map.bench.map().details().mode.as_ref().and_then(|name| name.parse().ok()).unwrap_or_default();
    let current: ModeKind = game.setup.mode.unwrap_or(own);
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
                    game.setup.mode = (mode != own).then_some(mode);
                }
            }
        });
    chooser.response.accessible_name("Game mode").on_hover_text("The mode to play, preview and validate");
    let mut seed = map.seed();
    let field = ui.add(DragValue::new(&mut seed).speed(0.1).prefix("Seed ")).accessible_name("Seed");
    if field.on_hover_text("Decides where enemies stand, here and in the game. A RON map keeps it").changed()
    {
        cx.send(MapCommand::SetSeed(seed));
    }
    if game != map.game {
        cx.send(MapCommand::ChooseGame(game));
    }
}
