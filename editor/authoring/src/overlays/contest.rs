//! An arena's or a duel's results on its map: each spawn area's chance, and the unused ground.

use art::{Color, rgb};
use formats::{Pos, Rect};
use level::grid::middle_of;

use super::extent::Extent;
use crate::contest::{Contest, Fairness, SpawnResults};
use crate::drawing::colors::{DANGER, HIGHLIGHT, INK, faded};
use crate::drawing::{Drawing, Label, TextLine};

const UNUSED: Color = rgb(0x62bdf2);

/// `shift` leads from the version that was played to the one that is drawn.
pub fn draw(contest: &Contest, shift: Pos, extent: Extent, drawing: &mut Drawing) {
    let patches = contest.unused.iter().flat_map(|unused| &unused.patches);
    for &tile in patches.flat_map(|patch| &patch.tiles) {
        extent.wash(drawing).paint(Rect::new(tile + shift, 1, 1), |_| Some(faded(UNUSED, 0.55)));
    }
    let label = |spawn: &SpawnResults| {
        let (title, color) = match spawn.fairness {
            Fairness::Fair => ("spawn area", INK),
            Fairness::Favoured => ("favoured spawn", HIGHLIGHT),
            Fairness::Handicapped => ("handicapped spawn", DANGER),
        };
        let lines = [title.to_owned(), format!("chance to lead {}", spawn.chance_in_words())];
        Label::new(
            middle_of(spawn.tile + shift),
            lines.map(|text| TextLine { text, size: 12.0, color }).into(),
        )
    };
    drawing.labels.extend(contest.spawns.iter().map(label));
}
