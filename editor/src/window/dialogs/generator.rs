//! Generating a dungeon, with a preview that follows the settings.

use art::tile_color;
use authoring::words::capitalised;
use authoring::worker::Derived;
use egui::{DragValue, Sense, Slider, Ui, vec2};
use formats::{MAX_SIDE, Map, Tile};
use player::canvas::{Camera, TileLayer, color32};
use sim::generator::{DungeonRequest, DungeonStyle, ROOMS, generate};

use super::dialog::{Dialog, Outcome, confirm, heading};
use crate::window::command::Command;
use crate::window::context::Context;

pub(super) struct Generator {
    request: DungeonRequest,
    dungeon: Derived<DungeonRequest, Result<Map, String>>,
    picture: TileLayer,
}

impl Generator {
    pub(super) fn new(cx: &Context) -> Generator {
        let dungeon = Derived::new("Generating the dungeon", &cx.state.repaint);
        Generator { request: DungeonRequest::default(), dungeon, picture: TileLayer::new(cx.art) }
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
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, "Generate a dungeon", 620.0);
        self.form(ui);
        let request = self.request;
        self.dungeon
            .follow(request, |_| move || generate(&request).map_err(|why| capitalised(&why.to_string())));
        let result = self.dungeon.latest().map(|result| &**result);
        let height = (ui.ctx().content_rect().height() - 280.0).clamp(120.0, 400.0);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(rect, 6.0, color32(tile_color(art::TileStyle::Art, Tile::Void)));
        match result {
            Some(Ok(map)) => {
                let camera = Camera::fitting(map.bounds(), rect.shrink(6.0));
                self.picture.paint(ui.painter(), map, &camera, cx.state.settings.style());
                ui.weak(format!("{} × {} tiles", map.width(), map.height()))
            }
            Some(Err(why)) => ui.colored_label(ui.visuals().warn_fg_color, why),
            None => ui.weak(self.dungeon.failure().map_or("Digging…".to_owned(), ToString::to_string)),
        };
        let ready = result.and_then(|result| result.as_ref().ok()).filter(|_| !self.dungeon.is_busy());
        confirm(ui, "Open as a new map", ready.is_some(), || {
            if let Some(map) = ready {
                cx.send(Command::OpenUntitled {
                    name: format!("Dungeon {}", request.seed),
                    map: map.clone(),
                });
            }
        })
    }
}
