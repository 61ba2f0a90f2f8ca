//! Text on the map, and finding places for as much of it as fits.

use art::Color;
use glam::Vec2;
use level::layout::RoomId;

use super::shape::{Anchor, BADGE_RADIUS, Shape, Stroke};

/// Points kept clear round a sign.
const CLEARANCE: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    /// Users' text, so a page must escape it.
    pub text: String,
    /// In points.
    pub size: f32,
    pub color: Color,
}

/// Centred lines, on a plate that reads over any tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub center: Anchor,
    /// Whether `center` is the middle of its foot instead, so that it grows upwards.
    pub stands_on_anchor: bool,
    /// With none, only its stand-in is shown.
    pub lines: Vec<TextLine>,
    pub edge: Stroke,
    /// A bar along its foot: how full it is, from 0 to 1, and its colour.
    pub meter: Option<(f32, Color)>,
    /// A few characters for when there is no space for the lines.
    pub stand_in: Option<String>,
    /// The room that it names, so that other overlays can add to it.
    pub room: Option<RoomId>,
}

impl Label {
    pub fn new(center: impl Into<Anchor>, lines: Vec<TextLine>) -> Label {
        Label {
            center: center.into(),
            stands_on_anchor: false,
            lines,
            edge: Stroke::NONE,
            meter: None,
            stand_in: None,
            room: None,
        }
    }
}

/// Places and sizes are in points from the map's top left corner.
pub enum PlacedLabel<'a, Text> {
    Whole { label: &'a Label, text: Text, center: Vec2, size: Vec2 },
    StandIn { text: &'a str, center: Vec2 },
}

#[derive(Clone, Copy)]
struct Plate {
    center: Vec2,
    size: Vec2,
}

impl Plate {
    fn overlaps(self, other: Plate) -> bool {
        (self.center - other.center).abs().cmple((self.size + other.size) / 2.0).all()
    }

    fn of_sign(sign: &Shape, points_per_tile: f32) -> Option<Plate> {
        let (center, radius) = match *sign {
            Shape::Circle { center, radius, .. } => (center, radius.points(points_per_tile)),
            Shape::Badge { center, .. } => (center, BADGE_RADIUS),
            Shape::Line { .. } | Shape::Rectangle { .. } | Shape::Sprite { .. } => return None,
        };
        Some(Plate { center: center.points(points_per_tile), size: Vec2::splat(2.0 * (radius + CLEARANCE)) })
    }
}

/// A label moves up off a sign that it would be under, and gives way to the labels before it. `lay_out` is the
/// painter's: it returns a label's text made ready, and the size of its plate.
pub fn place_labels<'a, Text>(
    labels: impl IntoIterator<Item = &'a Label>,
    signs: &[Shape],
    points_per_tile: f32,
    mut lay_out: impl FnMut(&Label) -> (Text, Vec2),
) -> Vec<PlacedLabel<'a, Text>> {
    let signs: Vec<_> = signs.iter().filter_map(|sign| Plate::of_sign(sign, points_per_tile)).collect();
    let (mut taken, mut placed) = (Vec::<Plate>::new(), Vec::new());
    for label in labels {
        let is_free = |plate: Plate| !taken.iter().any(|other| other.overlaps(plate));
        let center = label.center.points(points_per_tile);
        let whole = (!label.lines.is_empty()).then(|| {
            let (text, size) = lay_out(label);
            let mut plate = Plate { center, size };
            if label.stands_on_anchor {
                plate.center.y -= size.y / 2.0;
            }
            if let Some(sign) = signs.iter().find(|sign| sign.overlaps(plate)) {
                plate.center.y = sign.center.y - (sign.size.y + size.y) / 2.0;
            }
            (text, plate)
        });
        match (whole, &label.stand_in) {
            (Some((text, plate)), _) if is_free(plate) => {
                placed.push(PlacedLabel::Whole { label, text, center: plate.center, size: plate.size });
                taken.push(plate);
            }
            (_, Some(text)) if is_free(Plate { center, size: Vec2::ZERO }) => {
                placed.push(PlacedLabel::StandIn { text, center });
            }
            _ => {}
        }
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::super::colors::INK;
    use super::super::shape::Sign;
    use super::*;

    fn places(xs: &[f32], signs: &[Shape]) -> Vec<(bool, Vec2)> {
        let label = |&x: &f32| {
            let line = TextLine { text: "Hall".into(), size: 11.0, color: INK };
            Label { stand_in: Some("1".into()), ..Label::new(Vec2::new(x, 0.0), vec![line]) }
        };
        let labels: Vec<_> = xs.iter().map(label).collect();
        let placed = place_labels(&labels, signs, 1.0, |_| ((), Vec2::new(40.0, 10.0)));
        let place = |placed| match placed {
            PlacedLabel::Whole { center, .. } => (true, center),
            PlacedLabel::StandIn { center, .. } => (false, center),
        };
        placed.into_iter().map(place).collect()
    }

    #[test]
    fn a_label_that_would_cover_another_shrinks_to_its_stand_in_or_goes() {
        let expected = [(true, Vec2::ZERO), (false, Vec2::X * 30.0), (true, Vec2::X * 50.0)];
        assert_eq!(places(&[0.0, 10.0, 30.0, 50.0], &[]), expected);
    }

    #[test]
    fn a_label_moves_up_off_a_badge() {
        let sign = Sign::Text("!".into());
        let badge = Shape::Badge { center: Vec2::ZERO.into(), sign, color: INK, title: String::new() };
        assert_eq!(places(&[0.0], &[badge]), [(true, Vec2::new(0.0, -16.5))]);
    }
}
