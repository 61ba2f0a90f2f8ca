//! Giving the map another size, with an anchor that says which part stays put.

use egui::{Button, DragValue, Grid, Ui, vec2};
use formats::{MAX_SIDE, Map, Pos, Rect};
use level::align::content_bounds;

use super::{Dialog, Outcome, confirm, heading};
use crate::window::Editor;

const ANCHORS: [[&str; 3]; 3] = [
    ["Top left", "Top", "Top right"],
    ["Left", "Middle", "Right"],
    ["Bottom left", "Bottom", "Bottom right"],
];

pub(in crate::window) struct Resize {
    size: Pos,
    anchor: Pos,
    content: Rect,
}

impl Resize {
    pub(in crate::window) fn of(map: &Map) -> Resize {
        Resize { size: map.bounds().max, anchor: Pos::new(1, 1), content: content_bounds(map) }
    }
}

impl Dialog for Resize {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        let Some(tab) = editor.tabs.active_mut() else { return Outcome::Close };
        heading(ui, "Resize the map", 300.0);
        ui.horizontal(|ui| {
            for (name, tiles) in [("Width", &mut self.size.x), ("Height", &mut self.size.y)] {
                let label = ui.label(name);
                ui.add(DragValue::new(tiles).range(1..=MAX_SIDE)).labelled_by(label.id);
                ui.add_space(10.0);
            }
        });
        ui.add_space(6.0);
        ui.weak("Keep the old map at the");
        Grid::new("anchors").spacing(vec2(4.0, 4.0)).show(ui, |ui| {
            for (y, row) in (0..).zip(ANCHORS) {
                for (x, name) in (0..).zip(row) {
                    let button = Button::new(name).selected(self.anchor == Pos::new(x, y));
                    if ui.add_sized(vec2(97.0, 30.0), button).clicked() {
                        self.anchor = Pos::new(x, y);
                    }
                }
                ui.end_row();
            }
        });
        let frame = tab.bench.resized_frame(self.size.x, self.size.y, self.anchor);
        if frame.union(self.content) != frame {
            ui.colored_label(ui.visuals().warn_fg_color, "This cuts part of the map off. It can be undone.");
        }
        confirm(ui, "Resize", true, || {
            editor.notices.report(tab.bench.reframe("Resize", frame));
            tab.fit();
        })
    }
}
