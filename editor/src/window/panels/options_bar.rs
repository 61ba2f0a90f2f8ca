//! The strip above the map: the tool's options, the mirrors, and the overlay switches.

use authoring::editing::{MAX_BRUSH_SIZE, Tool, Toolbox};
use authoring::naming::noun;
use authoring::overlays::progression;
use egui::{DragValue, ScrollArea, Ui};
use formats::{Details, Map};

use super::room_options;
use crate::window::action::Action;
use crate::window::actions::{art_layers, edit, overlay_switches, tools};
use crate::window::command::Command;
use crate::window::context::Context;
use crate::window::panel;

const BUTTON: f32 = 26.0;

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    if let Some(map) = cx.state.map() {
        egui::Panel::top("options bar")
            .frame(panel::frame(ui, 10, 4))
            .show(ui, |ui| bar(cx, ui, map.bench.map()));
    }
}

fn bar(cx: &Context, ui: &mut Ui, map: &Map) {
    let details = map.details();
    // A map of tiles alone has no progression to show.
    let is_of_use = |switch: &Action| {
        !details.objects.is_empty() || Some(*switch) != Action::showing(&progression::OVERLAY)
    };
    let shown_switches: Vec<_> = overlay_switches().filter(is_of_use).collect();
    let mut toolbox = cx.state.toolbox.clone();
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(BUTTON);
            ui.strong(tools::choose_tool(toolbox.tool).label);
            ui.add_space(4.0);
            if toolbox.tool == Tool::EditRooms {
                room_options::show(cx, ui, &mut toolbox, BUTTON);
            }
            tool_options(&mut toolbox, ui);
            if let Some(hint) = object_hint(&toolbox, details) {
                ui.weak(hint);
            }
            let paints_art = toolbox.works_on_art() && toolbox.tool.uses_tile();
            if paints_art {
                cx.icon_control(ui, art_layers::RANDOM, BUTTON);
            }
            if toolbox.tool.selects() || toolbox.tool == Tool::Stamp || paints_art {
                for turn in [edit::FLIP_LEFT_RIGHT, edit::FLIP_UP_DOWN, edit::ROTATE_CLOCKWISE] {
                    cx.icon_control(ui, turn, BUTTON);
                }
            }
            if toolbox.works_on_art() {
                art_hint(ui, &toolbox, map);
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            // Rooms are edited unmirrored, and their options need the space.
            let mirrors: &[Action] = match toolbox.tool {
                Tool::EditRooms => &[],
                _ => &[tools::MIRROR_LEFT_RIGHT, tools::MIRROR_UP_DOWN],
            };
            let switches = (shown_switches.len() + mirrors.len()) as f32 * (BUTTON + 2.0) + 14.0;
            ui.add_space((ui.clip_rect().right() - ui.cursor().left() - switches).max(0.0));
            for &mirror in mirrors {
                cx.icon_control(ui, mirror, BUTTON);
            }
            ui.add(egui::Separator::default().spacing(10.0));
            for &switch in &shown_switches {
                cx.icon_control(ui, switch, BUTTON);
            }
        });
    });
    if toolbox != cx.state.toolbox {
        cx.send(Command::SetToolbox(toolbox));
    }
}

fn tool_options(toolbox: &mut Toolbox, ui: &mut Ui) {
    let name =
        if matches!(toolbox.tool, Tool::Corridor | Tool::Door | Tool::EditRooms) { "Width" } else { "Size" };
    if let Some(size) = toolbox.size_mut() {
        let label = ui.weak(name);
        ui.add(DragValue::new(size).range(1..=MAX_BRUSH_SIZE).speed(0.1)).labelled_by(label.id);
    }
    let (choice, names) = match toolbox.tool {
        _ if toolbox.places_marker() => {
            ui.weak(format!("Click to place the {}", toolbox.tile.name()));
            return;
        }
        _ if toolbox.art_block().is_some() => return,
        Tool::Brush | Tool::Line | Tool::Eraser => (&mut toolbox.round_brush, ["Square", "Round"]),
        Tool::Room => (&mut toolbox.round_room, ["Square", "Round"]),
        Tool::Rectangle | Tool::Ellipse => (&mut toolbox.filled, ["Outline", "Solid"]),
        _ => return,
    };
    ui.selectable_value(choice, false, names[0]);
    ui.selectable_value(choice, true, names[1]);
}

/// Which layer the tool works on, or why it cannot.
fn art_hint(ui: &mut Ui, toolbox: &Toolbox, map: &Map) {
    match (toolbox.art.hindrance(map), toolbox.art.layer_in(map)) {
        (Some(hindrance), _) => ui.colored_label(ui.visuals().warn_fg_color, hindrance),
        _ if toolbox.art.pattern.is_none() && toolbox.tool.uses_tile() => ui.weak("Choose a tile"),
        (None, Some(layer)) => ui.weak(format!("On {}", map.layers()[layer].name)),
        (None, None) => ui.weak("On a new layer"),
    };
}

/// What the next click does, while the work is on objects.
fn object_hint(toolbox: &Toolbox, details: &Details) -> Option<String> {
    if let Some(cover) = toolbox.cover() {
        return Some(format!("Paints {}; Ctrl clears", cover.kind));
    }
    let hand = (toolbox.tool == Tool::Objects).then_some(&toolbox.hand)?;
    Some(match (hand.next(details), hand.first_of_pair(details)) {
        (Some(next), Some(_)) => format!("Now click where its {} goes", noun(&next)),
        (Some(next), None) => match hand.preset().filter(|preset| preset.is_pair()) {
            Some(pair) => pair.summary.to_owned(),
            None => format!("Click to place the {}", noun(&next)),
        },
        (None, _) => "Click or drag a box to select".to_owned(),
    })
}
