//! Keys and the pointer on the map, handled in the order they happened however many arrive in one frame.

use authoring::editing::{Intent, Keys, Preset, Tool, object_at, piece};
use authoring::stored_settings::Scrolling;
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Vec2, vec2};

use super::keymap::{Keymap, shortcut_of};
use super::pointer::Pan;
use super::state::State;

/// A right button that moves farther than this is panning, not picking.
const CLICK_POINTS: f32 = 4.0;
const ZOOM_PER_NOTCH: f32 = 1.25;
const POINTS_PER_NOTCH: f32 = 50.0;

fn keys_of(modifiers: Modifiers) -> Keys {
    Keys { shift: modifiers.shift, control: modifiers.command || modifiers.ctrl }
}

pub(super) fn handle(state: &mut State, keymap: &Keymap) {
    let (events, dropped) = state.egui.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
    // The kit editor takes what is dropped on it as a sprite.
    let is_editing_kit = state.dialogs.is_editing_kit();
    for file in dropped.iter().filter(|_| !is_editing_kit) {
        state.open(file.path().to_owned());
    }
    for (index, event) in events.iter().enumerate() {
        match *event {
            Event::PointerMoved(to) => {
                let is_overtaken = matches!(events.get(index + 1), Some(Event::PointerMoved(_)));
                if !is_overtaken || state.toolbox.is_freehand() {
                    move_pointer(state, to);
                }
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                state.pointer.keys = keys_of(modifiers);
                move_pointer(state, pos);
                if pressed { press(state, button) } else { release(state, button) }
            }
            Event::PointerGone => state.pointer.at = None,
            Event::ModifiersChanged(modifiers) => {
                state.pointer.keys = keys_of(modifiers);
                follow_pointer(state);
            }
            Event::WindowFocused(false) => state.pointer.holds_space = false,
            // The user may be back from a terminal, where a merge has stopped or been given up.
            Event::WindowFocused(true) => {
                state.workspace.maps.iter_mut().for_each(|map| map.merge.look_again())
            }
            Event::Key { key: Key::Space, pressed, .. } => state.pointer.holds_space = pressed,
            Event::MouseWheel { unit, delta, source, modifiers, .. } => {
                scroll(state, unit, delta, source, modifiers)
            }
            Event::Zoom(factor) => navigate(state, Vec2::ZERO, factor),
            _ => press_key(state, keymap, event),
        }
    }
    follow_pointer(state);
}

/// Whether a dialog or a menu has the keys and the pointer.
fn is_covered(state: &State) -> bool {
    !state.dialogs.is_empty() || egui::Popup::is_any_open(&state.egui)
}

fn press_key(state: &mut State, keymap: &Keymap, event: &Event) {
    if is_covered(state) {
        return;
    }
    let is_typing = state.egui.text_edit_focused();
    if let (Event::Paste(text), false) = (event, is_typing) {
        match piece::from_text(text) {
            Ok(piece) => state.toolbox.take_stamp(piece),
            Err(error) => state.notices.warn(format!("The clipboard holds no tiles: {error}")),
        }
    }
    let Some(shortcut) = shortcut_of(event) else { return };
    let Some(action) = keymap.action(shortcut) else { return };
    let types_nothing = shortcut.modifiers.command || shortcut.logical_key == Key::F5;
    if !is_typing || action.works_while_typing && types_nothing {
        // Otherwise a dialog that this opens would see the same key.
        state.egui.input_mut(|input| input.events.retain(|other| other != event));
        action.run(state);
    }
}

/// Tells the map where the pointer is, unless something lies between them, and carries on any drag.
fn follow_pointer(state: &mut State) {
    let (at, keys) = (state.pointer.at, state.pointer.keys);
    let is_bare =
        |at: &Pos2| state.egui.layer_id_at(*at).is_none_or(|layer| layer.order == egui::Order::Background);
    let uncovered = at.filter(|at| !is_covered(state) && is_bare(at));
    state.with_front(|map, tab| {
        // The strip along the edge belongs to the handles that resize the panels.
        tab.viewport.pointer = uncovered.filter(|&at| tab.viewport.screen().shrink(3.0).contains(at));
        if let Some(at) = at {
            map.bench.drag(tab.camera(map).tile_at(at), keys);
        }
    });
}

fn move_pointer(state: &mut State, to: Pos2) {
    let moved = to - state.pointer.at.replace(to).unwrap_or(to);
    if let Some(pan) = &mut state.pointer.pan {
        pan.travelled += moved.length();
        state.with_front(|_, tab| tab.viewport.pan(moved));
    }
    follow_pointer(state);
}

fn press(state: &mut State, button: PointerButton) {
    if button == PointerButton::Secondary && state.map_mut().is_some_and(|map| map.bench.cancel()) {
        return;
    }
    let Some(tile) = state.pointed_tile() else { return };
    state.finish_edits();
    state.egui.memory_mut(egui::Memory::stop_text_input);
    if button != PointerButton::Primary || state.pointer.holds_space {
        state.pointer.pan = Some(Pan { button, travelled: 0.0 });
        return;
    }
    state.with_front(|_, tab| tab.viewport.land());
    // The first click on a replay only leaves it.
    if !state.map_mut().is_some_and(|map| map.playtests.stop_watching()) {
        let keys = state.pointer.keys;
        state.edit(|bench, toolbox| bench.press(toolbox, tile, keys));
    }
}

fn release(state: &mut State, button: PointerButton) {
    let pan = state.pointer.pan.take_if(|pan| pan.button == button);
    let is_right_click =
        pan.is_some_and(|pan| button == PointerButton::Secondary && pan.travelled < CLICK_POINTS);
    if let Some((map, tile)) = state.map().zip(state.pointed_tile()).filter(|_| is_right_click) {
        let (mut toolbox, bench) = (state.toolbox.clone(), &map.bench);
        let (map, kinds) = (bench.map(), &bench.kinds);
        match object_at(map, tile, toolbox.slack, kinds).filter(|_| toolbox.works_on_objects()) {
            Some(id) => toolbox.choose_preset(Preset::like(map.details().objects[id].clone(), kinds)),
            None => toolbox.pick(map, tile, tile),
        }
        state.toolbox = toolbox;
        state.with_front(|map, tab| tab.inspect(map, tile));
    }
    let dragged = state.map().and_then(|map| map.bench.gestures().dragged());
    let Some((start, end)) = dragged.filter(|_| button == PointerButton::Primary) else { return };
    if state.toolbox.tool.selects() && start == end {
        state.with_front(|map, tab| tab.inspect(map, end));
    }
    if let Some(Intent::Refuse(_, why)) = state.map().and_then(|map| map.bench.gestures().intent()).cloned() {
        state.notices.tell(why);
    }
    if let Some(fill) = state.workspace.maps.front_mut().and_then(|map| map.bench.release(&mut state.toolbox))
    {
        state.ask_about_fill(fill);
    }
    let takes_parts = matches!(state.toolbox.tool, Tool::EditRooms | Tool::Select);
    state.with_front(|map, tab| {
        if let Some(part) = map.bench.selected_part().filter(|_| takes_parts) {
            tab.inspect(map, part.tile);
        }
    });
}

/// It zooms or pans, as the settings say. With Ctrl it always zooms, and with Shift it pans sideways.
fn scroll(
    state: &mut State,
    unit: MouseWheelUnit,
    delta: Vec2,
    source: MouseWheelSource,
    modifiers: Modifiers,
) {
    let is_trackpad = unit == MouseWheelUnit::Point
        || matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum);
    let points = if unit == MouseWheelUnit::Point { delta } else { delta * POINTS_PER_NOTCH };
    let zoom = ZOOM_PER_NOTCH.powf(points.y / POINTS_PER_NOTCH);
    let pans = match state.settings.scrolling {
        Scrolling::ByDevice => is_trackpad,
        Scrolling::Zooms => false,
        Scrolling::Pans => true,
    };
    match keys_of(modifiers) {
        Keys { control: true, .. } => navigate(state, Vec2::ZERO, zoom),
        Keys { shift: true, .. } => navigate(state, vec2(points.x + points.y, 0.0), 1.0),
        _ if pans => navigate(state, points, 1.0),
        _ => navigate(state, vec2(points.x, 0.0), zoom),
    }
}

fn navigate(state: &mut State, pan: Vec2, zoom: f32) {
    if let Some((_, tab)) = state.front_mut().filter(|(_, tab)| tab.viewport.pointer.is_some()) {
        tab.viewport.pan(pan);
        tab.viewport.zoom_by(zoom);
    }
}
