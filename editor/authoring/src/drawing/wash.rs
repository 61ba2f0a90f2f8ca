//! Colours laid over a part of the map, as a small image that a painter stretches.

use art::Color;
use formats::{Pos, Rect};
use image::RgbaImage;

pub struct Wash {
    /// A whole number of pixels wide and high.
    pub area: Rect,
    pub tiles_per_pixel: i32,
    pub image: RgbaImage,
    /// Whether its pixels should blend into each other, where the painter can.
    pub is_smooth: bool,
}

impl Wash {
    /// A clear one over at least `area`.
    pub(crate) fn over(area: Rect, tiles_per_pixel: i32) -> Wash {
        let pixels = |tiles: i32| (tiles as u32).div_ceil(tiles_per_pixel as u32);
        let image = RgbaImage::new(pixels(area.width()), pixels(area.height()));
        let [width, height] = [image.width(), image.height()].map(|pixels| pixels as i32 * tiles_per_pixel);
        Wash { area: Rect::new(area.min, width, height), tiles_per_pixel, image, is_smooth: false }
    }

    /// The pixel over a tile.
    pub(crate) fn pixel_of(&self, tile: Pos) -> Option<(u32, u32)> {
        let Pos { x, y } = tile - self.area.min;
        self.area
            .contains(tile)
            .then(|| ((x / self.tiles_per_pixel) as u32, (y / self.tiles_per_pixel) as u32))
    }

    /// The first tile under a pixel.
    pub(crate) fn tile_of(&self, x: u32, y: u32) -> Pos {
        self.area.min + Pos::new(x as i32 * self.tiles_per_pixel, y as i32 * self.tiles_per_pixel)
    }

    /// The columns of tiles that the pixels stand for.
    pub(crate) fn columns(&self) -> impl Iterator<Item = Rect> + use<> {
        let area = self.area;
        let xs = (area.min.x..area.max.x).step_by(self.tiles_per_pixel as usize);
        xs.map(move |x| Rect::new(Pos::new(x, area.min.y), 1, area.height()))
    }

    /// Colours each pixel whose first tile is in `tiles` and has a colour.
    pub(crate) fn paint(&mut self, tiles: Rect, color: impl Fn(Pos) -> Option<Color>) {
        let tiles = tiles.intersection(self.area).shifted(-self.area.min);
        if tiles.is_empty() {
            return;
        }
        let pixel = |tiles: i32| (tiles as u32).div_ceil(self.tiles_per_pixel as u32);
        let (columns, rows) =
            (pixel(tiles.min.x)..pixel(tiles.max.x), pixel(tiles.min.y)..pixel(tiles.max.y));
        for x in columns {
            for y in rows.clone() {
                if let Some(color) = color(self.tile_of(x, y)) {
                    self.image[(x, y)] = color;
                }
            }
        }
    }
}
