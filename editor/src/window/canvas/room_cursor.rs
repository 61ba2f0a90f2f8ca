//! Painting the selected room's handles, and what an edit of rooms that is under way would lead to.

use authoring::drawing::TextLine;
use authoring::drawing::colors::INK;
use authoring::editing::{Concern, Grip, RoomMode, Tool};
use authoring::open_map::OpenMap;
use egui::{CursorIcon, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};
use formats::Pos;
use player::canvas::color32;

use super::cursor::REMOVED;
use super::labels;
use crate::window::state::State;
use crate::window::tab::Tab;
use crate::window::theme::SELECTED;

const HANDLE_POINTS: f32 = 8.0;

pub(super) fn paint(painter: &Painter, state: &State, map: &OpenMap, tab: &Tab) {
    let (bench, camera, toolbox) = (&map.bench, tab.camera(map), &state.toolbox);
    let can_resize =
        matches!((toolbox.tool, toolbox.room_mode), (Tool::EditRooms, RoomMode::Move) | (Tool::Select, _));
    let shows_handles = can_resize && bench.gestures().dragged().is_none();
    for handle in bench.selected_part().filter(|_| shows_handles).into_iter().flat_map(|part| &part.handles) {
        let square = Rect::from_center_size(camera.middle_of(handle.at), Vec2::splat(HANDLE_POINTS));
        painter.rect(square, 1.0, color32(INK), Stroke::new(1.5, SELECTED), StrokeKind::Outside);
    }

    let warnings = bench.gestures().coming_remarks().iter().filter(|remark| remark.concern != Concern::Aside);
    let lines: Vec<_> =
        warnings.map(|remark| TextLine { text: remark.text.clone(), size: 12.0, color: INK }).collect();
    if let Some(pointer) = tab.viewport.pointer.filter(|_| !lines.is_empty()) {
        let galley = labels::lay_out(painter, &lines);
        let within_view = camera.screen.shrink2(galley.size() / 2.0 + Vec2::splat(10.0));
        let center = pointer + vec2(0.0, 44.0 + galley.size().y / 2.0);
        labels::paint_plate(
            painter,
            galley,
            center.min(within_view.max).max(within_view.min),
            Stroke::new(1.0, REMOVED),
        );
    }
}

pub(super) fn icon(grip: Grip) -> CursorIcon {
    match grip {
        Grip::Nothing => CursorIcon::Default,
        Grip::TooLarge => CursorIcon::NotAllowed,
        Grip::Move => CursorIcon::Move,
        Grip::Duplicate => CursorIcon::Copy,
        Grip::Resize(Pos { y: 0, .. }) => CursorIcon::ResizeHorizontal,
        Grip::Resize(Pos { x: 0, .. }) => CursorIcon::ResizeVertical,
        Grip::Resize(Pos { x, y }) if x == y => CursorIcon::ResizeNwSe,
        Grip::Resize(_) => CursorIcon::ResizeNeSw,
        Grip::Connect | Grip::Split | Grip::Merge => CursorIcon::Crosshair,
    }
}
