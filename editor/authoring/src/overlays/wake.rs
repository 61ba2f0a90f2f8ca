//! The circle in which a player wakes each chamber.

use art::rgb;
use level::layout::RoomKind;

use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::colors::{CLEAR, faded};
use crate::drawing::{Drawing, Shape, Size, Stroke};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "wake",
    in_pictures: Some("Where a player wakes each chamber"),
    in_window: Some(WindowSwitch {
        action: "show-wake",
        label: "Wake circles",
        keys: "Ctrl+5",
        hint: "Where a player wakes each chamber",
        icon: include_str!("../../../../assets/icons/wake.svg"),
        is_on_at_first: false,
    }),
    needs: Extras::NONE,
    draw,
};

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    if !input.has_fights() {
        return;
    }
    let radius = Size::Tiles(input.analysis.level.rules.chamber.wake_distance);
    let stroke = Stroke::new(1.0, faded(rgb(0x9fd4ff), 0.7));
    let rooms = input.rooms.iter().map(|&(id, _)| input.layout().room(id));
    for chamber in rooms.filter(|room| room.kind() == RoomKind::Chamber) {
        drawing.ground.push(Shape::Circle { center: chamber.middle().into(), radius, fill: CLEAR, stroke });
    }
}
