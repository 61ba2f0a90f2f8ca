//! The strip above the map: the tool's options, the mirrors, and the overlay switches.

use authoring::editing::{MAX_BRUSH_SIZE, Tool, Toolbox};
use egui::{DragValue, ScrollArea, Ui};

use crate::window::actions::{edit, overlay_switches, tools};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::panel;

const BUTTON: f32 = 26.0;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    if cx.state.map().is_some() {
        egui::Panel::top("options bar").frame(panel::frame(ui, 10, 4)).show(ui, |ui| bar(cx, ui));
    }
}

fn bar(cx: &Context, ui: &mut Ui) {
    let mut toolbox = cx.state.toolbox.clone();
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(BUTTON);
            ui.strong(tools::choose_tool(toolbox.tool).label);
            ui.add_space(4.0);
            tool_options(&mut toolbox, ui);
            if toolbox.tool.selects() || toolbox.tool == Tool::Stamp {
                for turn in [edit::FLIP_LEFT_RIGHT, edit::FLIP_UP_DOWN, edit::ROTATE_CLOCKWISE] {
                    cx.icon_control(ui, turn, BUTTON);
                }
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            let switches = (overlay_switches().count() + 2) as f32 * (BUTTON + 2.0) + 14.0;
            ui.add_space((ui.clip_rect().right() - ui.cursor().left() - switches).max(0.0));
            cx.icon_control(ui, tools::MIRROR_LEFT_RIGHT, BUTTON);
            cx.icon_control(ui, tools::MIRROR_UP_DOWN, BUTTON);
            ui.add(egui::Separator::default().spacing(10.0));
            for switch in overlay_switches() {
                cx.icon_control(ui, switch, BUTTON);
            }
        });
    });
    if toolbox != cx.state.toolbox {
        cx.send(Command::SetToolbox(toolbox));
    }
}

fn tool_options(toolbox: &mut Toolbox, ui: &mut Ui) {
    let name = if matches!(toolbox.tool, Tool::Corridor | Tool::Door) { "Width" } else { "Size" };
    if let Some(size) = toolbox.size_mut() {
        let label = ui.weak(name);
        ui.add(DragValue::new(size).range(1..=MAX_BRUSH_SIZE).speed(0.1)).labelled_by(label.id);
    }
    let (choice, names) = match toolbox.tool {
        _ if toolbox.places_marker() => {
            ui.weak(format!("Click to place the {}", toolbox.tile.name()));
            return;
        }
        Tool::Brush | Tool::Line | Tool::Eraser => (&mut toolbox.round_brush, ["Square", "Round"]),
        Tool::Room => (&mut toolbox.round_room, ["Square", "Round"]),
        Tool::Rectangle | Tool::Ellipse => (&mut toolbox.filled, ["Outline", "Solid"]),
        _ => return,
    };
    ui.selectable_value(choice, false, names[0]);
    ui.selectable_value(choice, true, names[1]);
}
