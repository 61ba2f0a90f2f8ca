//! Drawing a map's tiles into images.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use formats::{Map, Pos, Rect, Tile};
use image::{RgbaImage, imageops};

use crate::art::Art;
use crate::colors::{TileStyle, tile_color};
use crate::look::TileLook;
use crate::sheets::TILE_PIXELS;

/// With fewer pixels a tile than this, the art would only be noise.
const MIN_ART_SCALE: u32 = 4;

/// Draws parts of maps at one scale. Keep it: it remembers the tiles that it has composed.
pub struct Renderer {
    art: Art,
    style: TileStyle,
    scale: u32,
    composed: Mutex<HashMap<TileLook, RgbaImage>>,
}

impl Renderer {
    pub fn new(art: &Art, style: TileStyle, pixels_per_tile: u32) -> Renderer {
        Renderer { art: art.clone(), style, scale: pixels_per_tile.max(1), composed: Mutex::default() }
    }

    /// The tiles of `area`, which may overhang the map; every pixel is opaque. A tile's look depends on
    /// its eight neighbours, so after an edit draw the changed area grown by one.
    pub fn draw(&self, map: &Map, area: Rect) -> RgbaImage {
        let scale = self.scale as usize;
        let (tile_bytes, line_bytes) = (scale * 4, area.width() as usize * scale * 4);
        let mut image = RgbaImage::new(area.width() as u32 * self.scale, area.height() as u32 * self.scale);
        let pixels: &mut [u8] = &mut image;
        let mut copy = |pos: Pos, tile: &[u8]| {
            let Pos { x, y } = pos - area.min;
            let corner = y as usize * scale * line_bytes + x as usize * tile_bytes;
            for (row, line) in tile.chunks_exact(tile_bytes).enumerate() {
                pixels[corner + row * line_bytes..][..tile_bytes].copy_from_slice(line);
            }
        };
        if self.style == TileStyle::Flat || self.scale < MIN_ART_SCALE {
            let squares = Tile::ALL.map(|tile| tile_color(self.style, tile).0.repeat(scale * scale));
            area.positions().for_each(|pos| copy(pos, &squares[map.tile(pos) as usize]));
        } else {
            let mut composed = self.composed.lock().unwrap_or_else(PoisonError::into_inner);
            for pos in area.positions() {
                copy(
                    pos,
                    composed.entry(TileLook::of(map, pos)).or_insert_with_key(|look| self.compose(look)),
                );
            }
        }
        image
    }

    fn compose(&self, look: &TileLook) -> RgbaImage {
        // Replaced art may be see-through, and must still give opaque pixels.
        let mut tile =
            RgbaImage::from_pixel(TILE_PIXELS, TILE_PIXELS, tile_color(TileStyle::Art, Tile::Void));
        look.cells().for_each(|cell| imageops::overlay(&mut tile, &self.art.cell(cell), 0, 0));
        tile.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        resized(&tile, self.scale)
    }
}

/// Averages pixels when shrinking, and keeps them crisp when enlarging. `side` is the longer one.
pub fn resized(image: &RgbaImage, side: u32) -> RgbaImage {
    let longer = image.width().max(image.height());
    let [width, height] = [image.width(), image.height()].map(|pixels| (pixels * side / longer).max(1));
    if side < longer {
        imageops::thumbnail(image, width, height)
    } else {
        RgbaImage::from_fn(width, height, |x, y| image[(x * longer / side, y * longer / side)])
    }
}

/// `area` with several tiles to a pixel. A pixel shows the most telling tile under it, so thin walls,
/// doors and the spawn stay visible however far out the view is.
pub fn overview(map: &Map, area: Rect, tiles_per_pixel: u32, style: TileStyle) -> RgbaImage {
    use Tile::*;
    const MOST_TELLING_FIRST: [Tile; 7] = [Spawn, Boss, Door, Wall, InnerWall, Reserved, Floor];
    let step = tiles_per_pixel.max(1) as usize;
    let (width, height) = ((area.width() as usize).div_ceil(step), (area.height() as usize).div_ceil(step));
    // One bit for each kind of tile under a pixel.
    let mut kinds = vec![0u8; width * height];
    let inside = area.intersection(map.bounds());
    for x in (inside.min.x..inside.max.x).filter(|_| !inside.is_empty()) {
        let mut pixel =
            (x - area.min.x) as usize / step + (inside.min.y - area.min.y) as usize / step * width;
        let mut rest = &map.column(x)[inside.min.y as usize..inside.max.y as usize];
        let mut length = step - (inside.min.y - area.min.y) as usize % step;
        while !rest.is_empty() {
            let tiles;
            (tiles, rest) = rest.split_at(length.min(rest.len()));
            kinds[pixel] |= tiles.iter().fold(0, |seen, &tile| seen | 1 << tile as u8);
            (pixel, length) = (pixel + width, step);
        }
    }
    let colors: [_; 256] = std::array::from_fn(|seen| {
        let shown = MOST_TELLING_FIRST.into_iter().find(|&tile| seen >> tile as u8 & 1 == 1);
        tile_color(style, shown.unwrap_or(Void))
    });
    RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        colors[kinds[y as usize * width + x as usize] as usize]
    })
}

/// One tile by itself, [`TILE_PIXELS`] a side, for palettes and legends.
pub fn swatch(art: &Art, style: TileStyle, tile: Tile) -> RgbaImage {
    let map = Map::from_fn(1, 1, |_| tile).expect("one tile is within the limits");
    Renderer::new(art, style, TILE_PIXELS).draw(&map, map.bounds())
}
