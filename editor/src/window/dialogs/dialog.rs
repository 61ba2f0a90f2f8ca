//! What a dialog is, and the parts that dialogs share.

use egui::{Align, Event, Key, Layout, Ui, vec2};

use crate::window::context::Context;
use crate::window::widgets::main_button;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Stay,
    Close,
}

pub(super) trait Dialog {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome;

    /// Whether it stands at the top of the window and leaves the map undimmed.
    fn keeps_map_in_view(&self) -> bool {
        false
    }
}

pub(super) fn heading(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width);
    ui.label(egui::RichText::new(title).heading().strong());
    ui.add_space(6.0);
}

/// A row of buttons, and which was pressed. Enter presses the first, unless it is not `ready`.
pub(super) fn buttons(ui: &mut Ui, labels: &[&str], ready: bool) -> Option<usize> {
    // A held Enter must not answer one question after another.
    let is_enter =
        |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    let mut pressed = (ready && ui.input(|input| input.events.iter().any(is_enter))).then_some(0);
    ui.add_space(12.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            for (index, &label) in labels.iter().enumerate() {
                let button = if index == 0 { main_button(label) } else { egui::Button::new(label) };
                if ui.add_enabled(ready || index > 0, button.min_size(vec2(76.0, 28.0))).clicked() {
                    pressed = Some(index);
                }
            }
        },
    );
    pressed
}

/// Buttons to go ahead and to cancel. The dialog closes after either.
pub(super) fn confirm(ui: &mut Ui, label: &str, ready: bool, go_ahead: impl FnOnce()) -> Outcome {
    match buttons(ui, &[label, "Cancel"], ready) {
        Some(0) => go_ahead(),
        Some(_) => {}
        None => return Outcome::Stay,
    }
    Outcome::Close
}

/// A text field that has the keyboard whenever nothing else does.
pub(super) fn main_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> egui::Response {
    let field =
        egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0));
    let response = ui.add(field).accessible_name(name);
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}
