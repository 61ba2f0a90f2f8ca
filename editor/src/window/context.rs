//! What a panel is given: the state to read, and a way to send commands.

use std::cell::RefCell;

use art::Art;
use egui::{Response, Ui};
use player::canvas::Sprites;

use super::action::Action;
use super::command::Command;
use super::icons;
use super::keymap::Keymap;
use super::state::State;
use super::widgets::icon_button;

pub(super) struct Context<'a> {
    pub(super) state: &'a State,
    pub(super) keymap: &'a Keymap,
    pub(super) art: &'a Art,
    pub(super) sprites: &'a Sprites,
    pub(super) commands: &'a RefCell<Vec<Command>>,
}

impl Context<'_> {
    pub(super) fn send(&self, command: impl Into<Command>) {
        self.commands.borrow_mut().push(command.into());
    }

    /// Shows a control for an action: greyed when it is not enabled, and with its shortcut in a tooltip.
    pub(super) fn control(&self, ui: &mut Ui, action: Action, add: impl FnOnce(&mut Ui) -> Response) {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.strong(action.label);
                ui.weak(self.keymap.text(action));
            });
            if !action.hint.is_empty() {
                ui.label(action.hint);
            }
        };
        let response = ui.add_enabled(action.is_enabled(self.state), add);
        if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
            self.send(action);
        }
    }

    pub(super) fn icon_control(&self, ui: &mut Ui, action: Action, side: f32) {
        let icon = action.icon.unwrap_or(icons::DOT);
        self.control(ui, action, |ui| icon_button(ui, icon, action.label, side, action.is_on(self.state)));
    }

    pub(super) fn button_control(&self, ui: &mut Ui, action: Action) {
        self.control(ui, action, |ui| ui.button(action.label));
    }
}
