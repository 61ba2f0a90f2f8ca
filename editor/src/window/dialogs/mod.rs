//! Questions and forms, shown over the window one at a time.

mod choose_file;
mod generator;
mod layer;
mod palette;
mod preferences;
mod question;
mod resize;
mod stamp_name;

use egui::{Align, Align2, Color32, Event, Frame, Id, Key, Layout, Modal, Ui, vec2};

pub(super) use choose_file::Purpose;
pub(super) use generator::Generator;
pub(super) use layer::Layer;
pub(super) use palette::Palette;
pub(super) use preferences::Preferences;
pub(super) use question::Question;
pub(super) use resize::Resize;
pub(super) use stamp_name::StampName;

use super::Editor;
use super::widgets::main_button;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Stay,
    Close,
}

pub(super) trait Dialog {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome;

    /// Whether it stands at the top of the window and leaves the map undimmed.
    fn keeps_map_in_view(&self) -> bool {
        false
    }
}

impl Editor {
    pub(super) fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push_back(Box::new(dialog));
        self.ctx.request_repaint();
    }
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.dialogs.pop_front() else { return };
    let (ctx, id) = (editor.ctx.clone(), Id::unique(("dialog", editor.dialogs_closed)));
    let mut modal = Modal::new(id).frame(Frame::window(&ctx.global_style()));
    if dialog.keeps_map_in_view() {
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        modal = modal.area(area).backdrop_color(Color32::from_black_alpha(30));
    }
    let was_choosing = egui::Popup::is_any_open(&ctx);
    let outcome = modal.show(&ctx, |ui| dialog.show(ui, editor)).inner;
    if outcome == Outcome::Close || !was_choosing && ctx.input(|input| input.key_pressed(Key::Escape)) {
        editor.dialogs_closed += 1;
        for tab in editor.tabs.iter_mut() {
            tab.gaps = Default::default();
        }
        ctx.request_repaint();
    } else {
        editor.dialogs.push_front(dialog);
    }
}

fn heading(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width);
    ui.label(egui::RichText::new(title).heading().strong());
    ui.add_space(6.0);
}

/// A row of buttons, and which was pressed. Enter presses the first, unless it is not `ready`.
fn buttons(ui: &mut Ui, labels: &[&str], ready: bool) -> Option<usize> {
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
fn confirm(ui: &mut Ui, label: &str, ready: bool, go_ahead: impl FnOnce()) -> Outcome {
    match buttons(ui, &[label, "Cancel"], ready) {
        Some(0) => go_ahead(),
        Some(_) => {}
        None => return Outcome::Stay,
    }
    Outcome::Close
}

/// A text field that has the keyboard whenever nothing else does.
fn main_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> egui::Response {
    let field =
        egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0));
    let response = ui.add(field).accessible_name(name);
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}
