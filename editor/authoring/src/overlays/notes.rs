//! Notes on the map. Those that would cover each other share a pin and a label.

use art::Sprite;
use formats::Note;
use glam::Vec2;
use level::grid::middle_of;

use super::extent::Extent;
use crate::drawing::colors::{HIGHLIGHT, INK, faded};
use crate::drawing::{Anchor, Drawing, Label, Shape, Sign, Size, Stroke, TextLine};

const MAX_DRAWN: usize = 500;
/// With more pins in view, the words show only near the pointer.
const MAX_OPEN_PINS: usize = 8;
const MAX_IN_A_LABEL: usize = 5;
/// Nearer notes than this, in points, share a pin.
const PIN_REACH: f32 = 28.0;
const PIN_POINTS: f32 = 24.0;

/// A pin for the notes that are not done, and the words of those near the pointer, or of all if they are few.
pub fn draw<'a>(
    notes: impl Iterator<Item = &'a Note>,
    pointer: Option<Vec2>,
    extent: Extent,
    drawing: &mut Drawing,
) {
    let is_near = |a: Vec2, b: Vec2| a.distance(b) * extent.points_per_tile < PIN_REACH;
    let mut pins: Vec<(Vec2, Vec<&Note>)> = Vec::new();
    for note in notes.filter(|note| !note.is_done && extent.area.grown(3).contains(note.at)).take(MAX_DRAWN) {
        match pins.iter_mut().find(|(at, _)| is_near(*at, middle_of(note.at))) {
            Some((_, together)) => together.push(note),
            None => pins.push((middle_of(note.at), vec![note])),
        }
    }
    let is_pointed = |at: Vec2| pointer.is_some_and(|pointer| is_near(pointer, at));
    // A label gives way to those before it.
    pins.sort_by_key(|&(at, _)| !is_pointed(at));
    for (at, together) in &pins {
        let pin = Anchor { at: *at, points_above: 10.0 };
        drawing.signs.push(Shape::sprite(Sprite::Pin.frame(0), pin, Size::Points(PIN_POINTS)));
        if together.len() > 1 {
            let center = Anchor { at: *at + Vec2::X * 16.0 / extent.points_per_tile, points_above: 4.0 };
            let sign = Sign::Text(together.len().min(99).to_string());
            drawing.signs.push(Shape::Badge { center, sign, color: HIGHLIGHT, title: String::new() });
        }
        if pins.len() <= MAX_OPEN_PINS || is_pointed(*at) {
            let label = Label::new(Anchor { at: *at, points_above: PIN_POINTS + 2.0 }, lines(together));
            drawing.labels.push(Label { edge: Stroke::new(1.0, HIGHLIGHT), stands_on_anchor: true, ..label });
        }
    }
}

fn lines(notes: &[&Note]) -> Vec<TextLine> {
    let small = |text: String| TextLine { text, size: 11.0, color: faded(INK, 0.7) };
    let mut lines = Vec::new();
    for note in notes.iter().take(MAX_IN_A_LABEL) {
        let text = format!("{:.1$}", note.text, sim::text::MAX_NOTE_CHARS);
        lines.push(TextLine { text, size: 12.5, color: INK });
        lines.extend(note.author.as_deref().map(|author| small(sim::text::name(author))));
    }
    if let Some(more @ 1..) = notes.len().checked_sub(MAX_IN_A_LABEL) {
        lines.push(small(format!("and {more} more")));
    }
    lines
}
