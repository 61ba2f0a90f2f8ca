//! Tilesets that are made for other programs: of a map's tiles as they are drawn, and of a kit's tiles at another size.

use std::collections::HashMap;

use formats::{Flips, Map, Pos, Rect};
use image::{RgbaImage, imageops};

use crate::art::Art;
use crate::colors::TileStyle;
use crate::kit_images::MAX_IMAGE_SIDE;
use crate::kit_tiles::{KitTile, cut_out};
use crate::room_themes::RoomThemes;
use crate::scaling::stretched;
use crate::themed_look::ThemedLook;
use crate::tiles::Renderer;

const USUAL_COLUMNS: u32 = 16;
/// Few graphics cards take a larger texture.
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u32 = 1 << 26;

/// One tile for each way that a tile of the map is drawn, without its art layers.
pub struct BakedTiles {
    pub image: RgbaImage,
    /// For each of the map's tiles, in rows.
    numbers: Vec<u32>,
    width: i32,
}

impl BakedTiles {
    /// None if they do not fit in an image that a kit can hold. `side` is in pixels.
    pub fn of(map: &Map, art: &Art, side: u32) -> Option<BakedTiles> {
        let (map, themes) = (map.without_layers(), RoomThemes::of(map, art.tile_art()));
        let (mut known, mut examples, mut numbers) = (HashMap::new(), Vec::new(), Vec::new());
        for pos in (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y))) {
            numbers.push(*known.entry(ThemedLook::of(&map, pos, art, &themes)).or_insert_with(|| {
                examples.push(pos);
                examples.len() as u32 - 1
            }));
        }
        let (count, most_across) = (examples.len() as u32, MAX_IMAGE_SIDE / side);
        let columns = (count.isqrt() + 1).max(USUAL_COLUMNS).min(most_across);
        let rows = Some(count.div_ceil(columns)).filter(|&rows| rows <= most_across)?;
        let mut image = RgbaImage::new(columns * side, rows * side);
        let mut renderer = Renderer::new(art, TileStyle::Art, side);
        for (number, pos) in (0..).zip(examples) {
            put(&mut image, number, &renderer.draw_with_themes(&map, &themes, Rect::new(pos, 1, 1)));
        }
        Some(BakedTiles { image, numbers, width: map.width() })
    }

    pub fn number_at(&self, pos: Pos) -> u32 {
        self.numbers[(pos.y * self.width + pos.x) as usize]
    }
}

/// The tileset at this place in the kit, with its tiles where they were but with no gaps, each a square of `side`
/// pixels. None if it has no image, or would be too large.
pub fn regridded(art: &Art, tileset: usize, side: u32, flips: Flips) -> Option<RgbaImage> {
    let source = &art.tile_art().tilesets()[tileset];
    let [columns, rows] = source.grid(art.tileset_image(source)?.dimensions().into());
    let (width, height) = (columns * side, rows * side);
    if width.max(height) > LONGEST_SIDE || !(1..=MOST_PIXELS).contains(&(width * height)) {
        return None;
    }
    let mut image = RgbaImage::new(width, height);
    for number in 0..columns * rows {
        if let Some(tile) = cut_out(art, source, KitTile { tileset, number, flips }) {
            put(&mut image, number, &stretched(&tile, [side; 2]));
        }
    }
    Some(image)
}

fn put(atlas: &mut RgbaImage, number: u32, tile: &RgbaImage) {
    let (side, columns) = (tile.width(), atlas.width() / tile.width());
    imageops::replace(atlas, tile, (number % columns * side).into(), (number / columns * side).into());
}
