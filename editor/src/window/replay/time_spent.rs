//! A heatmap of where the players of some recordings stood.

use std::collections::HashMap;

use authoring::render::heat;
use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use formats::{Pos, Rect};
use level::grid::tile_at;
use player::canvas::color32;

use super::Reel;

const MAX_HEAT_PIXELS: u32 = 512;

/// The picture, and the tiles that it covers.
pub(super) fn heatmap(ctx: &egui::Context, reels: &[Reel]) -> Option<(TextureHandle, Rect)> {
    let bounds = reels.first()?.home().map.bounds();
    let step = (bounds.width().max(bounds.height()) as u32).div_ceil(MAX_HEAT_PIXELS) as i32;
    let pixels =
        Rect::spanning(Pos::ZERO, Pos::new((bounds.width() - 1) / step, (bounds.height() - 1) / step));
    let mut visits: HashMap<Pos, f32> = HashMap::new();
    let tiles =
        reels.iter().flat_map(|reel| reel.home().trails.values().flatten()).map(|mark| tile_at(mark.pos));
    for pixel in
        tiles.filter(|&tile| bounds.contains(tile)).map(|tile| Pos::new(tile.x / step, tile.y / step))
    {
        *visits.entry(pixel).or_default() += 1.0;
        for beside in pixel.surroundings().into_iter().filter(|&beside| pixels.contains(beside)) {
            *visits.entry(beside).or_default() += 0.4;
        }
    }
    let most = visits.values().copied().reduce(f32::max)?;
    let mut image =
        ColorImage::filled([pixels.width() as usize, pixels.height() as usize], Color32::TRANSPARENT);
    for (pixel, count) in visits {
        let share = count.ln_1p() / most.ln_1p();
        image[(pixel.x as usize, pixel.y as usize)] =
            color32(heat(share)).gamma_multiply(0.45 + 0.45 * share);
    }
    let area = Rect::new(Pos::ZERO, pixels.width() * step, pixels.height() * step);
    Some((ctx.load_texture("time spent", image, TextureOptions::LINEAR), area))
}
