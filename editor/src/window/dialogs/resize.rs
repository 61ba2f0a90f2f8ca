//! Giving the map another size, with an anchor that says which part stays put.

use authoring::editing::frames;
use authoring::open_map::OpenMap;
use egui::{Button, DragValue, Grid, Ui, vec2};
use formats::{MAX_SIDE, Pos, Rect};
use level::align::drawn_bounds;

use super::dialog::{Dialog, Outcome, confirm, heading};
use crate::window::command::MapCommand;
use crate::window::context::Context;

const ANCHORS: [[&str; 3]; 3] = [
    ["Top left", "Top", "Top right"],
    ["Left", "Middle", "Right"],
    ["Bottom left", "Bottom", "Bottom right"],
];

pub(super) struct Resize {
    size: Pos,
    anchor: Pos,
    content: Rect,
}

impl Resize {
    pub(super) fn of(open: Option<&OpenMap>) -> Resize {
        let (size, content) = open
            .map(|open| {
                (
                    open.bench.map().bounds().max,
                    drawn_bounds(open.bench.map()).unwrap_or(open.bench.map().bounds()),
                )
            })
            .unwrap_or_default();
        Resize { size, anchor: Pos::new(1, 1), content }
    }
}

impl Dialog for Resize {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let Some(map) = cx.state.map() else { return Outcome::Close };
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
        let frame = frames::resized(map.bench.map(), self.size.x, self.size.y, self.anchor);
        if frame.union(self.content) != frame {
            ui.colored_label(ui.visuals().warn_fg_color, "This cuts part of the map off. It can be undone.");
        }
        confirm(ui, "Resize", true, || cx.send(MapCommand::Resize(frame)))
    }
}
