//! What each room cost the bots, added to its label, and where they were wounded in the inspected room.

use formats::Pos;
use level::grid::tile_at;
use level::layout::RoomId;

use super::heatmap::heatmaps;
use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::balancing::BalancedRoom;
use crate::difficulty::RoomDifficulty;
use crate::drawing::colors::{HIGHLIGHT, INK, PEOPLE, TARGET, faded, heat, mix};
use crate::drawing::{Drawing, TextLine};
use crate::words::{counted, in_percent};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "difficulty",
    in_pictures: None,
    in_window: Some(WindowSwitch {
        action: "show-difficulty",
        label: "Difficulty",
        keys: "Ctrl+7",
        hint: "Bots try each room that you edit, and it shows what it cost them",
        icon: include_str!("../../../../assets/icons/difficulty.svg"),
        is_on_at_first: true,
    }),
    needs: Extras { difficulty: true, ..Extras::NONE },
    draw,
};

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    if let Some(runs) = input.contest {
        super::contest::draw(
            &runs.contest,
            runs.origin.shift_to(input.analysis.origin),
            input.extent,
            drawing,
        );
    }
    let Some(difficulties) = input.difficulties else { return };
    let at = |tile| difficulties.at(input.analysis.origin.document_pos(tile));
    for label in &mut drawing.labels {
        let Some((room, size)) = label.room.zip(label.lines.first().map(|title| title.size - 1.0)) else {
            continue;
        };
        let Some(difficulty) = at(tile_at(label.center.at)) else { continue };
        let Some((estimate, figure)) = difficulty.estimate().zip(difficulty.text()) else { continue };
        label.lines.push(TextLine {
            text: format!("damage {figure}"),
            size,
            color: mix(heat(0.75), INK, 0.4),
        });
        let place = input.analysis.origin.document_pos(tile_at(label.center.at));
        if let Some(people) = input.people.and_then(|people| people.at(place)) {
            label.lines.push(TextLine { text: format!("people {}", people.text()), size, color: PEOPLE });
        }
        if let Some(target) = input.layout().target(room) {
            let text = format!("target {:.0}%", target.health_bars() * 100.0);
            label.lines.push(TextLine { text, size, color: TARGET });
        }
        let placed = input.layout().things().enemies_in(room).len();
        if let Some(text) =
            input.proposal.and_then(|all| proposed(all.room_at(tile_at(label.center.at))?, placed))
        {
            label.lines.push(TextLine { text, size, color: HIGHLIGHT });
        }
        label.meter = Some((estimate.mean.min(1.0), heat(0.45 + 0.55 * estimate.mean)));
    }
    if let Some((room, difficulty)) =
        input.inspected_room.and_then(|room| Some((room, at(input.layout().central_tile(room))?)))
    {
        paint_wounds(input, room, difficulty, difficulties.origin.shift_to(input.analysis.origin), drawing);
    }
}

/// "then 7 enemies, 56% ±4".
fn proposed(room: &BalancedRoom, placed: usize) -> Option<String> {
    let enemies = counted(room.encounter?.total() as usize + placed, "enemy");
    Some(format!("then {enemies}, {}", in_percent(room.estimate()?)))
}

/// `shift` leads from the version that the bots played to the one that is drawn.
fn paint_wounds(
    input: &OverlayInput,
    room: RoomId,
    difficulty: &RoomDifficulty,
    shift: Pos,
    drawing: &mut Drawing,
) {
    let tiles = difficulty.rating.tally(&difficulty.trial).tiles;
    let wounds: Vec<_> = tiles.into_iter().map(|(tile, stats)| (tile + shift, stats.damage())).collect();
    let Some(warmth) = heatmaps(input.layout().room(room).bounds(), &[wounds]).pop() else { return };
    let color = |tile| {
        let color = warmth.image[warmth.pixel_of(tile)?];
        (color[3] > 0).then(|| faded(color, 0.6))
    };
    let wash = input.extent.wash(drawing);
    input.layout().strips_of(room).for_each(|strip| wash.paint(strip, color));
}
