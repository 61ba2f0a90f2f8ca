//! The bottom line: what is under the pointer, how to use the tool, whether the map can be finished, and its size.

use authoring::analysis::Analysis;
use authoring::editing::object_at;
use authoring::naming::noun;
use authoring::open_map::OpenMap;
use authoring::validation::Severity;
use authoring::words::{capitalised, counted, enemy_count, kind_and_number, tile_name};
use egui::{Align, Button, Label, Layout, RichText, Ui};
use formats::Pos;
use level::proof::Verdict;

use super::room_options;
use crate::window::actions::tools;
use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::icons::{self, Icon};
use crate::window::panel;
use crate::window::state::PageId;
use crate::window::tab::Tab;
use crate::window::theme::SOUND;
use crate::window::widgets::{icon, severity_color};

fn room_facts(analysis: &Analysis, pos: Pos) -> Vec<String> {
    let layout = &analysis.level.layout;
    let mut facts = Vec::new();
    if let Some(room) = layout.room_at(pos) {
        facts.extend(layout.name(room).map(str::to_owned));
        facts.extend([
            kind_and_number(layout, room),
            counted(layout.room(room).area() as usize, "tile"),
            enemy_count(layout, room),
        ]);
    }
    let steps = analysis.walks.as_ref().and_then(|walks| walks.get(pos));
    facts.extend(steps.map(|steps| format!("{} from the spawn", counted(steps as usize, "step"))));
    facts
}

fn tile_facts(open: &OpenMap, pos: Pos) -> String {
    let (map, place) = (open.bench.map(), open.bench.document().origin().document_pos(pos));
    let (tile, in_file) = (map.tile(pos), map.place(pos));
    let what = if map.bounds().contains(pos) {
        format!("{} ({})", tile_name(tile), tile.id())
    } else {
        "off the map".to_owned()
    };
    let cell = format!("{}, {}", in_file.cell.x, in_file.cell.y);
    let mut facts: Vec<String> = in_file.level.into_iter().chain([cell, what]).collect();
    if let Some(id) = object_at(map, pos, 0, &open.bench.kinds) {
        facts.push(noun(&map.details().objects[id]));
    }
    facts.extend(
        open.analysis().into_iter().flat_map(|analysis| room_facts(analysis, analysis.origin.pos(place))),
    );
    facts.join("  ·  ")
}

pub(super) fn show(cx: &Context, ui: &mut Ui) {
    let Some((map, tab)) = cx.state.front() else { return };
    let toolbox = &cx.state.toolbox;
    let in_hand = if toolbox.places_marker() {
        tools::choose_tile(toolbox.tile)
    } else {
        tools::choose_tool(toolbox.tool)
    };
    let hint = room_options::hint(toolbox, &map.bench).unwrap_or_else(|| in_hand.hint.to_owned());
    egui::Panel::bottom("status bar").frame(panel::frame(ui, 10, 2)).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.5));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                map_facts(map, tab, ui);
                if let Some(analysis) = map.analysis() {
                    verdict(cx, analysis, ui);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if let Some(pos) = tab.pointed_tile(map) {
                        ui.add(Label::new(tile_facts(map, pos)).truncate());
                        ui.separator();
                    }
                    ui.add(Label::new(RichText::new(hint).weak()).truncate());
                });
            });
        });
    });
}

/// From right to left.
fn map_facts(map: &OpenMap, tab: &Tab, ui: &mut Ui) {
    ui.weak(format!("{:.0}%", tab.viewport.zoom() / art::TILE_PIXELS as f32 * 100.0));
    ui.separator();
    ui.weak(format!("{} × {}", map.bench.map().width(), map.bench.map().height()));
    let Some(analysis) = map.analysis() else { return };
    ui.separator();
    ui.weak(analysis.room_count.to_string());
    for severity in [Severity::Warning, Severity::Error] {
        let count = analysis.count(severity);
        if count > 0 {
            ui.separator();
            ui.label(counted(count, severity.name()));
            icon(ui, Icon::of_severity(severity), severity_color(ui.visuals(), severity));
        }
    }
}

/// From right to left. A fault is a button that goes to its problem.
fn verdict(cx: &Context, analysis: &Analysis, ui: &mut Ui) {
    let (text, fault) = match analysis.verdict() {
        None if analysis.is_proving => {
            ui.separator();
            ui.weak("Proving…");
            return;
        }
        None | Some(Verdict::NothingToProve) => return,
        Some(Verdict::Safe) => ("Can always be finished", None),
        Some(Verdict::Unwinnable(_)) => ("Cannot be finished", Some(("unwinnable", Severity::Error))),
        Some(Verdict::SoftLock { .. }) => ("A player can get stuck", Some(("soft-lock", Severity::Error))),
        Some(Verdict::Unproven) => ("Too tangled to prove", Some(("unproven", Severity::Warning))),
    };
    ui.separator();
    let Some((rule, severity)) = fault else {
        ui.label(text);
        return icon(ui, icons::CHECK, SOUND);
    };
    let problem = analysis.problems.iter().position(|problem| problem.rule.name == rule);
    let button =
        ui.add(Button::new(RichText::new(text).color(severity_color(ui.visuals(), severity))).frame(false));
    if let Some(index) = problem
        && button.on_hover_text(capitalised(&analysis.problems[index].message)).clicked()
    {
        cx.send(Command::ShowPage(PageId::PROBLEMS));
        cx.send(MapCommand::GoToProblem(index));
    }
}
