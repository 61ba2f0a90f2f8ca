//! A picture of a map to save or embed, with marks drawn on it in tile coordinates.

use std::io::{self, Write};

use art::{Art, Color, GLYPH_ADVANCE, Renderer, Sheet, Sprite, TILE_PIXELS, TileStyle, resized};
use formats::{Map, Rect};
use glam::Vec2;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbaImage, imageops};

use super::colors::mix;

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
        Ok(Picture { image: Renderer::new(art, style, scale).draw(map, area), art: art.clone(), area, scale })
    }

    /// The largest of 16, 8, 4 and 2 pixels a tile that keeps the longer side within `pixels`, or else 1.
    pub fn scale_to_fit(area: Rect, pixels: u32) -> u32 {
        let side = area.width().max(area.height()).max(1) as u32;
        1 << (pixels / side).clamp(1, TILE_PIXELS).ilog2()
    }

    pub(super) fn area(&self) -> Rect {
        self.area
    }

    pub(super) fn scale(&self) -> u32 {
        self.scale
    }

    /// Lays `color` over these tiles, at a strength from 0 to 1.
    pub fn tint(&mut self, tiles: Rect, color: Color, strength: f32) {
        self.shade(tiles, color, |_, _| strength);
    }

    /// Stripes these tiles, so that they stand out whatever colours the viewer can tell apart.
    pub(crate) fn hatch(&mut self, tiles: Rect, color: Color) {
        let stripe = (self.scale / 4).max(1);
        self.shade(tiles, color, |x, y| if ((x + y) / stripe).is_multiple_of(2) { 1.0 } else { 0.25 });
    }

    /// Lays `color` over these tiles at a strength given for each pixel of the picture.
    pub(super) fn shade(&mut self, tiles: Rect, color: Color, strength: impl Fn(u32, u32) -> f32) {
        let tiles = tiles.intersection(self.area);
        if tiles.is_empty() {
            return;
        }
        let [from, to] = [tiles.min, tiles.max].map(|corner| corner - self.area.min);
        for y in from.y as u32 * self.scale..to.y as u32 * self.scale {
            for x in from.x as u32 * self.scale..to.x as u32 * self.scale {
                let pixel = &mut self.image[(x, y)];
                *pixel = mix(*pixel, color, strength(x, y));
            }
        }
    }

    /// Centres a sprite on a point of the world, at the tiles' scale but never too small to see.
    pub(super) fn sprite(&mut self, at: Vec2, sprite: Sprite) {
        let cell = self.art.cell(sprite.frame(0));
        let side = cell.width() * self.scale.max(TILE_PIXELS / 2) / TILE_PIXELS;
        self.stamp(&resized(&cell, side), at, Vec2::ZERO);
    }

    /// Centres lines of text on a point of the world. The font has only ASCII capitals.
    pub fn label(&mut self, at: Vec2, text: &str) {
        let zoom = (self.scale / 6).max(1);
        let side = Sheet::Font.cell_pixels() * zoom;
        let offset = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
        let lines = text.lines().count();
        for (row, line) in text.lines().enumerate() {
            let letters = line.chars().count();
            for (column, letter) in line.chars().enumerate() {
                let glyph = resized(&self.art.cell(Sprite::Glyph(letter).frame(0)), side);
                let x = offset(column, letters) * (GLYPH_ADVANCE * zoom) as f32;
                self.stamp(&glyph, at, Vec2::new(x, offset(row, lines) * (side + zoom) as f32));
            }
        }
    }

    fn stamp(&mut self, square: &RgbaImage, at: Vec2, pixels_off: Vec2) {
        let origin = Vec2::new(self.area.min.x as f32, self.area.min.y as f32);
        let corner = ((at - origin) * self.scale as f32 + pixels_off - square.width() as f32 / 2.0).floor();
        imageops::overlay(&mut self.image, square, corner.x as i64, corner.y as i64);
    }

    pub fn into_image(self) -> RgbaImage {
        self.image
    }
}

/// Tiles repeat exactly, which deflate finds best in unfiltered rows.
pub fn write_png(image: &RgbaImage, out: impl Write) -> io::Result<()> {
    let encoder = PngEncoder::new_with_quality(out, CompressionType::Level(3), FilterType::NoFilter);
    image.write_with_encoder(encoder).map_err(io::Error::other)
}
