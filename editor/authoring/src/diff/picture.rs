//! The two versions of a map beside each other, with the changed tiles marked.

use art::{Art, TileStyle};
use formats::{Map, Patch, Pos, Rect};
use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};
use level::align::content_bounds;

use super::layers::LayerChange;
use crate::drawing::colors::faded;
use crate::render::{Picture, PictureError};

/// Tiles shown around the changes.
const CONTEXT: i32 = 12;
const PANEL_PIXELS: u32 = 1600;
const GAP_PIXELS: u32 = 8;
/// Blue and orange can be told apart with any kind of colour blindness.
const BEFORE: Rgba<u8> = Rgba([86, 180, 233, 255]);
const AFTER: Rgba<u8> = Rgba([255, 170, 0, 255]);
const GAP: Rgba<u8> = Rgba([128, 128, 128, 255]);

/// The `changed` part of the map before and after a patch, or all of the map if no tile or art changed.
pub fn before_and_after(
    [before, after]: [&Map; 2],
    patch: &Patch,
    changed: Rect,
    layers: &[LayerChange],
    art: &Art,
) -> Result<RgbaImage, PictureError> {
    let shift = patch.shift();
    let changed = layers.iter().fold(changed, |all, layer| all.union(layer.area));
    let both = before.bounds().shifted(shift).union(after.bounds());
    let area =
        if changed.is_empty() { content_bounds(after) } else { changed.grown(CONTEXT) }.intersection(both);
    let old = panel(before, area.shifted(-shift), &patch.inverse(), art, BEFORE, "BEFORE")?;
    let new = panel(after, area, patch, art, AFTER, "AFTER")?;
    let is_wide = area.width() > 2 * area.height();
    let (x, y) = if is_wide { (0, old.height() + GAP_PIXELS) } else { (old.width() + GAP_PIXELS, 0) };
    let mut image = RgbaImage::from_pixel(x + new.width(), y + new.height(), GAP);
    imageops::replace(&mut image, &old, 0, 0);
    imageops::replace(&mut image, &new, x.into(), y.into());
    Ok(image)
}

fn panel(
    map: &Map,
    area: Rect,
    changes: &Patch,
    art: &Art,
    color: Rgba<u8>,
    title: &str,
) -> Result<RgbaImage, PictureError> {
    let scale = Picture::scale_to_fit(area, PANEL_PIXELS, art);
    let banner_tiles = 32u32.div_ceil(scale) as i32;
    let banner = Rect::new(area.min - Pos::new(0, banner_tiles), area.width(), banner_tiles);
    let mut picture = Picture::new(map, area.union(banner), art, TileStyle::Art, scale)?;
    changes.runs().for_each(|run| picture.tint(run.area(), faded(color, 0.4)));
    picture.tint(banner, color);
    let middle = Vec2::new((banner.min.x + banner.max.x) as f32, (banner.min.y + banner.max.y) as f32) / 2.0;
    picture.text(middle * scale as f32, title, art::rgb(0xffffff));
    Ok(picture.into_image())
}
