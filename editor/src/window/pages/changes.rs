//! What differs from a file or the last commit, in a designer's terms.

use authoring::open_map::{Comparison, OpenMap};
use authoring::overlays::changes::{CLOSED, OPENED, OTHER};
use authoring::validation::Problem;
use authoring::words::{capitalised, counted};
use egui::{Button, ScrollArea, Ui};
use player::canvas::color32;

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::widgets::{icon, section};
use crate::window::{actions, icons};

const LISTED: usize = 40;

pub(super) fn show(cx: &Context, ui: &mut Ui, map: &OpenMap, comparison: &Comparison) {
    cx.button_control(ui, actions::map::STOP_COMPARING);
    let Some(analysis) = map.analysis() else { return };
    let Some(diff) = &analysis.diff else { return };
    if diff.is_empty() {
        ui.label(format!("Nothing has changed since {}.", comparison.name));
        return;
    }
    ui.label(format!("{} changed since {}.", counted(diff.changed_tiles(), "tile"), comparison.name));
    ui.horizontal_wrapped(|ui| {
        for (color, meaning) in [(OPENED, "opened"), (CLOSED, "closed"), (OTHER, "other")] {
            icon(ui, icons::DOT, color32(color));
            ui.weak(meaning);
        }
    });
    let [before, after] = diff.enemies;
    let enemies = (before != after).then(|| format!("enemies {before} → {after}"));
    let problems = |problems: &[Problem]| problems.iter().map(|it| (it.message.clone(), it.area)).collect();
    let lists: [(&str, Vec<_>); 6] = [
        ("Map", diff.details.iter().cloned().chain(enemies).map(|text| (text, None)).collect()),
        ("Rooms", diff.rooms.iter().map(|room| (room.message.clone(), Some(room.area))).collect()),
        ("Objects", diff.objects.iter().map(|it| (it.message.clone(), Some(it.area))).collect()),
        (
            "Art",
            diff.layers.iter().map(|it| (it.message.clone(), (it.count > 0).then_some(it.area))).collect(),
        ),
        ("New problems", problems(&diff.new_problems)),
        ("Mended problems", problems(&diff.mended_problems)),
    ];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            section(ui, title);
            for (text, area) in lines.iter().take(LISTED) {
                let clicked = ui.add(Button::selectable(false, capitalised(text)).wrap()).clicked();
                if let Some(area) = area.filter(|_| clicked) {
                    cx.send(MapCommand::FlyTo(analysis.origin.document_rect(area)));
                }
            }
            if lines.len() > LISTED {
                ui.weak(format!("and {} more", lines.len() - LISTED));
            }
        }
    });
}
