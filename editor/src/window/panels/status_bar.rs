//! The bottom line: what is under the pointer, how to use the tool, and the map's size.

use authoring::validation::Severity;
use authoring::words::counted;
use egui::{Align, Label, Layout, RichText, Ui};
use formats::Pos;

use crate::window::Editor;
use crate::window::actions::Action;
use crate::window::analysis::{self, Analysis};
use crate::window::icons::Icon;
use crate::window::widgets::{icon, severity_color};

fn room_facts(analysis: &Analysis, pos: Pos) -> Vec<String> {
    let layout = &analysis.level.layout;
    let mut facts = Vec::new();
    if let Some(room) = layout.room_at(pos) {
        facts.extend(layout.name(room).map(str::to_owned));
        facts.extend([
            analysis::kind_and_number(layout, room),
            counted(layout.room(room).area() as usize, "tile"),
            analysis::enemies(layout, room),
        ]);
    }
    let steps = analysis.walks.as_ref().and_then(|walks| walks.get(pos));
    facts.extend(steps.map(|steps| format!("{} from the spawn", counted(steps as usize, "step"))));
    facts
}

pub(super) fn show(editor: &Editor, ui: &mut Ui) {
    let Some(tab) = editor.tabs.active() else { return };
    let (map, toolbox) = (tab.bench.map(), &editor.toolbox);
    let in_hand =
        if toolbox.places_marker() { Action::Tile(toolbox.tile) } else { Action::Tool(toolbox.tool) };
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.5));
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(format!("{:.0}%", tab.view.camera.zoom / art::TILE_PIXELS as f32 * 100.0));
            ui.separator();
            ui.weak(format!("{} × {}", map.width(), map.height()));
            if let Some(analysis) = tab.analysis() {
                ui.separator();
                ui.weak(counted(analysis.level.layout.rooms().len(), "room"));
                for severity in
                    [Severity::Warning, Severity::Error].into_iter().filter(|&it| analysis.count(it) > 0)
                {
                    ui.separator();
                    ui.label(counted(analysis.count(severity), severity.name()));
                    icon(ui, Icon::of_severity(severity), severity_color(ui.visuals(), severity));
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if let Some(pos) = tab.pointed_tile() {
                    let tile = map.tile(pos);
                    let what = if map.bounds().contains(pos) {
                        format!("{} ({})", tile.name(), tile.id())
                    } else {
                        "off the map".to_owned()
                    };
                    let mut facts = vec![format!("{}, {}", pos.x, pos.y), what];
                    facts.extend(
                        tab.analysis()
                            .into_iter()
                            .flat_map(|it| room_facts(it, pos - tab.bench.document().origin() + it.origin)),
                    );
                    ui.add(Label::new(facts.join("  ·  ")).truncate());
                    ui.separator();
                }
                ui.add(Label::new(RichText::new(in_hand.entry().hint).weak()).truncate());
            });
        });
    });
}
