//! The left panel: the tools, and under them the eight tiles or the stamps.

use art::{Art, TileStyle, swatch};
use authoring::editing::Tool;
use egui::{Button, Image, RichText, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};
use formats::Tile;
use player::canvas::color_image;

use super::shelf;
use crate::window::Editor;
use crate::window::actions::Action;
use crate::window::widgets::section;

/// A picture of each tile: with the art, and flat.
pub(in crate::window) struct Swatches([[TextureHandle; 8]; 2]);

impl Swatches {
    pub(in crate::window) fn new(ctx: &egui::Context, art: &Art) -> Swatches {
        let upload = |style, tile: Tile| {
            ctx.load_texture(tile.name(), color_image(&swatch(art, style, tile)), TextureOptions::NEAREST)
        };
        Swatches([TileStyle::Art, TileStyle::Flat].map(|style| Tile::ALL.map(|tile| upload(style, tile))))
    }

    fn image(&self, style: TileStyle, tile: Tile) -> Image<'static> {
        Image::new((self.0[usize::from(style == TileStyle::Flat)][tile as usize].id(), vec2(24.0, 24.0)))
            .corner_radius(3)
    }
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for (title, tools) in
            [("Dungeon", &Tool::ALL[..4]), ("Draw", &Tool::ALL[4..11]), ("Arrange", &Tool::ALL[11..])]
        {
            section(ui, title);
            for row in tools.chunks(4) {
                ui.horizontal(|ui| {
                    for &tool in row.iter() {
                        editor.icon_control(ui, Action::Tool(tool), 36.0);
                    }
                });
            }
        }
        if editor.toolbox.tool == Tool::Stamp {
            return shelf::show(editor, ui);
        }
        section(ui, "Tiles");
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        for tile in Tile::ALL {
            let (action, image) = (Action::Tile(tile), editor.swatches.image(editor.settings.style(), tile));
            let key = RichText::new(editor.settings.keymap.text(action)).weak();
            let is_chosen = editor.is_on(action) && editor.toolbox.tool.uses_tile();
            let button =
                Button::selectable(is_chosen, (image, action.entry().label)).right_text(key).gap(7.0);
            editor.control(ui, action, |ui| ui.add(button.min_size(vec2(ui.available_width(), 0.0))));
        }
    });
}
