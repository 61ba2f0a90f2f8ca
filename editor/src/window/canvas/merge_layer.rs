//! A merge's conflicts on the map: a numbered frame round each place, and at the current one a picture of each side.

use art::Art;
use authoring::drawing::colors::{HIGHLIGHT, INK, SHADE};
use authoring::merge::Side;
use authoring::open_map::{Settling, Standing};
use authoring::words::capitalised;
use egui::{
    Align2, Area, Button, Color32, Frame, Id, Painter, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use formats::Rect;
use player::canvas::{Camera, TileLayer, color32};

use super::play_layer;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::state::PageId;
use crate::window::tab::Tab;
use crate::window::theme::{ACCENT, rgb};

const PICTURE: Vec2 = vec2(190.0, 140.0);
/// A picture shows so many tiles round the place.
const SURROUNDINGS: i32 = 3;
const MAX_NUMBERS: usize = 40;
const GAP: f32 = 10.0;

pub(super) struct MergeLayer {
    /// Ours and theirs.
    tiles: [TileLayer; 2],
}

fn color_of(standing: Standing) -> Color32 {
    if standing == Standing::Open { color32(HIGHLIGHT) } else { rgb(0x6fd69a) }
}

impl MergeLayer {
    pub(super) fn new(art: &Art) -> MergeLayer {
        MergeLayer { tiles: [TileLayer::new(art), TileLayer::new(art)] }
    }

    pub(super) fn show(&mut self, cx: &Context, painter: &Painter, tab: &Tab, settling: &Settling) {
        let camera = tab.viewport.camera(settling.origin);
        let places =
            settling.disputes.list.iter().enumerate().filter_map(|(index, it)| Some((index, it.area?)));
        let in_view = places.filter(|&(_, area)| camera.screen.intersects(camera.rect_of(area)));
        for (count, (index, area)) in in_view.enumerate() {
            let (frame, color) = (camera.rect_of(area).expand(3.0), color_of(settling.standings[index]));
            painter.rect_stroke(frame, 3.0, Stroke::new(4.0, color32(SHADE)), StrokeKind::Middle);
            painter.rect_stroke(frame, 3.0, Stroke::new(2.0, color), StrokeKind::Middle);
            // On another page the map is left clear, for settling a place by hand.
            if cx.state.page != Some(PageId::MERGE) {
                continue;
            }
            if index == settling.current {
                let has_room_below = frame.bottom() + PICTURE.y + 90.0 < camera.screen.bottom();
                let (pivot, point) = match has_room_below {
                    true => (Align2::CENTER_TOP, frame.center_bottom() + Vec2::Y * GAP),
                    false => (Align2::CENTER_BOTTOM, frame.center_top() - Vec2::Y * GAP),
                };
                let card = Area::new(Id::unique("dispute"))
                    .pivot(pivot)
                    .fixed_pos(point)
                    .constrain_to(camera.screen);
                card.show(painter.ctx(), |ui| {
                    Frame::popup(ui.style()).show(ui, |ui| self.card(cx, ui, settling, area))
                });
            } else if count < MAX_NUMBERS {
                number(cx, index, frame, color, camera.screen);
            }
        }
    }

    fn card(&mut self, cx: &Context, ui: &mut Ui, settling: &Settling, area: Rect) {
        let (index, width) = (settling.current, 2.0 * PICTURE.x + ui.spacing().item_spacing.x);
        ui.set_width(width);
        let count = settling.standings.len();
        let next = (1..count)
            .map(|step| (index + step) % count)
            .find(|&it| settling.standings[it] == Standing::Open);
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.strong(format!("{} · {}", index + 1, settling.disputes.list[index].title)),
            |ui| {
                if let Some(next) = next
                    && ui.button("Next").clicked()
                {
                    cx.send(MapCommand::GoToDispute(next));
                }
            },
        );
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                ui.vertical(|ui| self.picture(cx, ui, settling, side, area));
            }
        });
    }

    fn picture(&mut self, cx: &Context, ui: &mut Ui, settling: &Settling, side: Side, area: Rect) {
        let (index, level) = (settling.current, side.of(&settling.disputes.sides));
        ui.set_width(PICTURE.x);
        let (response, painter) = ui.allocate_painter(PICTURE, Sense::click());
        let is_chosen = settling.standings[index] == Standing::Chosen(side);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_chosen, format!("Take {} here", side.name()))
        });
        let camera = Camera::fitting(area.grown(SURROUNDINGS), response.rect);
        painter.rect_filled(response.rect, 0.0, ui.visuals().extreme_bg_color);
        let tiles = &mut self.tiles[side as usize];
        tiles.use_art(cx.art);
        tiles.paint(&painter, &level.map, &camera, cx.state.settings.style());
        play_layer::paint_objects(cx, &painter, &camera, level, None);
        painter.rect_stroke(
            camera.rect_of(area),
            0.0,
            Stroke::new(1.0, color32(HIGHLIGHT)),
            StrokeKind::Outside,
        );
        if is_chosen || response.hovered() {
            let color = if is_chosen { ACCENT } else { color32(INK) };
            painter.rect_stroke(response.rect, 0.0, Stroke::new(3.0, color), StrokeKind::Inside);
        }
        let words =
            format!("{}: {}", capitalised(side.name()), side.of(&settling.disputes.list[index].sides));
        ui.add(egui::Label::new(words).truncate());
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            cx.send(MapCommand::Settle(Some(index), side));
        }
    }
}

/// A button at the corner of a place's frame, which makes that the current one.
fn number(cx: &Context, index: usize, frame: egui::Rect, color: Color32, screen: egui::Rect) {
    let area =
        Area::new(Id::unique(("dispute", index))).pivot(Align2::LEFT_BOTTOM).fixed_pos(frame.left_top());
    area.constrain_to(screen).show(&cx.state.egui, |ui| {
        let button =
            Button::new(RichText::new((index + 1).to_string()).color(Color32::BLACK)).fill(color).small();
        if ui.add(button).accessible_name(format!("Go to conflict {}", index + 1)).clicked() {
            cx.send(MapCommand::GoToDispute(index));
        }
    });
}
