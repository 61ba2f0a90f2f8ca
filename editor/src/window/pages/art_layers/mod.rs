//! The Art page: the map's art layers, and the kit's tilesets to paint them from.

mod layer_list;
mod tile_picker;

use egui::{ComboBox, Ui};
use level::kit::Tileset;

use crate::window::actions::art_layers::ADD_TILESET;
use crate::window::context::Context;
use crate::window::panel::Panel;
use crate::window::widgets::{main_button, section};
use tile_picker::TilePicker;

#[derive(Default)]
pub(super) struct ArtPage {
    /// The name of the tileset that is shown.
    tileset: String,
    /// That of the first tile in hand. When it changes, as after the picker, the page turns to it.
    held_tileset: Option<String>,
    picker: TilePicker,
}

impl Panel for ArtPage {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some(map) = cx.state.map() else { return };
        let tile_art = cx.art.tile_art();
        if !tile_art.tilesets().is_empty() || !map.bench.map().layers().is_empty() {
            layer_list::show(cx, ui, map.bench.map());
        }
        let held = cx.state.toolbox.art.pattern.as_ref().and_then(|pattern| pattern.cells().tiles().next());
        let held = held.map(|(_, tile)| tile.tileset().to_owned());
        if held != self.held_tileset {
            self.tileset = held.clone().unwrap_or_default();
            self.held_tileset = held;
        }
        match tile_art.tilesets().get(tile_art.tileset_index(&self.tileset).unwrap_or(0)) {
            Some(tileset) => {
                self.tileset_choice(cx, ui, tileset, tile_art.tilesets());
                self.picker.show(cx, ui, tileset);
            }
            None => explain_tilesets(cx, ui),
        }
    }
}

impl ArtPage {
    fn tileset_choice(&mut self, cx: &Context, ui: &mut Ui, shown: &Tileset, all: &[Tileset]) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let choice = ComboBox::from_id_salt("tileset").selected_text(&shown.name).width(120.0).truncate();
            let list = choice.show_ui(ui, |ui| {
                for tileset in all {
                    if ui.selectable_label(tileset == shown, &tileset.name).clicked() {
                        self.tileset.clone_from(&tileset.name);
                    }
                }
            });
            list.response.accessible_name("Tileset");
            cx.button_control(ui, ADD_TILESET);
        });
    }
}

fn explain_tilesets(cx: &Context, ui: &mut Ui) {
    section(ui, "Tileset");
    ui.label("Art is painted over the map from a tileset: a PNG that holds a grid of tiles. This map has none yet.");
    ui.add_space(4.0);
    cx.control(ui, ADD_TILESET, |ui| ui.add(main_button(ADD_TILESET.label)));
}
