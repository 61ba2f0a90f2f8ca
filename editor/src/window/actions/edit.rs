//! The Edit menu's actions.

use std::sync::Arc;

use authoring::editing::{Area, Hand, RoomMode, Tool, piece};
use egui::ViewportCommand;
use formats::{Pos, Transform};

use crate::window::action::Action;
use crate::window::dialog_queue::DialogRequest;
use crate::window::icons::icon;
use crate::window::state::State;

fn can_undo(state: &State) -> bool {
    state.map().is_some_and(|map| {
        map.bench.document().history().applied() > 0 || map.bench.gestures().dragged().is_some()
    })
}

fn can_redo(state: &State) -> bool {
    state.map().is_some_and(|map| map.bench.document().history().can_redo())
}

fn has_selection(state: &State) -> bool {
    state.map().is_some_and(|map| map.bench.has_selection())
}

fn has_selected_tiles(state: &State) -> bool {
    state.map().is_some_and(|map| !map.bench.selection().is_empty())
}

fn has_something_to_duplicate(state: &State) -> bool {
    state
        .map()
        .is_some_and(|map| !map.bench.selected_objects().is_empty() || map.bench.selected_part().is_some())
}

fn select_all(state: &mut State) {
    state.edit(|bench, toolbox| match toolbox.tool {
        Tool::Objects => bench.select_objects(bench.map().details().objects.keys().cloned().collect()),
        _ => bench.select(bench.map().bounds().into()),
    });
}

fn has_something_to_turn(state: &State) -> bool {
    has_selection(state)
        || state.map().is_some() && (state.toolbox.tool == Tool::Stamp || state.toolbox.works_on_art())
}

/// Gives up one thing at a time.
fn cancel(state: &mut State) {
    if state.map_mut().is_some_and(|map| map.playtests.stop_watching() || map.bench.cancel()) {
        return;
    }
    if state.toolbox.tool == Tool::Stamp {
        state.toolbox.tool = Tool::Select;
    } else if state.toolbox.tool == Tool::EditRooms && state.toolbox.room_mode != RoomMode::Move {
        state.toolbox.room_mode = RoomMode::Move;
    } else if state.toolbox.works_on_objects() && state.toolbox.hand.preset().is_some() {
        (state.toolbox.tool, state.toolbox.hand) = (Tool::Objects, Hand::default());
    } else {
        state.edit(|bench, _| {
            bench.select(Area::default());
            bench.dismiss_remarks();
        });
    }
}

/// Says whether it did.
fn copy(state: &mut State) -> bool {
    let Some(piece) = state.map().and_then(|map| map.bench.copy()) else { return false };
    let copied = piece::to_text(&piece).map(|text| state.egui.copy_text(text));
    copied.inspect_err(|error| state.notices.warn(error)).is_ok()
}

fn cut(state: &mut State) {
    if copy(state) {
        state.edit(|bench, _| bench.cut_selection());
    }
}

fn turn(state: &mut State, turn: Transform) {
    let works_on_art = state.toolbox.works_on_art();
    state.edit(|bench, toolbox| match (&mut toolbox.stamp, &mut toolbox.art.pattern) {
        (Some(stamp), _) if toolbox.tool == Tool::Stamp => *stamp = Arc::new(stamp.turned(turn)),
        (_, Some(pattern)) if works_on_art => *pattern = pattern.turned(turn),
        _ => bench.turn_selection(turn, toolbox),
    });
}

fn nudge(state: &mut State, x: i32, y: i32) {
    state.edit(|bench, toolbox| bench.nudge(Pos::new(x, y), toolbox));
}

pub(in crate::window) const UNDO: Action =
    Action::new("undo", "Undo", "Ctrl+Z", |state| state.edit(|bench, _| bench.undo()))
        .icon(icon!("undo"))
        .enabled_if(can_undo);

pub(in crate::window) const REDO: Action =
    Action::new("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", |state| state.edit(|bench, _| bench.redo()))
        .icon(icon!("redo"))
        .enabled_if(can_redo);

pub(in crate::window) const CANCEL: Action = Action::new("cancel", "Cancel", "Escape", cancel)
    .hint("Gives up the drag, then the stamp or object in hand, then the selection");

pub(in crate::window) const CUT: Action = Action::new("cut", "Cut", "Ctrl+X", cut).enabled_if(has_selection);

pub(in crate::window) const COPY: Action =
    Action::new("copy", "Copy", "Ctrl+C", |state| _ = copy(state)).enabled_if(has_selection);

pub(in crate::window) const PASTE: Action = Action::new("paste", "Paste", "Ctrl+V", |state| {
    state.egui.send_viewport_cmd(ViewportCommand::RequestPaste)
})
.hint("Takes up the copied tiles as a stamp");

pub(in crate::window) const DELETE: Action = Action::new("delete", "Delete", "Delete Backspace", |state| {
    state.edit(|bench, _| bench.delete_selection())
})
.enabled_if(has_selection);

pub(in crate::window) const FILL_SELECTION: Action =
    Action::new("fill-selection", "Fill selection", "Shift+F", |state| {
        state.edit(|bench, toolbox| match toolbox.art.is_on {
            true => bench.fill_selection_with_art(&mut toolbox.art),
            false => bench.fill_selection("Fill selection", toolbox.tile),
        })
    })
    .enabled_if(has_selected_tiles);

pub(in crate::window) const DUPLICATE: Action = Action::new("duplicate", "Duplicate", "Shift+D", |state| {
    state.edit(|bench, toolbox| bench.duplicate_selection(toolbox))
})
.hint("Copies the selected room or objects. Or drag them with Ctrl")
.enabled_if(has_something_to_duplicate);

pub(in crate::window) const SAVE_STAMP: Action =
    Action::new("save-stamp", "Save selection as a stamp…", "Shift+S", |state| {
        state.dialogs.push(DialogRequest::StampName)
    })
    .enabled_if(has_selection);

pub(in crate::window) const SELECT_ALL: Action =
    Action::new("select-all", "Select all", "Ctrl+A", select_all);

pub(in crate::window) const DESELECT: Action =
    Action::new("deselect", "Select nothing", "Ctrl+Shift+A", |state| {
        state.edit(|bench, _| bench.select(Area::default()))
    })
    .enabled_if(has_selection);

pub(in crate::window) const FLIP_LEFT_RIGHT: Action =
    Action::new("flip-x", "Flip left to right", "X", |state| turn(state, Transform::FLIP_LEFT_RIGHT))
        .icon(icon!("flip-left-right"))
        .enabled_if(has_something_to_turn);

pub(in crate::window) const FLIP_UP_DOWN: Action =
    Action::new("flip-y", "Flip upside down", "Y", |state| turn(state, Transform::FLIP_UP_DOWN))
        .icon(icon!("flip-up-down"))
        .enabled_if(has_something_to_turn);

pub(in crate::window) const ROTATE_CLOCKWISE: Action =
    Action::new("rotate-right", "Rotate clockwise", "Z", |state| turn(state, Transform::CLOCKWISE))
        .icon(icon!("rotate"))
        .enabled_if(has_something_to_turn);

pub(in crate::window) const ROTATE_ANTICLOCKWISE: Action =
    Action::new("rotate-left", "Rotate anticlockwise", "Shift+Z", |state| {
        turn(state, Transform::ANTICLOCKWISE)
    })
    .enabled_if(has_something_to_turn);

pub(in crate::window) const NUDGE_LEFT: Action =
    Action::new("nudge-left", "Nudge left", "Shift+Left", |state| nudge(state, -1, 0))
        .enabled_if(has_selection);

pub(in crate::window) const NUDGE_RIGHT: Action =
    Action::new("nudge-right", "Nudge right", "Shift+Right", |state| nudge(state, 1, 0))
        .enabled_if(has_selection);

pub(in crate::window) const NUDGE_UP: Action =
    Action::new("nudge-up", "Nudge up", "Shift+Up", |state| nudge(state, 0, -1)).enabled_if(has_selection);

pub(in crate::window) const NUDGE_DOWN: Action =
    Action::new("nudge-down", "Nudge down", "Shift+Down", |state| nudge(state, 0, 1))
        .enabled_if(has_selection);

pub(in crate::window) const PREFERENCES: Action =
    Action::new("preferences", "Preferences and keys…", "Ctrl+, F1", |state| {
        state.dialogs.push(DialogRequest::Preferences)
    })
    .even_with_no_map();
