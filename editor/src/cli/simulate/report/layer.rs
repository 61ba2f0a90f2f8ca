//! Small see-through images that the browser stretches over the map.

use art::Color;
use authoring::render::heat;
use base64::prelude::{BASE64_STANDARD, Engine};
use formats::{Pos, Rect};
use image::{ImageResult, RgbaImage};
use sim::trial::{PlayStats, Tally};

/// A larger map shares each pixel among several tiles.
const MAX_SIDE_PIXELS: i32 = 1024;

/// How the part of the map that is shown is cut into pixels.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub(super) area: Rect,
    pub(super) tiles_per_pixel: i32,
}

impl Cells {
    pub(super) fn covering(area: Rect) -> Cells {
        let step = (area.width().max(area.height()) - 1) / MAX_SIDE_PIXELS + 1;
        let whole = |tiles: i32| ((tiles - 1) / step + 1) * step;
        Cells { area: Rect::new(area.min, whole(area.width()), whole(area.height())), tiles_per_pixel: step }
    }

    fn size(self) -> (u32, u32) {
        (
            (self.area.width() / self.tiles_per_pixel) as u32,
            (self.area.height() / self.tiles_per_pixel) as u32,
        )
    }

    /// Each pixel takes the colour of its first tile.
    pub(super) fn paint(self, color: impl Fn(Pos) -> Color) -> RgbaImage {
        let ((width, height), step) = (self.size(), self.tiles_per_pixel);
        RgbaImage::from_fn(width, height, |x, y| {
            color(self.area.min + Pos::new(x as i32 * step, y as i32 * step))
        })
    }

    fn index(self, tile: Pos) -> Option<usize> {
        let Pos { x, y } = tile - self.area.min;
        self.area.contains(tile).then(|| {
            (y / self.tiles_per_pixel) as usize * self.size().0 as usize + (x / self.tiles_per_pixel) as usize
        })
    }

    /// One map for each tally, of its mean run, all on one scale so that they can be compared.
    pub(super) fn heatmaps(self, tallies: &[&Tally], measure: impl Fn(PlayStats) -> f64) -> Vec<RgbaImage> {
        let fields: Vec<_> = tallies.iter().map(|tally| self.spread(tally, &measure)).collect();
        let mut warm: Vec<f64> = fields.iter().flatten().copied().filter(|&value| value > 0.0).collect();
        warm.sort_by(f64::total_cmp);
        // One tile where somebody stood for minutes must not leave all the others dark.
        let hottest = warm.get(warm.len() * 99 / 100).copied().unwrap_or(1.0);
        let draw = |field: &Vec<f64>| {
            self.paint(|tile| {
                let share = (self.index(tile).map_or(0.0, |index| field[index]) / hottest).sqrt() as f32;
                see_through(heat(share), (share * 4.0).min(0.9))
            })
        };
        fields.iter().map(draw).collect()
    }

    /// Each tile's value is shared with the cells around it, so that a single run leaves a visible trace.
    fn spread(self, tally: &Tally, measure: impl Fn(PlayStats) -> f64) -> Vec<f64> {
        let (width, height) = self.size();
        let mut field = vec![0.0; width as usize * height as usize];
        let mut tiles: Vec<_> = tally.tiles.iter().collect();
        tiles.sort_unstable_by_key(|&(&tile, _)| tile);
        for (&tile, &stats) in tiles {
            for Pos { x, y } in Rect::new(Pos::new(-1, -1), 3, 3).positions() {
                if let Some(index) =
                    self.index(tile + Pos::new(x * self.tiles_per_pixel, y * self.tiles_per_pixel))
                {
                    field[index] += tally.per_run(measure(stats)) / f64::from(1 + 2 * (x.abs() + y.abs()));
                }
            }
        }
        field
    }
}

pub(super) fn see_through(mut color: Color, opacity: f32) -> Color {
    color[3] = (opacity * 255.0) as u8;
    color
}

pub(super) fn data_url(image: &RgbaImage) -> ImageResult<String> {
    let mut png = Vec::new();
    authoring::render::write_png(image, &mut png)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}
