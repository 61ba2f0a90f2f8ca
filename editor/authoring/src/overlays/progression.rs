//! Rooms tinted by when they first open, and each lock and gate marked as needed or optional.

use art::Color;
use level::grid::middle_of;
use level::layout::{Layout, RoomId, RoomKind};
use level::proof::{Need, Progression};

use super::extent::Extent;
use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::colors::{BLACK, HIGHLIGHT, INK, faded, heat, mix};
use crate::drawing::{Anchor, Drawing, Label, Stroke, TextLine};

pub const OVERLAY: Overlay = Overlay {
    name: "progression",
    in_pictures: Some("Rooms tinted by when keys and levers first open them, and which locks are needed"),
    in_window: Some(WindowSwitch {
        action: "show-progression",
        label: "Progression",
        keys: "Ctrl+9",
        hint: "When each room first opens, which locks are needed, and a graph of the keys and locks",
        icon: include_str!("../../../../assets/icons/progression.svg"),
        is_on_at_first: false,
    }),
    needs: Extras { progression: true, ..Extras::NONE },
    draw,
};

/// Later stages are brighter, and what never opens is dark.
pub(super) fn stage_color(stage: Option<u32>, last: u32) -> Color {
    stage.map_or(BLACK, |stage| heat(0.1 + 0.9 * stage as f32 / last.max(1) as f32))
}

pub(super) fn last_stage(progression: &Progression) -> u32 {
    progression.zones.iter().filter_map(|zone| zone.stage).max().unwrap_or(0)
}

pub(super) fn stage_name(stage: Option<u32>) -> String {
    stage.map_or("never opens".to_owned(), |stage| format!("stage {}", stage + 1))
}

pub(super) fn need_label(need: Need, center: Anchor) -> Option<Label> {
    let (text, color) = match need {
        Need::Needed => ("needed", HIGHLIGHT),
        Need::Optional => ("optional", faded(INK, 0.8)),
        Need::Unknown => return None,
    };
    let lines = vec![TextLine { text: text.to_owned(), size: 10.5, color }];
    Some(Label { edge: Stroke::new(1.0, faded(color, 0.6)), ..Label::new(center, lines) })
}

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    if let Some(progression) = &input.analysis.progression {
        let rooms: Vec<_> = input.rooms.iter().map(|&(room, _)| room).collect();
        add(progression, input.layout(), &rooms, input.extent, drawing);
    }
}

/// `rooms` are those that are labelled.
pub fn add(
    progression: &Progression,
    layout: &Layout,
    rooms: &[RoomId],
    extent: Extent,
    drawing: &mut Drawing,
) {
    let last = last_stage(progression);
    let stage_of = |room| progression.stages.get(&room).copied();
    let wash = extent.wash(drawing);
    for (strip, room) in wash.columns().flat_map(|column| layout.floor_strips(column)) {
        wash.paint(strip, |_| Some(faded(stage_color(stage_of(room), last), 0.5)));
    }

    for &room in rooms
        .iter()
        .filter(|&&room| layout.room(room).kind() != RoomKind::Passage || layout.name(room).is_some())
    {
        let color = mix(stage_color(stage_of(room), last), INK, 0.6);
        let line = TextLine { text: stage_name(stage_of(room)), size: 11.0, color };
        match drawing.labels.iter_mut().find(|label| label.room == Some(room)) {
            Some(label) if label.lines.is_empty() => {}
            // In place of the room's other facts, to leave space for the locks' marks.
            Some(label) => {
                label.lines.splice(1.., [line]);
                label.meter = None;
            }
            None => drawing.labels.push(Label::new(middle_of(layout.central_tile(room)), vec![line])),
        }
    }

    let points_above = (extent.points_per_tile / 2.0).max(10.0) + 10.0;
    let places = progression.needs.iter().map(|(&barrier, &need)| (layout.things()[barrier].at, need));
    let marks = places
        .filter(|&(tile, _)| extent.area.contains(tile))
        .filter_map(|(tile, need)| need_label(need, Anchor { at: middle_of(tile), points_above }));
    drawing.labels.splice(..0, marks.take(extent.limit(30, 2000)));
}
