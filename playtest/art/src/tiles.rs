//! Drawing a map's tiles and art layers into images.

use std::collections::HashMap;

use formats::{Map, Pos, Rect, Tile};
use image::RgbaImage;

use crate::art::Art;
use crate::colors::{TileStyle, tile_color};
use crate::kit_tiles::{KitTile, KitTiles, MOST_KEPT_BYTES, Square, tile_resolution};
use crate::room_themes::RoomThemes;
use crate::sheets::TILE_PIXELS;
use crate::themed_look::ThemedLook;

/// With fewer pixels a tile than this, the art would only be noise.
const MIN_ART_SCALE: u32 = 4;

/// Draws parts of maps at one scale. Keep it: it remembers the tiles that it has composed.
pub struct Renderer {
    art: Art,
    style: TileStyle,
    scale: u32,
    composed: HashMap<ThemedLook, Square>,
    kit_tiles: KitTiles,
}

impl Renderer {
    pub fn new(art: &Art, style: TileStyle, pixels_per_tile: u32) -> Renderer {
        let scale = pixels_per_tile.max(1);
        Renderer {
            art: art.clone(),
            style,
            scale,
            composed: HashMap::new(),
            kit_tiles: KitTiles::new(art, scale),
        }
    }

    /// The tiles of `area`, which may overhang the map, and the art over them; every pixel is opaque.
    pub fn draw(&mut self, map: &Map, area: Rect) -> RgbaImage {
        self.draw_with_themes(map, &RoomThemes::of(map, self.art.tile_art()), area)
    }

    /// For drawing many parts of one map. A tile's look depends on its neighbours, so after an edit draw the
    /// changed area grown by [`RoomThemes::reach`].
    pub fn draw_with_themes(&mut self, map: &Map, themes: &RoomThemes, area: Rect) -> RgbaImage {
        let scale = self.scale;
        let mut image = RgbaImage::new(area.width() as u32 * scale, area.height() as u32 * scale);
        let mut lay = |pos: Pos, square: &Square| {
            square.lay_on(&mut image, (pos.x - area.min.x) as usize, (pos.y - area.min.y) as usize);
        };
        if self.style == TileStyle::Flat || scale < MIN_ART_SCALE {
            let flat = |tile| Square::new(RgbaImage::from_pixel(1, 1, tile_color(self.style, tile)), scale);
            let squares = Tile::ALL.map(flat);
            area.positions().for_each(|pos| lay(pos, &squares[map.tile(pos) as usize]));
        } else {
            for pos in area.positions() {
                if self.composed.len() * (scale * scale * 4) as usize > MOST_KEPT_BYTES {
                    self.composed.clear();
                }
                let entry = self.composed.entry(ThemedLook::of(map, pos, &self.art, themes));
                lay(
                    pos,
                    entry.or_insert_with_key(|look| compose(look, &self.art, &mut self.kit_tiles, scale)),
                );
            }
        }
        self.lay_layers(&mut image, map, area, 1);
        image
    }

    /// As [`overview`], with the average colours of the art over it. The renderer's scale must be 1.
    pub fn draw_from_afar(&mut self, map: &Map, area: Rect, tiles_per_pixel: u32) -> RgbaImage {
        let mut image = overview(map, area, tiles_per_pixel, self.style);
        self.lay_layers(&mut image, map, area, tiles_per_pixel.max(1));
        image
    }

    /// The image has a square for every `step`th cell of `area`.
    fn lay_layers(&mut self, image: &mut RgbaImage, map: &Map, area: Rect, step: u32) {
        let tile_art = self.art.tile_art();
        // Neighbouring cells mostly share one copy of their tileset's name.
        let (mut last_name, mut tileset) = ("", None);
        for layer in map.layers().iter().filter(|layer| !layer.is_hidden && self.style == TileStyle::Art) {
            layer.cells.samples(area, step).for_each(|(pos, tile)| {
                if !std::ptr::eq(last_name, tile.tileset()) {
                    (last_name, tileset) = (tile.tileset(), tile_art.tileset_index(tile.tileset()));
                }
                let tile =
                    tileset.map(|tileset| KitTile { tileset, number: tile.number(), flips: tile.flips() });
                let [column, row] =
                    [pos.x - area.min.x, pos.y - area.min.y].map(|cells| (cells as u32 / step) as usize);
                self.kit_tiles.square(tile).lay_on(image, column, row);
            });
        }
    }
}

fn compose(look: &ThemedLook, art: &Art, kit_tiles: &mut KitTiles, scale: u32) -> Square {
    // Any art may be see-through, and must still give opaque pixels.
    let mut tile = RgbaImage::from_pixel(scale, scale, tile_color(TileStyle::Art, Tile::Void));
    if look.ground.is_some() {
        kit_tiles.square(look.ground).lay_on(&mut tile, 0, 0);
    }
    let mut built_in = RgbaImage::new(TILE_PIXELS, TILE_PIXELS);
    for cell in look.cells.cells() {
        Square::new(art.cell(cell), TILE_PIXELS).lay_on(&mut built_in, 0, 0);
    }
    Square::of_premultiplied(&built_in, scale).lay_on(&mut tile, 0, 0);
    if look.top.is_some() {
        kit_tiles.square(look.top).lay_on(&mut tile, 0, 0);
    }
    if look.lacks_a_tile {
        kit_tiles.square(None).lay_on(&mut tile, 0, 0);
    }
    Square::of_premultiplied(&tile, scale)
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

/// One tile by itself, at the art's own resolution, for palettes and legends.
pub fn swatch(art: &Art, style: TileStyle, tile: Tile) -> RgbaImage {
    let map = Map::from_fn(1, 1, |_| tile).expect("one tile is within the limits");
    Renderer::new(art, style, tile_resolution(art.tile_art())).draw(&map, map.bounds())
}
