//! Amounts on tiles, such as time spent or damage taken, as washes from dark to bright.

use formats::{Pos, Rect};

use crate::drawing::Wash;
use crate::drawing::colors::{faded, heat};

/// A larger area shares each pixel among several tiles.
const MAX_SIDE_PIXELS: i32 = 1024;

pub(super) fn tiles_per_pixel(area: Rect) -> i32 {
    (area.width().max(area.height()) - 1) / MAX_SIDE_PIXELS + 1
}

/// A wash for each list of amounts, all on one scale so that they can be compared.
pub fn heatmaps(area: Rect, amounts: &[Vec<(Pos, f64)>]) -> Vec<Wash> {
    let blank = || Wash { is_smooth: true, ..Wash::over(area, tiles_per_pixel(area)) };
    let frame = blank();
    let fields: Vec<_> = amounts.iter().map(|amounts| spread(&frame, amounts)).collect();
    let mut warm: Vec<f64> = fields.iter().flatten().copied().filter(|&amount| amount > 0.0).collect();
    warm.sort_by(f64::total_cmp);
    // One tile where somebody stood for minutes must not leave all the others dark.
    let hottest = warm.get(warm.len() * 99 / 100).copied().unwrap_or(1.0);
    let colored = |field: &Vec<f64>| {
        let mut wash = blank();
        for (pixel, amount) in wash.image.pixels_mut().zip(field) {
            let share = (amount / hottest).sqrt() as f32;
            *pixel = faded(heat(share), (share * 4.0).min(0.9));
        }
        wash
    };
    fields.iter().map(colored).collect()
}

/// The amount at each of the wash's pixels, row by row. Each is shared with the pixels round it, so that a
/// single run leaves a visible trace.
fn spread(wash: &Wash, amounts: &[(Pos, f64)]) -> Vec<f64> {
    let (width, height) = wash.image.dimensions();
    let mut field = vec![0.0; width as usize * height as usize];
    for &(tile, amount) in amounts {
        for Pos { x, y } in Rect::new(Pos::new(-1, -1), 3, 3).positions() {
            let beside = tile + Pos::new(x * wash.tiles_per_pixel, y * wash.tiles_per_pixel);
            if let Some((column, row)) = wash.pixel_of(beside) {
                field[(row * width + column) as usize] += amount / f64::from(1 + 2 * (x.abs() + y.abs()));
            }
        }
    }
    field
}
