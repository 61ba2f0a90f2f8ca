//! Naming the selection, to keep it in the library of stamps.

use egui::Ui;

use super::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::Editor;

#[derive(Default)]
pub(in crate::window) struct StampName(String);

impl Dialog for StampName {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        heading(ui, "Save as a stamp", 340.0);
        main_field(ui, &mut self.0, "Stamp name", "Guard post");
        let name = self.0.trim();
        confirm(ui, "Save stamp", !name.is_empty(), || {
            if let Some(piece) = editor.tabs.active().and_then(|tab| tab.bench.copy()) {
                editor.notices.report(editor.shelf.add(name, &piece));
                editor.toolbox.take_stamp(piece);
            }
        })
    }
}
