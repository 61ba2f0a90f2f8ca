//! The actions for painting art, and on the layer that is being painted.

use authoring::editing::{LayerEdit, Pattern};
use formats::{ArtLayer, Pos, Rect};

use crate::window::action::{Action, Does};
use crate::window::dialog_queue::{DialogRequest, Purpose};
use crate::window::icons::icon;
use crate::window::state::{PageId, State};

/// The place of the layer that is being painted, and how many there are.
fn chosen_layer(state: &State) -> Option<(usize, usize)> {
    let map = state.map()?.bench.map();
    Some((state.toolbox.art.layer_in(map)?, map.layers().len()))
}

fn edit_chosen_layer(state: &mut State, edit: fn(usize) -> LayerEdit) {
    if let Some((layer, _)) = chosen_layer(state) {
        state.edit_layers(edit(layer));
    }
}

fn paint_art(state: &mut State) {
    state.page = Some(PageId::ART);
    let first_tileset = state.map().and_then(|map| map.kit().kit.tile_art().tilesets().first());
    let first_tile =
        first_tileset.and_then(|tileset| Pattern::of_tileset(&tileset.name, 1, Rect::new(Pos::ZERO, 1, 1)));
    let has_layers = chosen_layer(state).is_some();
    match first_tile {
        Some(tile) if state.toolbox.art.pattern.is_none() => state.toolbox.choose_art(tile),
        // The page says how to get a tileset.
        None if !has_layers => {}
        _ => state.toolbox.turn_to_art(),
    }
}

fn add_layer(state: &mut State) {
    state.page = Some(PageId::ART);
    state.edit_layers(LayerEdit::Add(chosen_layer(state).map_or(0, |(layer, _)| layer + 1)));
}

fn add_tileset(state: &mut State) {
    state.page = Some(PageId::ART);
    match state.map().and_then(|map| map.bar_to_kit_edits()) {
        Some(bar) => state.notices.tell(bar),
        None => state.dialogs.push(DialogRequest::ChooseFile(Purpose::Tileset)),
    }
}

fn has_room_for_a_layer(state: &State) -> bool {
    let map = state.map().map(|open| open.bench.map());
    map.is_some_and(|map| map.layers().len() < ArtLayer::most_on(map.bounds()))
}

pub(in crate::window) const PAINT_ART: Action = Action::that(
    "paint-art",
    "Art",
    "8",
    Does::Switch { is_on: |state| state.toolbox.art.is_on, flip: paint_art },
)
.icon(icon!("art"))
.hint("The drawing tools paint from a tileset, over the tiles. Art changes nothing about play");

pub(in crate::window) const RANDOM: Action = Action::that(
    "random-art",
    "Random variants",
    "9",
    Does::Switch {
        is_on: |state| state.toolbox.art.is_random,
        flip: |state| state.toolbox.art.is_random ^= true,
    },
)
.icon(icon!("random"))
.hint("Each cell gets any one of the chosen tiles")
.enabled_if(|state| state.map().is_some() && state.toolbox.art.is_on);

pub(in crate::window) const ADD_TILESET: Action = Action::new("add-tileset", "Add tileset…", "", add_tileset)
    .hint("From a PNG, which is copied beside the kit. A map with no kit gets one");

pub(in crate::window) const ADD_LAYER: Action = Action::new("add-layer", "Add an art layer", "", add_layer)
    .icon(icon!("add"))
    .enabled_if(has_room_for_a_layer);

pub(in crate::window) const RENAME_LAYER: Action =
    Action::new("rename-layer", "Rename the layer…", "", |state| {
        if let Some((layer, _)) = chosen_layer(state) {
            state.dialogs.push(DialogRequest::LayerName(layer));
        }
    })
    .icon(icon!("rename"))
    .enabled_if(|state| chosen_layer(state).is_some());

pub(in crate::window) const RAISE_LAYER: Action =
    Action::new("raise-layer", "Raise the layer", "", |state| {
        edit_chosen_layer(state, |from| LayerEdit::Move { from, to: from + 1 })
    })
    .icon(icon!("raise"))
    .enabled_if(|state| chosen_layer(state).is_some_and(|(layer, count)| layer + 1 < count));

pub(in crate::window) const LOWER_LAYER: Action =
    Action::new("lower-layer", "Lower the layer", "", |state| {
        edit_chosen_layer(state, |from| LayerEdit::Move { from, to: from - 1 })
    })
    .icon(icon!("lower"))
    .enabled_if(|state| chosen_layer(state).is_some_and(|(layer, _)| layer > 0));

pub(in crate::window) const DELETE_LAYER: Action =
    Action::new("delete-layer", "Delete the layer", "", |state| edit_chosen_layer(state, LayerEdit::Delete))
        .icon(icon!("delete"))
        .enabled_if(|state| chosen_layer(state).is_some());
