//! Choosing which of a Tiled map's layers is the dungeon.

use std::path::PathBuf;

use authoring::words::capitalised;
use egui::Ui;
use formats::LoadOptions;

use super::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::Editor;

pub(in crate::window) struct Layer {
    path: PathBuf,
    question: String,
    answer: String,
}

impl Layer {
    /// The reader's message lists the layers.
    pub(in crate::window) fn new(path: PathBuf, error: &formats::Error) -> Layer {
        Layer { path, question: capitalised(error.message()), answer: String::new() }
    }
}

impl Dialog for Layer {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        heading(ui, "Which layer is the dungeon?", 420.0);
        ui.label(&self.question);
        main_field(ui, &mut self.answer, "Layer", "A name or a number");
        let layer = self.answer.trim();
        confirm(ui, "Open", !layer.is_empty(), || {
            editor.open_with(&self.path, LoadOptions::default().layer(layer))
        })
    }
}
