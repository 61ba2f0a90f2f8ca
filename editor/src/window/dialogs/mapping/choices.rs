//! The controls that change a mapping: a picture for each tile, a menu for each class, and its settings.

use authoring::import_setup::{ImportDraft, TileUse};
use authoring::mapping::{Mapping, Meaning};
use authoring::words::{capitalised, counted};
use egui::{
    Align2, Color32, ComboBox, FontId, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use formats::Tile;

use super::tile_pictures::TilePictures;
use crate::window::widgets::{cell, section};

const TILE_SIDE: f32 = 36.0;
const CAPTION_HEIGHT: f32 = 13.0;
/// Of one layer. The rest follow the layer's rule.
const MOST_TILES_SHOWN: usize = 1024;
const USUAL: [Meaning; 4] =
    [Meaning::Tile(Tile::Wall), Meaning::Tile(Tile::Floor), Meaning::Tile(Tile::Door), Meaning::Nothing];

fn label(meaning: &Meaning) -> String {
    if *meaning == Meaning::Nothing { "Only art".to_owned() } else { capitalised(meaning.name()) }
}

fn color(meaning: &Meaning) -> Color32 {
    match meaning {
        Meaning::Nothing => Color32::from_gray(60),
        Meaning::Tile(Tile::Floor) => Color32::from_rgb(40, 100, 130),
        Meaning::Tile(tile) if !tile.is_walkable() => Color32::from_rgb(190, 50, 50),
        Meaning::Tile(_) | Meaning::Object(_) => Color32::from_rgb(150, 110, 20),
    }
}

/// A menu of every meaning, and which was chosen. `nothing` is its word for the first.
fn menu(ui: &mut Ui, name: &str, shown: &str, nothing: &str) -> Option<Meaning> {
    let combo = ComboBox::from_id_salt(name).selected_text(shown).width(104.0).height(360.0);
    let opened = combo.show_ui(ui, |ui| {
        let is_clicked = |meaning: &Meaning| {
            let text = if *meaning == Meaning::Nothing { nothing.to_owned() } else { label(meaning) };
            ui.selectable_label(text == shown, text).clicked()
        };
        Meaning::all().into_iter().filter(is_clicked).last()
    });
    opened.response.accessible_name(name);
    opened.inner.flatten()
}

pub(super) fn brush(ui: &mut Ui, brush: &mut Meaning) {
    ui.horizontal(|ui| {
        ui.label("A click makes a tile");
        for meaning in USUAL {
            ui.selectable_value(brush, meaning.clone(), label(&meaning));
        }
        let other = if USUAL.contains(brush) { "Other".to_owned() } else { label(brush) };
        if let Some(chosen) = menu(ui, "Other meanings", &other, "Only art") {
            *brush = chosen;
        }
    });
}

pub(super) fn layers(ui: &mut Ui, draft: &mut ImportDraft, pictures: &TilePictures, brush: &Meaning) {
    let seen = draft.clone();
    let mut layers: Vec<_> = seen.layers().iter().enumerate().collect();
    layers.sort_by_key(|(_, layer)| !layer.is_int_grid);
    for (index, layer) in layers {
        section(ui, &layer.name);
        ui.horizontal(|ui| {
            let all = ui.button(format!("Make all {}", label(brush).to_lowercase()));
            if all.accessible_name(format!("All of {}", layer.name)).clicked() {
                draft.set_layer(index, brush);
            }
            ui.label("Unpainted cells are");
            let (empty, unchanged) = (seen.empty_meaning(index), "As below");
            let shown = if empty == Meaning::Nothing { unchanged.to_owned() } else { label(&empty) };
            if let Some(chosen) = menu(ui, &format!("Unpainted cells of {}", layer.name), &shown, unchanged) {
                draft.set_empty(index, &chosen);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for (number, tile) in layer.tiles.iter().enumerate().take(MOST_TILES_SHOWN) {
                let meaning = seen.tile_meaning(layer, tile);
                if tile_button(ui, &layer.name, tile, &meaning, pictures).clicked() {
                    // A second click takes it back, so that walls and floor need no change of brush.
                    let other = if *brush == USUAL[1] { &USUAL[0] } else { &USUAL[1] };
                    draft.set_tile(index, number, if meaning == *brush { other } else { brush });
                }
            }
        });
    }
}

fn tile_button(
    ui: &mut Ui,
    layer: &str,
    tile: &TileUse,
    meaning: &Meaning,
    pictures: &TilePictures,
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(TILE_SIDE, TILE_SIDE + CAPTION_HEIGHT), Sense::click());
    let name = format!("Tile {} of {layer}", tile.number);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}: {}", meaning.name())));
    let (painter, square) = (ui.painter_at(rect), Rect::from_min_size(rect.min, vec2(TILE_SIDE, TILE_SIDE)));
    painter.rect_filled(rect, 3.0, color(meaning));
    painter.rect_filled(square.shrink(2.0), 0.0, Color32::from_gray(25));
    if let Some((texture, part)) = pictures.find(tile) {
        painter.image(texture, square.shrink(2.0), part, Color32::WHITE);
    } else {
        painter.text(
            square.center(),
            Align2::CENTER_CENTER,
            tile.number,
            FontId::proportional(14.0),
            Color32::WHITE,
        );
    }
    let caption = if *meaning == Meaning::Nothing { "art" } else { meaning.name() };
    let at = rect.center_bottom() - vec2(0.0, 1.0);
    painter.text(at, Align2::CENTER_BOTTOM, caption, FontId::proportional(10.5), Color32::WHITE);
    if response.hovered() || response.has_focus() {
        painter.rect_stroke(rect, 3.0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Inside);
    }
    let class = if tile.class.is_empty() { String::new() } else { format!(" ({})", tile.class) };
    response.on_hover_text(format!("{name}{class}, in {}", counted(tile.count, "cell")))
}

pub(super) fn classes(ui: &mut Ui, draft: &mut ImportDraft) {
    const KEPT: &str = "As it is";
    let seen = draft.clone();
    if !seen.classes().is_empty() {
        section(ui, "Objects");
    }
    for (index, class) in seen.classes().iter().enumerate() {
        ui.horizontal(|ui| {
            cell(ui, 170.0, |ui| {
                ui.add(egui::Label::new(format!("{} × {}", class.label, class.count)).truncate())
            });
            let meanings = seen.class_meanings(class);
            let shown = match meanings[..] {
                [] => KEPT.to_owned(),
                [only] => capitalised(only),
                _ => "By its fields".to_owned(),
            };
            if let Some(chosen) = menu(ui, &format!("Meaning of {}", class.label), &shown, KEPT) {
                draft.set_class(index, Some(&chosen).filter(|chosen| **chosen != Meaning::Nothing));
            }
            if meanings.len() > 1 {
                ui.weak(meanings.join(", "));
            }
        });
    }
}

pub(super) fn settings(ui: &mut Ui, mapping: &mut Mapping) {
    section(ui, "The level");
    ui.checkbox(&mut mapping.walls_the_edge, "Its edge is a wall");
    ui.checkbox(&mut mapping.clears_the_outside, "Empty floor outside the walls is no room");
    ui.checkbox(&mut mapping.adds_a_spawn, "With no spawn, start in the largest room");
    ui.checkbox(&mut mapping.adds_doors, "Narrow openings are doors");
    ui.checkbox(&mut mapping.has_only_placed_enemies, "Only placed enemies appear");
}
