//! The whole map, small, with a frame round the part in view. A click or a drag goes there.

use art::{Art, tile_color};
use egui::{Color32, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use formats::Tile;
use player::canvas::{Camera, TileLayer, color32};

use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::panel::Panel;

pub(super) struct Minimap(TileLayer);

impl Minimap {
    pub(super) fn new(art: &Art) -> Minimap {
        Minimap(TileLayer::new(art))
    }
}

pub(super) fn height(ui: &Ui) -> f32 {
    (ui.available_height() * 0.23).min(170.0)
}

impl Panel for Minimap {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some((map, tab)) = cx.state.front() else { return };
        let size = vec2(ui.available_width(), height(ui));
        let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        let (shown, style) = (map.bench.drawn(), cx.state.settings.style());
        let small = Camera::fitting(shown.map.bounds(), response.rect.shrink(5.0));
        let large = tab.viewport.camera(shown.origin);
        painter.rect_filled(response.rect, 6.0, color32(tile_color(style, Tile::Void)));
        self.0.use_art(cx.art);
        self.0.paint(&painter, shown.map, &small, style);
        let corners =
            [large.screen.min, large.screen.max].map(|corner| small.to_screen(large.to_world(corner)));
        let frame = egui::Rect::from_points(&corners).expand(1.0).intersect(response.rect.shrink(2.0));
        if frame.is_positive() {
            painter.rect_stroke(
                frame,
                3.0,
                Stroke::new(1.0, Color32::from_white_alpha(150)),
                StrokeKind::Inside,
            );
        }
        if let Some(pointer) = response.interact_pointer_pos() {
            let goal = large.to_screen(small.to_world(response.rect.clamp(pointer)));
            cx.send(MapCommand::Pan(large.screen.center() - goal));
        }
    }
}
