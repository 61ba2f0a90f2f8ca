//! A picture of a map to save or embed, and the few ways to mark it.

use std::collections::HashMap;

use art::{
    Art, Cell, Color, GLYPH_ADVANCE, Renderer, Sheet, Sprite, TileStyle, resized, tile_resolution, tinted,
};
use formats::{Map, Rect};
use glam::Vec2;
use image::{RgbaImage, imageops};
use tiny_skia::PixmapMut;

use crate::drawing::colors::mix;

/// The largest map at one pixel a tile: 256 MiB.
const MAX_PIXELS: u64 = 8192 * 8192;
pub const MAX_SCALE: u32 = 64;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the scale is {0}, but must be from 1 to {MAX_SCALE} pixels a tile")]
    Scale(u32),
    #[error(
        "the picture would be {width} × {height} pixels, and the limit is {MAX_PIXELS} in all; \
         the largest scale that fits is {largest_scale}"
    )]
    TooLarge { width: u64, height: u64, largest_scale: u64 },
}

pub struct Picture {
    image: RgbaImage,
    art: Art,
    area: Rect,
    scale: u32,
    /// By their cells and sides. A kit's frame may be large, and be drawn thousands of times.
    sprites: HashMap<(Cell, u32), RgbaImage>,
}

impl Picture {
    /// Draws `area` of the map at `scale` pixels a tile.
    pub fn new(
        map: &Map,
        area: Rect,
        art: &Art,
        style: TileStyle,
        scale: u32,
    ) -> Result<Picture, PictureError> {
        if !(1..=MAX_SCALE).contains(&scale) {
            return Err(PictureError::Scale(scale));
        }
        let [width, height] = [area.width(), area.height()].map(|tiles| tiles as u64 * u64::from(scale));
        if width * height > MAX_PIXELS {
            let largest_scale = (MAX_PIXELS / (area.width() as u64 * area.height() as u64)).isqrt();
            return Err(PictureError::TooLarge { width, height, largest_scale });
        }
        Ok(Picture {
            image: Renderer::new(art, style, scale).draw(map, area),
            art: art.clone(),
            area,
            scale,
            sprites: HashMap::new(),
        })
    }

    /// The art's own pixels a tile, halved until the longer side is within `pixels`, or else 1.
    pub fn scale_to_fit(area: Rect, pixels: u32, art: &Art) -> u32 {
        let side = area.width().max(area.height()).max(1) as u32;
        let mut halves =
            std::iter::successors(Some(tile_resolution(art.tile_art())), |scale| Some(scale / 2));
        halves.find(|&scale| scale <= (pixels / side).min(MAX_SCALE)).unwrap_or(0).max(1)
    }

    pub(super) fn scale(&self) -> f32 {
        self.scale as f32
    }

    /// The pixel, counted from the map's top left corner, at which the picture begins.
    pub(super) fn corner(&self) -> Vec2 {
        Vec2::new(self.area.min.x as f32, self.area.min.y as f32) * self.scale()
    }

    /// The picture is opaque, so its pixels are the same premultiplied or not.
    pub(super) fn pixmap(&mut self) -> PixmapMut<'_> {
        let (width, height) = self.image.dimensions();
        PixmapMut::from_bytes(&mut self.image, width, height).expect("the sizes are the image's own")
    }

    /// Lays a see-through colour over these tiles.
    pub(crate) fn tint(&mut self, tiles: Rect, color: Color) {
        let tiles = tiles.intersection(self.area).shifted(-self.area.min);
        if tiles.is_empty() {
            return;
        }
        for y in tiles.min.y as u32 * self.scale..tiles.max.y as u32 * self.scale {
            for x in tiles.min.x as u32 * self.scale..tiles.max.x as u32 * self.scale {
                let pixel = &mut self.image[(x, y)];
                *pixel = mix(*pixel, color, f32::from(color[3]) / 255.0);
            }
        }
    }

    /// `center` is in pixels from the map's top left corner, as for [`text`](Picture::text).
    pub(super) fn sprite(&mut self, cell: Cell, center: Vec2, side: u32, tint: Color) {
        let plain =
            self.sprites.entry((cell, side)).or_insert_with(|| resized(&self.art.cell(cell), side.max(1)));
        let image = tinted(plain.clone(), tint);
        let size = Vec2::new(image.width() as f32, image.height() as f32);
        let corner = (center - self.corner() - size / 2.0).floor();
        imageops::overlay(&mut self.image, &image, corner.x as i64, corner.y as i64);
    }

    /// From one letter to the next, and from one line to the next.
    pub(super) fn letter_size(&self) -> Vec2 {
        Vec2::new(GLYPH_ADVANCE as f32, (Sheet::Font.cell_pixels() + 1) as f32) * self.font_zoom() as f32
    }

    fn font_zoom(&self) -> u32 {
        (self.scale / 6).max(1)
    }

    /// Centres a line on a pixel counted from the map's top left corner. The font has only ASCII capitals.
    pub(crate) fn text(&mut self, center: Vec2, text: &str, color: Color) {
        let (side, advance) = (Sheet::Font.cell_pixels() * self.font_zoom(), self.letter_size().x);
        let middle = (text.chars().count() as f32 - 1.0) / 2.0;
        for (index, letter) in text.chars().enumerate() {
            let place = center + Vec2::X * (index as f32 - middle) * advance;
            self.sprite(Sprite::Glyph(letter).frame(0), place, side, color);
        }
    }

    pub fn into_image(self) -> RgbaImage {
        self.image
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_past_the_limit_is_refused_with_the_scale_that_fits() {
        let map = Map::new(4096, 4096).unwrap();
        let refusal =
            |scale| Picture::new(&map, map.bounds(), &Art::built_in(), TileStyle::Art, scale).err().unwrap();
        assert!(refusal(3).to_string().ends_with("the largest scale that fits is 2"));
        assert!(matches!(refusal(0), PictureError::Scale(0)));
        assert!(matches!(refusal(65), PictureError::Scale(65)));
    }
}
