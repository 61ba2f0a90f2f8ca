//! What the window shows while no map is open.

use art::{Art, Sheet, TileStyle, tile_color};
use authoring::workspace::FileRequest;
use egui::{Button, Key, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use formats::{Map, Tile};
use player::canvas::{Camera, TileLayer, color32};

use super::actions::file;
use super::context::Context;
use super::panel::Panel;
use super::theme;
use super::widgets::{list_row, main_button, section};

const WIDTH: f32 = 760.0;

pub(super) struct StartPage {
    example: Map,
    picture: TileLayer,
}

impl StartPage {
    pub(super) fn new(art: &Art) -> StartPage {
        StartPage { example: file::example(), picture: TileLayer::new(art) }
    }
}

impl Panel for StartPage {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        ui.painter().rect_filled(ui.max_rect(), 0.0, ui.visuals().panel_fill);
        let margin = ((ui.available_size() - vec2(WIDTH, 500.0)) / 2.0).max(vec2(16.0, 8.0));
        let enter = cx.state.dialogs.is_empty()
            && ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter));
        ui.scope_builder(egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(margin)), |ui| {
            ui.horizontal(|ui| {
                let emblem = art::Cell::of_sheet(Sheet::Icon, 0, 0);
                ui.add(cx.sprites.image(emblem, 64.0).alt_text("Doppelforge's emblem"));
                ui.add_space(8.0);
                ui.vertical(|ui| {
                    ui.label(RichText::new("Doppelforge").size(32.0).strong());
                    ui.weak("Paint a dungeon, validate it, press F5 and play it.");
                });
            });
            ui.add_space(18.0);
            ui.spacing_mut().item_spacing.x = 28.0;
            ui.columns_const(|[left, right]| {
                example_card(self, cx, left);
                ways_to_start(cx, right);
            });
        });
        if enter {
            cx.send(file::OPEN_EXAMPLE);
        }
    }
}

fn example_card(page: &mut StartPage, cx: &Context, ui: &mut Ui) {
    section(ui, "Example");
    let width = ui.available_width();
    let (rect, picture) = ui.allocate_exact_size(vec2(width, width * 0.74), Sense::CLICK);
    picture.widget_info(|| WidgetInfo::labeled(Role::Button, true, "A picture of the example"));
    let StartPage { example, picture: tiles } = page;
    ui.painter().rect_filled(rect, 8.0, color32(tile_color(TileStyle::Art, Tile::Void)));
    tiles.use_art(cx.art);
    tiles.paint(ui.painter(), example, &Camera::fitting(example.bounds(), rect.shrink(10.0)), TileStyle::Art);
    if picture.hovered() {
        ui.painter().rect_stroke(rect, 8.0, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
    }
    let open = main_button(file::OPEN_EXAMPLE.label)
        .right_text(RichText::new("Enter").color(egui::Color32::from_white_alpha(190)));
    if ui.add(open.min_size(vec2(width, 34.0))).clicked() || picture.clicked() {
        cx.send(file::OPEN_EXAMPLE);
    }
}

fn ways_to_start(cx: &Context, ui: &mut Ui) {
    section(ui, "Start");
    for action in [file::NEW, file::GENERATE, file::OPEN] {
        let button = Button::new(action.label).shortcut_text(cx.keymap.text(action));
        cx.control(ui, action, |ui| ui.add(button.min_size(vec2(ui.available_width(), 30.0))));
    }
    ui.add_space(8.0);
    section(ui, "Recent maps");
    if cx.state.settings.recent.is_empty() {
        ui.vertical(|ui| {
            ui.weak("Maps that you open will be listed here. You can also drop one on this window.")
        });
    }
    for path in &cx.state.settings.recent {
        let name =
            |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = path.parent().map(name).unwrap_or_default();
        if list_row(ui, false, name(path), &folder).on_hover_text(path.display().to_string()).clicked() {
            cx.send(FileRequest::Open { path: path.clone(), layer: None });
        }
    }
}
