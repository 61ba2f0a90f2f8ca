//! A map's tiles as textures: only the chunks in view, and redrawn only where the map has changed.

use std::collections::HashMap;

use art::{Art, Renderer, TILE_PIXELS, TileStyle, overview};
use egui::{ColorImage, Painter, TextureFilter, TextureHandle, TextureOptions};
use formats::{Map, Pos, Rect, Tile};

use super::camera::Camera;
use super::sprites::color_image;

const CHUNK_PIXELS: i32 = 256;
const FILTER: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

/// How finely the chunks are drawn. One of the two numbers is 1.
#[derive(Clone, Copy, PartialEq)]
struct ChunkDetail {
    style: TileStyle,
    pixels_per_tile: i32,
    tiles_per_pixel: i32,
}

impl ChunkDetail {
    fn at(screen_pixels_per_tile: f32, style: TileStyle) -> ChunkDetail {
        let power_above = |value: f32| (value.ceil().clamp(1.0, 1024.0) as u32).next_power_of_two();
        let shows_art = style == TileStyle::Art && screen_pixels_per_tile > 2.5;
        let pixels_per_tile =
            if shows_art { power_above(screen_pixels_per_tile - 0.5).min(TILE_PIXELS) } else { 1 };
        let tiles_per_pixel = power_above(1.0 / screen_pixels_per_tile);
        ChunkDetail {
            style,
            pixels_per_tile: pixels_per_tile as i32,
            tiles_per_pixel: tiles_per_pixel as i32,
        }
    }

    fn chunk_tiles(self) -> i32 {
        CHUNK_PIXELS * self.tiles_per_pixel / self.pixels_per_tile
    }
}

/// The smallest rectangle round `area` whose sides are multiples of `step`.
fn aligned(area: Rect, step: i32) -> Rect {
    let down = |pos: Pos| Pos::new(pos.x.div_euclid(step) * step, pos.y.div_euclid(step) * step);
    Rect { min: down(area.min), max: -down(-area.max) }
}

pub struct TileLayer {
    art: Art,
    drawn: Option<DrawnChunks>,
}

struct DrawnChunks {
    /// What the chunks show.
    map: Map,
    detail: ChunkDetail,
    renderer: Renderer,
    chunks: HashMap<Rect, TextureHandle>,
}

impl TileLayer {
    pub fn new(art: &Art) -> TileLayer {
        TileLayer { art: art.clone(), drawn: None }
    }

    /// Draws with this art from now on. It costs nothing if that is the art that it has.
    pub fn use_art(&mut self, art: &Art) {
        if self.art != *art {
            *self = TileLayer::new(art);
        }
    }

    /// Frees the textures, until the next paint.
    pub fn forget(&mut self) {
        self.drawn = None;
    }

    /// Paints the map and nothing beyond its edge. It finds by itself what has changed since the last call.
    pub fn paint(&mut self, painter: &Painter, map: &Map, camera: &Camera, style: TileStyle) {
        let detail = ChunkDetail::at(camera.zoom * painter.pixels_per_point(), style);
        self.drawn.take_if(|drawn| drawn.detail != detail || drawn.map.bounds() != map.bounds());
        let drawn = self.drawn.get_or_insert_with(|| DrawnChunks {
            map: map.clone(),
            detail,
            renderer: Renderer::new(&self.art, style, detail.pixels_per_tile as u32),
            chunks: HashMap::new(),
        });
        let (side, visible) = (detail.chunk_tiles(), camera.visible().intersection(map.bounds()));
        drawn.chunks.retain(|&area, _| !area.intersection(visible.grown(side)).is_empty());
        drawn.catch_up_with(map);
        if visible.is_empty() {
            return;
        }
        let painter = painter.with_clip_rect(camera.rect_of(map.bounds()));
        let (wanted, whole) = (aligned(visible, side), aligned(map.bounds(), detail.tiles_per_pixel));
        for x in (wanted.min.x..wanted.max.x).step_by(side as usize) {
            for y in (wanted.min.y..wanted.max.y).step_by(side as usize) {
                let area = Rect::new(Pos::new(x, y), side, side).intersection(whole);
                if !drawn.chunks.contains_key(&area) {
                    let texture = painter.ctx().load_texture("map chunk", drawn.image(map, area), FILTER);
                    drawn.chunks.insert(area, texture);
                }
                camera.paint_texture(&painter, &drawn.chunks[&area], area);
            }
        }
    }
}

impl DrawnChunks {
    fn image(&self, map: &Map, area: Rect) -> ColorImage {
        color_image(&match self.detail.pixels_per_tile {
            1 => overview(map, area, self.detail.tiles_per_pixel as u32, self.detail.style),
            _ => self.renderer.draw(map, area),
        })
    }

    fn catch_up_with(&mut self, map: &Map) {
        let touched: Vec<i32> =
            (0..map.width()).filter(|&x| !std::ptr::eq(self.map.column(x), map.column(x))).collect();
        if touched.is_empty() {
            return;
        }
        let ChunkDetail { pixels_per_tile, tiles_per_pixel, .. } = self.detail;
        let mut chunks = std::mem::take(&mut self.chunks);
        for (&area, texture) in &mut chunks {
            for columns in touched.chunk_by(|left, right| left + 1 == *right) {
                // A tile's look depends on its neighbours, which may be in the next chunk.
                let band = Rect::new(Pos::new(columns[0], 0), columns.len() as i32, map.height());
                let changed = changed_within(&self.map, map, band.intersection(area.grown(1)));
                if !changed.is_empty() {
                    let stale = aligned(changed.grown(1), tiles_per_pixel).intersection(area);
                    let offset = stale.min - area.min;
                    let pixel = [offset.x, offset.y]
                        .map(|tiles| (tiles * pixels_per_tile / tiles_per_pixel) as usize);
                    texture.set_partial(pixel, self.image(map, stale), FILTER);
                }
            }
        }
        self.chunks = chunks;
        self.map.clone_from(map);
    }
}

/// A rectangle round the tiles of `area` that differ.
fn changed_within(old: &Map, new: &Map, area: Rect) -> Rect {
    // Whole stretches are compared without a branch, which the compiler turns into vector instructions.
    const STRETCH: usize = 32;
    let differ = |(old, new): (&[Tile], &[Tile])| {
        old.iter().zip(new).fold(0, |bits, (old, new)| bits | (old.id() ^ new.id())) != 0
    };
    let in_column = |x: i32| {
        let rows = area.min.y as usize..area.max.y as usize;
        let mut stretches =
            old.column(x).get(rows.clone())?.chunks(STRETCH).zip(new.column(x)[rows].chunks(STRETCH));
        let first = stretches.position(differ)?;
        let more = stretches.rposition(differ).map_or(0, |index| index + 1);
        Some(Rect::new(Pos::new(x, area.min.y + (first * STRETCH) as i32), 1, ((more + 1) * STRETCH) as i32))
    };
    (area.min.x..area.max.x).filter_map(in_column).fold(Rect::default(), Rect::union).intersection(area)
}

#[cfg(test)]
mod tests {
    use egui::epaint::{ImageData, Shape};
    use egui::{Color32, Pos2, TextureId, vec2};

    use super::*;

    /// Keeps textures as a graphics card would.
    #[derive(Default)]
    struct Screen {
        ctx: egui::Context,
        textures: HashMap<TextureId, ColorImage>,
    }

    impl Screen {
        /// The pixels of each chunk painted.
        fn show(&mut self, layer: &mut TileLayer, map: &Map, zoom: f32) -> Vec<Vec<Color32>> {
            let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(700.0, 700.0));
            let camera = Camera { zoom, ..Camera::fitting(map.bounds(), screen) };
            let mut output = self
                .ctx
                .run_ui(Default::default(), |ui| layer.paint(ui.painter(), map, &camera, TileStyle::Art));
            for (&id, deltas) in &output.textures_delta.set {
                for delta in deltas {
                    let ImageData::Color(image) = &delta.image;
                    let Some([left, top]) = delta.pos else {
                        self.textures.insert(id, ColorImage::clone(image));
                        continue;
                    };
                    let [width, height] = image.resolution();
                    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                        self.textures.get_mut(&id).unwrap()[(left + x, top + y)] = image[(x, y)];
                    }
                }
            }
            output.textures_delta.clear();
            let meshes = output.shapes.iter().filter(|clipped| matches!(clipped.shape, Shape::Mesh(_)));
            meshes.map(|clipped| self.textures[&clipped.shape.texture_id()].pixels().to_vec()).collect()
        }
    }

    #[test]
    fn chunks_patched_after_edits_equal_chunks_drawn_afresh() {
        let art = Art::built_in();
        for zoom in [0.2, 1.0, 7.0, 16.0] {
            let (mut screen, mut layer, mut map) =
                (Screen::default(), TileLayer::new(&art), Map::new(41, 43).unwrap());
            map.fill(map.bounds().grown(-9), Tile::Floor);
            let before = screen.show(&mut layer, &map, zoom);
            for (x, y) in [(15, 15), (16, 31), (32, 32), (40, 42), (0, 0)] {
                map.set(Pos::new(x, y), Tile::Wall);
            }
            let patched = screen.show(&mut layer, &map, zoom);
            assert!(
                patched != before && patched == screen.show(&mut TileLayer::new(&art), &map, zoom),
                "at zoom {zoom}"
            );
        }
    }
}
