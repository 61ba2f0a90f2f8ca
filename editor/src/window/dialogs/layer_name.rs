//! Renaming an art layer.

use authoring::editing::LayerEdit;
use egui::Ui;
use formats::{ArtLayer, MAX_LAYER_NAME_BYTES};

use super::dialog::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::widgets::select_all;

pub(super) struct LayerName {
    layer: usize,
    text: String,
    is_new: bool,
}

fn layers<'a>(cx: &Context<'a>) -> &'a [ArtLayer] {
    cx.state.map().map_or(&[], |map| map.bench.map().layers())
}

impl LayerName {
    pub(super) fn of(cx: &Context, layer: usize) -> LayerName {
        let text = layers(cx).get(layer).map(|layer| layer.name.clone()).unwrap_or_default();
        LayerName { layer, text, is_new: true }
    }
}

impl Dialog for LayerName {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Rename the layer", 340.0);
        let field = main_field(ui, &mut self.text, "Layer name", "Ground");
        if field.has_focus() && !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            select_all(&field, &self.text);
        }
        let name = self.text.trim();
        let is_taken =
            layers(cx).iter().enumerate().any(|(index, other)| index != self.layer && other.name == name);
        let objections = [
            (is_taken, "Another layer has this name."),
            (name.len() > MAX_LAYER_NAME_BYTES, "This is too long."),
        ];
        let objection = objections.into_iter().find_map(|(applies, text)| applies.then_some(text));
        if let Some(text) = objection {
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        confirm(ui, "Rename", !name.is_empty() && objection.is_none(), || {
            cx.send(Command::EditLayers(LayerEdit::Rename(self.layer, name.to_owned())));
        })
    }
}
