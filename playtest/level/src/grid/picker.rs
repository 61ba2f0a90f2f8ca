//! Choosing tiles of an area at random, all equally likely.

use formats::{Pos, Rect};
use rand::{Rng, RngExt};

use super::mask::Mask;

/// Takes memory by the strip rather than by the tile.
#[derive(Debug, Default)]
pub struct TilePicker {
    /// Each strip's top tile, and how many tiles come before it.
    strips: Vec<(Pos, u32)>,
    tiles: u32,
    bounds: Rect,
}

impl TilePicker {
    /// The strips are one tile wide.
    pub fn of_strips(strips: impl IntoIterator<Item = Rect>) -> TilePicker {
        let mut picker = TilePicker::default();
        for strip in strips {
            picker.strips.push((strip.min, picker.tiles));
            picker.tiles += strip.height() as u32;
            picker.bounds = picker.bounds.union(strip);
        }
        picker
    }

    pub fn of_mask(mask: &Mask) -> TilePicker {
        let mut rows = Vec::new();
        TilePicker::of_strips((0..mask.bounds().width()).flat_map(|x| {
            let mut spans = Vec::new();
            mask.push_spans(x, &mut spans, &mut rows);
            spans.into_iter().map(move |span| span.area(x))
        }))
    }

    pub fn tiles(&self) -> u32 {
        self.tiles
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn pick(&self, rng: &mut impl Rng) -> Option<Pos> {
        let index = (self.tiles > 0).then(|| rng.random_range(0..self.tiles))?;
        let (top, before) = self.strips[self.strips.partition_point(|&(_, before)| before <= index) - 1];
        Some(top + Pos::new(0, (index - before) as i32))
    }
}
