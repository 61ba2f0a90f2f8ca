//! Naming the selection, to keep it in the library of stamps.

use egui::Ui;

use super::dialog::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::command::Command;
use crate::window::context::Context;

#[derive(Default)]
pub(super) struct StampName(String);

impl Dialog for StampName {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Save as a stamp", 340.0);
        main_field(ui, &mut self.0, "Stamp name", "Guard post");
        let name = self.0.trim();
        confirm(ui, "Save stamp", !name.is_empty(), || cx.send(Command::SaveStamp { name: name.to_owned() }))
    }
}
