//! The rooms tool's part of the options bar and of the status bar.

use authoring::editing::{PartKind, RoomMode, Tool, Toolbox, Workbench};
use egui::Ui;

use crate::window::actions::{edit, tools};
use crate::window::context::Context;

const MODES: [RoomMode; 4] = [RoomMode::Move, RoomMode::Connect, RoomMode::Split, RoomMode::Merge];

fn name_and_help(mode: RoomMode) -> (&'static str, &'static str) {
    match mode {
        RoomMode::Move => ("Move", tools::choose_tool(Tool::EditRooms).hint),
        RoomMode::Connect => {
            ("Connect", "Drag from one room to another. The corridor goes round whatever is between")
        }
        RoomMode::Split => {
            ("Split", "Click in a room for a wall and a door. Shift, or a drag, turns the wall")
        }
        RoomMode::Merge => ("Merge", "Drag from one room into another, or click what parts them"),
    }
}

/// The modes, and what can be done to the selection.
pub(super) fn show(cx: &Context, ui: &mut Ui, toolbox: &mut Toolbox, button: f32) {
    for mode in MODES {
        let (name, help) = name_and_help(mode);
        ui.selectable_value(&mut toolbox.room_mode, mode, name).on_hover_text(help);
    }
    let selected = cx.state.map().and_then(|map| map.bench.selected_part());
    let Some(part) = selected.filter(|_| toolbox.room_mode == RoomMode::Move) else { return };
    ui.separator();
    if part.kind == PartKind::Room {
        for turn in [edit::FLIP_LEFT_RIGHT, edit::FLIP_UP_DOWN, edit::ROTATE_CLOCKWISE] {
            cx.icon_control(ui, turn, button);
        }
        cx.button_control(ui, edit::DUPLICATE);
    }
    cx.button_control(ui, edit::DELETE);
}

/// What a drag from under the pointer would do. None with any other tool.
pub(super) fn hint(toolbox: &Toolbox, bench: &Workbench) -> Option<String> {
    let of_the_mode = || name_and_help(toolbox.room_mode).1.to_owned();
    (toolbox.tool == Tool::EditRooms)
        .then(|| bench.gestures().room_drag().and_then(|drag| drag.hint()).unwrap_or_else(of_the_mode))
}
