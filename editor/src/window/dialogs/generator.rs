//! Generating a dungeon, with a preview that follows the settings.

use std::time::Duration;

use art::tile_color;
use authoring::editing::Worker;
use authoring::words::capitalised;
use egui::{DragValue, Sense, Slider, Ui, vec2};
use formats::{MAX_SIDE, Map, Tile};
use player::canvas::{Camera, TileLayer, color32};
use sim::generator::{DungeonRequest, DungeonStyle, ROOMS, generate};

use super::{Dialog, Outcome, confirm, heading};
use crate::window::Editor;

pub(in crate::window) struct Generator {
    request: DungeonRequest,
    asked: Option<DungeonRequest>,
    worker: Worker<Result<Map, String>>,
    result: Option<Result<Map, String>>,
    picture: TileLayer,
}

impl Generator {
    pub(in crate::window) fn new(editor: &Editor) -> Generator {
        let worker = Worker::new(Duration::ZERO, crate::window::waker(&editor.ctx));
        Generator {
            request: DungeonRequest::default(),
            asked: None,
            worker,
            result: None,
            picture: TileLayer::new(&editor.art),
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        let DungeonRequest { seed, rooms, size, style } = &mut self.request;
        ui.horizontal(|ui| {
            for choice in DungeonStyle::ALL {
                ui.selectable_value(style, choice, capitalised(choice.name()));
            }
            ui.separator();
            ui.spacing_mut().slider_width = 220.0;
            ui.add(Slider::new(rooms, ROOMS).logarithmic(true).text("Rooms"));
        });
        ui.horizontal(|ui| {
            let label = ui.label("Seed");
            ui.add(DragValue::new(seed).speed(0.1)).labelled_by(label.id);
            if ui.button("Another").clicked() {
                *seed = seed.wrapping_add(1);
            }
            ui.separator();
            let mut is_fixed = size.is_some();
            if ui.checkbox(&mut is_fixed, "Fixed size").changed() {
                *size = is_fixed.then_some((256, 256));
            }
            if let Some((width, height)) = size {
                ui.add(DragValue::new(width).range(1..=MAX_SIDE)).accessible_name("Width");
                ui.label("×");
                ui.add(DragValue::new(height).range(1..=MAX_SIDE)).accessible_name("Height");
            }
        });
    }
}

impl Dialog for Generator {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        heading(ui, "Generate a dungeon", 620.0);
        self.form(ui);
        let request = self.request;
        if self.asked.replace(request) != Some(request) {
            self.worker.request(move || generate(&request).map_err(|why| capitalised(&why.to_string())));
        }
        self.result = self.worker.take().or(self.result.take());
        let height = (ui.ctx().content_rect().height() - 280.0).clamp(120.0, 400.0);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(rect, 6.0, color32(tile_color(art::TileStyle::Art, Tile::Void)));
        match &self.result {
            Some(Ok(map)) => {
                let camera = Camera::fitting(map.bounds(), rect.shrink(6.0));
                self.picture.paint(ui.painter(), map, &camera, editor.settings.style());
                ui.weak(format!("{} × {} tiles", map.width(), map.height()))
            }
            Some(Err(why)) => ui.colored_label(ui.visuals().warn_fg_color, why),
            None => ui.weak("Digging…"),
        };
        let ready =
            self.result.as_ref().and_then(|result| result.as_ref().ok()).filter(|_| !self.worker.is_busy());
        confirm(ui, "Open as a new map", ready.is_some(), || {
            if let Some(map) = ready {
                editor.open_untitled(&format!("Dungeon {}", request.seed), map.clone());
            }
        })
    }
}
