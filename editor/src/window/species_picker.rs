//! Choosing one of a kit's species, of which there may be hundreds.

use art::species_cell;
use authoring::naming::shortened;
use authoring::words::capitalised;
use egui::{
    Atom, Button, ComboBox, Image, InnerResponse, Key, PopupCloseBehavior, ScrollArea, TextEdit, Ui, vec2,
};
use level::Rules;
use level::kit::enemies::Species;
use player::canvas::color32;

use super::context::Context;

/// A longer list gets a field to search it.
const MOST_WITHOUT_SEARCH: usize = 10;
const LIST_HEIGHT: f32 = 260.0;
const ICON: f32 = 18.0;

pub(super) fn species_icon(cx: &Context, rules: &Rules, name: &str, side: f32) -> Image<'static> {
    let (cell, tint) = species_cell(rules, name);
    cx.sprites.image(cell, side).tint(color32(tint))
}

/// Of a species that the kit may lack.
pub(super) fn species_label(rules: &Rules, name: &str) -> String {
    rules.species.named(name).map_or_else(|| capitalised(&shortened(name)), |species| species.label.clone())
}

/// A drop-down list that shows `text`. Its inner value is the species that has just been chosen.
pub(super) fn pick_species<'a>(
    cx: &Context,
    ui: &mut Ui,
    text: &str,
    rules: &Rules,
    offered: impl Iterator<Item = &'a Species>,
) -> InnerResponse<Option<&'a Species>> {
    let search_id = ui.scope_id().with("species search");
    let list = ComboBox::from_id_salt("species").selected_text(text).truncate().height(f32::INFINITY);
    let shown = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        let mut found: Vec<&Species> = offered.collect();
        let mut chosen = None;
        let has_search = found.len() > MOST_WITHOUT_SEARCH;
        if has_search {
            let mut search: String = ui.data(|data| data.get_temp(search_id)).unwrap_or_default();
            let field = TextEdit::singleline(&mut search).hint_text("Search species").desired_width(170.0);
            let field = ui.add(field).accessible_name("Search species");
            narrow(&mut found, &search);
            chosen = found.first().copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
            if !field.has_focus() {
                field.request_focus();
            }
            ui.data_mut(|data| data.insert_temp(search_id, search));
        }
        // With a size that followed the search, the list would jump about under the pointer.
        let list = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
        chosen = rows(cx, ui, list.auto_shrink([true, !has_search]), rules, &found).or(chosen);
        if chosen.is_some() {
            ui.close();
        }
        chosen
    });
    if shown.inner.is_none() {
        ui.data_mut(|data| data.remove::<String>(search_id));
    }
    InnerResponse::new(shown.inner.flatten(), shown.response)
}

/// Those whose label begins with what was typed come first.
fn narrow(found: &mut Vec<&Species>, search: &str) {
    let typed = search.trim().to_lowercase();
    found.retain(|species| {
        let text = format!("{} {}", species.label, species.name).to_lowercase();
        typed.split_whitespace().all(|word| text.contains(word))
    });
    found.sort_by_cached_key(|species| !species.label.to_lowercase().starts_with(&typed));
}

fn rows<'a>(
    cx: &Context,
    ui: &mut Ui,
    list: ScrollArea,
    rules: &Rules,
    found: &[&'a Species],
) -> Option<&'a Species> {
    let height = ui.spacing().interact_size.y.max(ICON + 2.0 * ui.spacing().button_padding.y);
    let shown = list.show_rows(ui, height, found.len(), |ui, rows| {
        if found.is_empty() {
            ui.weak("No species matches.");
        }
        let is_clicked = |species: &&Species| {
            let content =
                (species_icon(cx, rules, &species.name, ICON), species.label.as_str(), Atom::grow());
            ui.add(Button::selectable(false, content).min_size(vec2(0.0, height))).clicked()
        };
        found.get(rows).unwrap_or_default().iter().copied().filter(is_clicked).last()
    });
    shown.inner
}
