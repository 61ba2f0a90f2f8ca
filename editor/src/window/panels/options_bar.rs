//! The strip above the map: the tool's options, the mirrors, and the overlay switches.

use authoring::editing::piece::Turn;
use authoring::editing::{MAX_BRUSH_SIZE, Tool, Toolbox};
use egui::{DragValue, ScrollArea, Ui};

use crate::window::Editor;
use crate::window::actions::{Action, Overlay};

const BUTTON: f32 = 26.0;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(BUTTON);
            ui.strong(Action::Tool(editor.toolbox.tool).entry().label);
            ui.add_space(4.0);
            tool_options(&mut editor.toolbox, ui);
            if editor.toolbox.tool.selects() || editor.toolbox.tool == Tool::Stamp {
                for turn in [Turn::FlipHorizontally, Turn::FlipVertically, Turn::Clockwise] {
                    editor.icon_control(ui, Action::Turn(turn), BUTTON);
                }
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            let switches = (Overlay::ALL.len() + 2) as f32 * (BUTTON + 2.0) + 14.0;
            ui.add_space((ui.clip_rect().right() - ui.cursor().left() - switches).max(0.0));
            editor.icon_control(ui, Action::MirrorLeftRight, BUTTON);
            editor.icon_control(ui, Action::MirrorUpDown, BUTTON);
            ui.add(egui::Separator::default().spacing(10.0));
            for overlay in Overlay::ALL {
                editor.icon_control(ui, Action::Show(overlay), BUTTON);
            }
        });
    });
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
