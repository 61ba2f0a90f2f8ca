//! The two versions of a map beside each other, with the changed tiles marked.

use art::{Art, TileStyle};
use formats::{Map, Pos, Rect};
use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};
use level::align::content_bounds;
use level::grid::Mask;

use super::layers::LayerChange;
use crate::drawing::colors::faded;
use crate::render::{Picture, PictureError};

/// Tiles shown around the changes.
const CONTEXT: i32 = 12;
const PANEL_PIXELS: u32 = 1600;
/// A longer part is drawn with several tiles to a pixel.
const MAX_PANEL_TILES: i32 = 2048;
const GAP_PIXELS: u32 = 8;
/// Blue and orange can be told apart with any kind of colour blindness.
const BEFORE: Rgba<u8> = Rgba([86, 180, 233, 255]);
const AFTER: Rgba<u8> = Rgba([255, 170, 0, 255]);
const GAP: Rgba<u8> = Rgba([128, 128, 128, 255]);

/// The `changed` part of two versions of a map, or all of it if no tile or art changed. Everything has moved by `shift`.
pub fn before_and_after(
    [before, after]: [&Map; 2],
    shift: Pos,
    changed: Rect,
    layers: &[LayerChange],
    art: &Art,
) -> Result<RgbaImage, PictureError> {
    let changed = layers.iter().fold(changed, |all, layer| all.union(layer.area));
    let both = before.bounds().shifted(shift).union(after.bounds());
    let area =
        if changed.is_empty() { content_bounds(after) } else { changed.grown(CONTEXT) }.intersection(both);
    let old = Panel::of(before, area.shifted(-shift), after, shift).draw(art, BEFORE, "BEFORE")?;
    let new = Panel::of(after, area, before, -shift).draw(art, AFTER, "AFTER")?;
    let is_wide = area.width() > 2 * area.height();
    let (x, y) = if is_wide { (0, old.height() + GAP_PIXELS) } else { (old.width() + GAP_PIXELS, 0) };
    let mut image = RgbaImage::from_pixel(x + new.width(), y + new.height(), GAP);
    imageops::replace(&mut image, &old, 0, 0);
    imageops::replace(&mut image, &new, x.into(), y.into());
    Ok(image)
}

/// What one side of the picture shows.
struct Panel {
    map: Map,
    area: Rect,
    changed: Mask,
}

impl Panel {
    /// The tile at `pos` of `map` lies at `pos + shift` of the `other` version.
    fn of(map: &Map, area: Rect, other: &Map, shift: Pos) -> Panel {
        let step = (area.width().max(area.height()) + MAX_PANEL_TILES - 1) / MAX_PANEL_TILES;
        let (shown, shown_area) = shrunk(map, area, step).unwrap_or_else(|| (map.clone(), area));
        let mut changed = Mask::empty(shown.width(), shown.height());
        for pos in area.intersection(map.bounds()).positions() {
            if map.tile(pos) != other.tile(pos + shift) {
                let offset = pos - area.min;
                changed.insert(Rect::new(shown_area.min + Pos::new(offset.x / step, offset.y / step), 1, 1));
            }
        }
        Panel { map: shown, area: shown_area, changed }
    }

    fn draw(&self, art: &Art, color: Rgba<u8>, title: &str) -> Result<RgbaImage, PictureError> {
        let Panel { map, area, changed } = self;
        let scale = Picture::scale_to_fit(*area, PANEL_PIXELS, art);
        let banner_tiles = 32u32.div_ceil(scale) as i32;
        let banner = Rect::new(area.min - Pos::new(0, banner_tiles), area.width(), banner_tiles);
        let mut picture = Picture::new(map, area.union(banner), art, TileStyle::Art, scale)?;
        changed.positions().for_each(|pos| picture.tint(Rect::new(pos, 1, 1), faded(color, 0.4)));
        picture.tint(banner, color);
        let middle =
            Vec2::new((banner.min.x + banner.max.x) as f32, (banner.min.y + banner.max.y) as f32) / 2.0;
        picture.text(middle * scale as f32, title, art::rgb(0xffffff));
        Ok(picture.into_image())
    }
}

/// One tile for each square of `step` a side, with its bounds. None if nothing need be left out.
fn shrunk(map: &Map, area: Rect, step: i32) -> Option<(Map, Rect)> {
    (step > 1).then_some(())?;
    let [width, height] = [area.width(), area.height()].map(|tiles| (tiles + step - 1) / step);
    let sample = |pos: Pos| map.tile(area.min + Pos::new(pos.x * step, pos.y * step));
    let small = Map::from_fn(width, height, sample).ok()?;
    let bounds = small.bounds();
    Some((small, bounds))
}
