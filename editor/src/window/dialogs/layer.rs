//! Choosing which of a Tiled map's layers is the dungeon.

use std::path::PathBuf;

use authoring::workspace::FileRequest;
use egui::Ui;

use super::dialog::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::dialog_queue::DialogRequest;

pub(super) struct Layer {
    path: PathBuf,
    question: String,
    answer: String,
}

impl Layer {
    pub(super) fn new(path: PathBuf, question: String) -> Layer {
        Layer { path, question, answer: String::new() }
    }
}

impl Dialog for Layer {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Which layer is the dungeon?", 420.0);
        ui.label(&self.question);
        main_field(ui, &mut self.answer, "Layer", "A name or a number");
        if ui.link("It is drawn in its own art").clicked() {
            cx.send(Command::AskNext(DialogRequest::Mapping(self.path.clone(), Default::default())));
            return Outcome::Close;
        }
        let layer = self.answer.trim();
        confirm(ui, "Open", !layer.is_empty(), || {
            cx.send(FileRequest::Open { path: self.path.clone(), layer: Some(layer.to_owned()) });
        })
    }
}
