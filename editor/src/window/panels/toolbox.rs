//! The left panel: the tools, and under them the eight tiles, the stamps or the objects.

use art::{Art, TileStyle, swatch};
use authoring::editing::Tool;
use egui::{Button, Image, RichText, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};
use formats::Tile;
use player::canvas::color_image;

use super::object_palette::ObjectPalette;
use super::stamp_list::StampList;
use crate::window::action::Action;
use crate::window::actions::{art_layers, tools};
use crate::window::context::Context;
use crate::window::icons::{Icon, icon};
use crate::window::panel::{self, Panel};
use crate::window::widgets::section;

const SWATCH_POINTS: f32 = 24.0;

/// A picture of each tile: with the art, and flat.
struct Swatches([[TextureHandle; 8]; 2]);

impl Swatches {
    fn new(ctx: &egui::Context, art: &Art) -> Swatches {
        let upload = |style, tile: Tile| {
            ctx.load_texture(tile.name(), color_image(&swatch(art, style, tile)), TextureOptions::NEAREST)
        };
        Swatches([TileStyle::Art, TileStyle::Flat].map(|style| Tile::ALL.map(|tile| upload(style, tile))))
    }

    fn image(&self, style: TileStyle, tile: Tile) -> Image<'static> {
        Image::new((
            self.0[usize::from(style == TileStyle::Flat)][tile as usize].id(),
            egui::Vec2::splat(SWATCH_POINTS),
        ))
        .corner_radius(3)
    }
}

pub(super) struct ToolPanel {
    swatches: Swatches,
    /// What the swatches were drawn with.
    art: Art,
    stamps: StampList,
    objects: ObjectPalette,
}

impl ToolPanel {
    pub(super) fn new(ctx: &egui::Context, art: &Art) -> ToolPanel {
        ToolPanel {
            swatches: Swatches::new(ctx, art),
            art: art.clone(),
            stamps: StampList::default(),
            objects: ObjectPalette::new(),
        }
    }

    fn tiles(&mut self, cx: &Context, ui: &mut Ui) {
        if self.art != *cx.art {
            (self.swatches, self.art) = (Swatches::new(ui.ctx(), cx.art), cx.art.clone());
        }
        section(ui, "Tiles");
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        for tile in Tile::ALL {
            let (action, image) =
                (tools::choose_tile(tile), self.swatches.image(cx.state.settings.style(), tile));
            let key = RichText::new(cx.keymap.text(action)).weak();
            let is_chosen = action.is_on(cx.state) && cx.state.toolbox.tool.uses_tile();
            let button = Button::selectable(is_chosen, (image, action.label)).right_text(key).gap(7.0);
            cx.control(ui, action, |ui| ui.add(button.min_size(vec2(ui.available_width(), 0.0))));
        }
        if cx.state.offers_art() {
            named_row(
                cx,
                ui,
                art_layers::PAINT_ART,
                (icon!("art"), "Paint art"),
                cx.state.toolbox.works_on_art(),
            );
        }
    }
}

impl Panel for ToolPanel {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        if cx.state.map().is_none() {
            return;
        }
        let side =
            egui::Panel::left("toolbox").frame(panel::frame(ui, 10, 4)).resizable(false).exact_size(176.0);
        side.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                tool_buttons(cx, ui);
                if cx.state.toolbox.tool == Tool::Stamp {
                    self.stamps.show(cx, ui)
                } else if cx.state.toolbox.works_on_objects() {
                    self.objects.show(cx, ui)
                } else {
                    self.tiles(cx, ui)
                }
            });
        });
    }
}

fn named_row(cx: &Context, ui: &mut Ui, action: Action, (icon, name): (Icon, &str), is_on: bool) {
    let image = icon.image(ui.ctx(), SWATCH_POINTS).tint(ui.visuals().text_color());
    let key = RichText::new(cx.keymap.text(action)).weak();
    let button = Button::selectable(is_on, (image, name)).right_text(key).gap(7.0);
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        cx.control(ui, action, |ui| ui.add(button.min_size(vec2(ui.available_width(), 0.0))));
    });
}

fn tool_buttons(cx: &Context, ui: &mut Ui) {
    let groups = [
        ("Dungeon", tools::DUNGEON_TOOLS),
        ("Draw", tools::DRAWING_TOOLS),
        ("Arrange", tools::ARRANGING_TOOLS),
    ];
    for (title, group) in groups {
        section(ui, title);
        let icons: Vec<Tool> = group.iter().copied().filter(|&tool| tool != Tool::EditRooms).collect();
        for row in icons.chunks(4) {
            ui.horizontal(|ui| {
                for &tool in row {
                    cx.icon_control(ui, tools::choose_tool(tool), 36.0);
                }
            });
        }
        // No icon says what this one does, and a new user needs it early.
        if group.contains(&Tool::EditRooms) {
            let action = tools::choose_tool(Tool::EditRooms);
            named_row(cx, ui, action, (icon!("edit-rooms"), action.label), action.is_on(cx.state));
        }
    }
}
