//! What many runs showed, drawn over their map.

use std::cmp::Reverse;

use art::rgb;
use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::{middle_of, tile_at};
use level::layout::{Layout, RoomId};
use sim::recording::Note;
use sim::trial::{PlayStats, Tally};

use super::extent::Extent;
use super::heatmap;
use crate::drawing::colors::{BLACK, DANGER, INK, faded, heat};
use crate::drawing::{Drawing, Label, Shape, Sign, Stroke, TextLine, Wash};
use crate::study::Study;

const MAX_LABELS: usize = 80;
const MAX_MARKS: usize = 300;
/// The length of each arm of a cross, in points.
const CROSS_ARM: f32 = 6.0;

/// Each room in the colour of its difficulty and with its name, where runs got stuck, and the notes by number.
pub fn rooms(study: &Study, notes: &[Note], area: Rect) -> Drawing {
    let layout = &study.level.layout;
    let mut wash = Wash::over(area, heatmap::tiles_per_pixel(area));
    wash.paint(area, |tile| match study.difficulty(&study.total, layout.room_at(tile)?) {
        Some(difficulty) => (difficulty > 0.0).then(|| faded(heat(difficulty), 0.55)),
        None => (!study.is_by_room).then(|| faded(BLACK, 0.6)),
    });
    let label = |room: RoomId| {
        let figure = match study.estimate(&study.total, room) {
            Some(difficulty) => (difficulty.mean > 0.0).then(|| difficulty.to_string()),
            None => Some("never visited".to_owned()),
        };
        let texts = [format!("{room} {}", study.room_name(room))].into_iter().chain(figure);
        Label::new(
            label_place(layout, room),
            texts.map(|text| TextLine { text, size: 13.0, color: INK }).collect(),
        )
    };
    let badge = |tile: Pos, sign: String, color, title: String| Shape::Badge {
        center: middle_of(tile).into(),
        sign: Sign::Text(sign),
        color,
        title,
    };
    let stuck = study.total.stuck.iter().filter(|stuck| stuck.map == 0 && stuck.depth == 1).take(MAX_MARKS);
    let stuck = stuck.map(|stuck| badge(stuck.tile, "!".to_owned(), DANGER, stuck.cause.to_string()));
    let notes = (1..=MAX_MARKS)
        .zip(notes)
        .map(|(number, note)| badge(tile_at(note.pos), number.to_string(), rgb(0x6fdcb0), note.text.clone()));
    Drawing {
        wash: Some(wash),
        ground: Vec::new(),
        labels: study.notable_rooms(MAX_LABELS).0.into_iter().map(label).collect(),
        signs: stuck.chain(notes).collect(),
    }
}

/// The room's middle, even if a pillar stands there, unless the room bends right round it.
fn label_place(layout: &Layout, room: RoomId) -> Vec2 {
    let (middle, on_the_floor) = (layout.room(room).middle(), middle_of(layout.central_tile(room)));
    if middle.distance(on_the_floor) < 4.0 { middle } else { on_the_floor }
}

/// A heatmap of each tally's mean run.
pub fn heatmaps(tallies: &[&Tally], measure: impl Fn(PlayStats) -> f64, area: Rect) -> Vec<Drawing> {
    let amounts = |tally: &&Tally| {
        let mut amounts: Vec<_> =
            tally.tiles.iter().map(|(&tile, &stats)| (tile, tally.per_run(measure(stats)))).collect();
        // Sums of floats depend on their order, and a report must repeat.
        amounts.sort_unstable_by_key(|&(tile, _)| tile);
        amounts
    };
    let washes = heatmap::heatmaps(area, &tallies.iter().map(amounts).collect::<Vec<_>>());
    washes.into_iter().map(|wash| Drawing { wash: Some(wash), ..Drawing::default() }).collect()
}

/// A cross on each of the deadliest tiles.
pub fn deaths(tally: &Tally, extent: Extent, drawing: &mut Drawing) {
    let mut tiles: Vec<_> = tally.tiles.iter().filter(|(_, stats)| stats.deaths > 0).collect();
    tiles.sort_unstable_by_key(|&(&tile, stats)| (Reverse(stats.deaths), tile));
    let arms = [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|way| way * CROSS_ARM / extent.points_per_tile);
    for stroke in [Stroke::new(6.5, BLACK), Stroke::new(3.0, INK)] {
        for center in tiles.iter().take(MAX_MARKS).map(|&(&tile, _)| middle_of(tile)) {
            drawing.signs.extend(arms.map(|arm| Shape::Line { ends: [center - arm, center + arm], stroke }));
        }
    }
}
