//! What each room cost the bots, added to its label.

use level::grid::tile_at;

use super::overlay::{Overlay, OverlayInput, WindowSwitch};
use crate::analysis::Extras;
use crate::drawing::colors::{INK, heat, mix};
use crate::drawing::{Drawing, TextLine};

pub(super) const OVERLAY: Overlay = Overlay {
    name: "difficulty",
    in_pictures: None,
    in_window: Some(WindowSwitch {
        action: "show-difficulty",
        label: "Difficulty",
        keys: "Ctrl+7",
        hint: "Bots replay the map after each edit, and each room shows what it cost them",
        icon: include_str!("../../../../assets/icons/difficulty.svg"),
        is_on_at_first: true,
    }),
    needs: Extras { difficulty: true, ..Extras::NONE },
    draw,
};

fn draw(input: &OverlayInput, drawing: &mut Drawing) {
    let Some(difficulties) = input.difficulties else { return };
    for label in &mut drawing.labels {
        let Some((room, title)) = label.room.zip(label.lines.first()) else { continue };
        // The bots may have played an earlier version, whose rooms had other numbers.
        let place = input.analysis.origin.document_pos(tile_at(label.center.at));
        let Some(difficulty) = difficulties.at(place) else { continue };
        let has_enemies = input.has_fights() && input.layout().enemies(room) > 0;
        if difficulty.costs_anything() || difficulty.change != 0.0 || has_enemies {
            let text = format!("damage {}", difficulty.text());
            label.lines.push(TextLine { text, size: title.size - 1.0, color: mix(heat(0.75), INK, 0.4) });
            label.meter = Some((difficulty.cost.min(1.0), heat(0.45 + 0.55 * difficulty.cost)));
        }
    }
}
