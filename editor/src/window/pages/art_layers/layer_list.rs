//! The map's art layers, with the highest at the top.

use authoring::editing::LayerEdit;
use egui::{Align, Layout, ScrollArea, Ui};
use formats::{ArtLayer, Map};

use crate::window::actions::art_layers;
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::icons::icon;
use crate::window::widgets::{icon_button, list_row};

const BUTTON: f32 = 22.0;
/// Of the page's height.
const LARGEST_SHARE: f32 = 0.3;

pub(super) fn show(cx: &Context, ui: &mut Ui, map: &Map) {
    use art_layers::{ADD_LAYER, DELETE_LAYER, LOWER_LAYER, RAISE_LAYER, RENAME_LAYER};
    ui.horizontal(|ui| {
        ui.strong("Layers");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for action in [DELETE_LAYER, RENAME_LAYER, LOWER_LAYER, RAISE_LAYER, ADD_LAYER] {
                cx.icon_control(ui, action, BUTTON);
            }
        });
    });
    if map.layers().is_empty() {
        ui.weak("Choose a tile and paint, to begin the first.");
    }
    let chosen = cx.state.toolbox.art.layer_in(map);
    let list = ScrollArea::vertical().id_salt("layers").max_height(ui.available_height() * LARGEST_SHARE);
    list.min_scrolled_height(BUTTON).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 1.0);
        for (index, layer) in map.layers().iter().enumerate().rev() {
            ui.horizontal(|ui| row(cx, ui, index, layer, chosen == Some(index)));
        }
    });
}

fn row(cx: &Context, ui: &mut Ui, index: usize, layer: &ArtLayer, is_chosen: bool) {
    let eye = if layer.is_hidden { (icon!("hidden"), "Show") } else { (icon!("shown"), "Hide") };
    let padlock = if layer.is_locked { (icon!("locked"), "Unlock") } else { (icon!("unlocked"), "Lock") };
    let switches = [
        (eye, LayerEdit::Hide(index, !layer.is_hidden)),
        (padlock, LayerEdit::Lock(index, !layer.is_locked)),
    ];
    for ((icon, verb), edit) in switches {
        let name = format!("{verb} {}", layer.name);
        if icon_button(ui, icon, &name, BUTTON, false).on_hover_text(name).clicked() {
            cx.send(Command::EditLayers(edit));
        }
    }
    let name = egui::RichText::new(&layer.name);
    let response = list_row(ui, is_chosen, if layer.is_hidden { name.weak() } else { name }, "");
    if response.clicked() {
        let mut toolbox = cx.state.toolbox.clone();
        (toolbox.art.layer, toolbox.art.is_on) = (Some(layer.name.clone()), true);
        if !toolbox.works_on_art() || toolbox.works_on_objects() {
            toolbox.turn_to_art();
        }
        cx.send(Command::SetToolbox(toolbox));
    }
    if response.double_clicked() {
        cx.send(art_layers::RENAME_LAYER);
    }
}
