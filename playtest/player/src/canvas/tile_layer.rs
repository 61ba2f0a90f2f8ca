//! A map's tiles and art as textures: only the chunks in view, and redrawn only where the map has changed.

use std::collections::HashMap;

use art::{Art, Renderer, RoomThemes, TILE_PIXELS, TileStyle, has_torch, tile_resolution};
use egui::{ColorImage, Painter, TextureFilter, TextureHandle, TextureOptions};
use formats::{ArtGrid, Map, Pos, Rect, Tile};
use level::kit::TileArt;

use super::camera::Camera;
use super::sprites::color_image;

const CHUNK_PIXELS: i32 = 256;
/// Of more changed blocks of art than this, finding the changed cells would cost more than drawing them all.
const MOST_BLOCKS_SEARCHED: usize = 32;
const FEWEST_ART_PIXELS: u32 = 4;
/// Finer art is not drawn at twice its size.
const MOST_DOUBLED_PIXELS: u32 = 64;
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
    fn at(screen_pixels_per_tile: f32, style: TileStyle, resolution: u32) -> ChunkDetail {
        let power_above = |value: f32| (value.ceil().clamp(1.0, 1024.0) as u32).next_power_of_two();
        let shows_art = style == TileStyle::Art && screen_pixels_per_tile > 2.5;
        // Fine art is often shown at one and a half times its size. Doubled and then smoothly shrunk, its pixels
        // stay equally wide.
        let is_doubled = (TILE_PIXELS + 1..=MOST_DOUBLED_PIXELS).contains(&resolution);
        let halves = std::iter::successors(Some(resolution << u32::from(is_doubled)), |pixels| {
            Some(pixels / 2)
                .filter(|&half| half >= FEWEST_ART_PIXELS && half as f32 >= screen_pixels_per_tile - 0.5)
        });
        let pixels_per_tile = halves.last().filter(|_| shows_art).unwrap_or(1);
        let tiles_per_pixel = power_above(1.0 / screen_pixels_per_tile);
        ChunkDetail {
            style,
            pixels_per_tile: pixels_per_tile as i32,
            tiles_per_pixel: tiles_per_pixel as i32,
        }
    }

    /// From afar every room has the same colours.
    fn themes_of(self, map: &Map, tile_art: &TileArt) -> RoomThemes {
        if self.pixels_per_tile > 1 { RoomThemes::of(map, tile_art) } else { RoomThemes::default() }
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
    themes: RoomThemes,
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

    /// Whether the map that was last painted has a torch here.
    pub fn has_torch(&self, pos: Pos) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| has_torch(&drawn.map, pos, &self.art, &drawn.themes))
    }

    /// Paints the map and nothing beyond its edge. It finds by itself what has changed since the last call.
    pub fn paint(&mut self, painter: &Painter, map: &Map, camera: &Camera, style: TileStyle) {
        let tile_art = self.art.tile_art();
        let detail =
            ChunkDetail::at(camera.zoom * painter.pixels_per_point(), style, tile_resolution(tile_art));
        self.drawn.take_if(|drawn| drawn.detail != detail || drawn.map.bounds() != map.bounds());
        let drawn = self.drawn.get_or_insert_with(|| DrawnChunks {
            map: map.clone(),
            detail,
            themes: detail.themes_of(map, tile_art),
            renderer: Renderer::new(&self.art, style, detail.pixels_per_tile as u32),
            chunks: HashMap::new(),
        });
        let (side, visible) = (detail.chunk_tiles(), camera.visible().intersection(map.bounds()));
        drawn.chunks.retain(|&area, _| !area.intersection(visible.grown(side)).is_empty());
        drawn.catch_up_with(map, tile_art);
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
    fn image(&mut self, map: &Map, area: Rect) -> ColorImage {
        color_image(&match self.detail.pixels_per_tile {
            1 => self.renderer.draw_from_afar(map, area, self.detail.tiles_per_pixel as u32),
            _ => self.renderer.draw_with_themes(map, &self.themes, area),
        })
    }

    fn catch_up_with(&mut self, map: &Map, tile_art: &TileArt) {
        let touched: Vec<i32> =
            (0..map.width()).filter(|&x| !std::ptr::eq(self.map.column(x), map.column(x))).collect();
        let repainted = repainted_between(&self.map, map);
        let may_have_other_themes = !touched.is_empty() || !std::ptr::eq(self.map.details(), map.details());
        if !may_have_other_themes && repainted.is_empty() {
            return;
        }
        let old_themes = may_have_other_themes
            .then(|| std::mem::replace(&mut self.themes, self.detail.themes_of(map, tile_art)));
        let (ChunkDetail { pixels_per_tile, tiles_per_pixel, .. }, reach) =
            (self.detail, self.themes.reach());
        let mut chunks = std::mem::take(&mut self.chunks);
        for (&area, texture) in &mut chunks {
            let retiled = touched.chunk_by(|left, right| left + 1 == *right).filter_map(|columns| {
                // A tile's look depends on its neighbours, which may be in the next chunk.
                let band = Rect::new(Pos::new(columns[0], 0), columns.len() as i32, map.height());
                let changed = changed_within(&self.map, map, band.intersection(area.grown(reach)));
                (!changed.is_empty()).then(|| changed.grown(reach))
            });
            let changed: Vec<Rect> = match &old_themes {
                Some(old) if !old.agrees_with(&self.themes, area) => vec![area],
                _ => retiled.chain(repainted.iter().copied()).collect(),
            };
            for stale in
                changed.into_iter().map(|changed| aligned(changed, tiles_per_pixel).intersection(area))
            {
                if !stale.is_empty() {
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

/// Rectangles round the cells where the two show different art: one for each block of cells at most.
fn repainted_between(old: &Map, new: &Map) -> Vec<Rect> {
    let shown = |map: &Map, index: usize| -> ArtGrid {
        let layer = map.layers().get(index).filter(|layer| !layer.is_hidden);
        layer.map(|layer| layer.cells.clone()).unwrap_or_default()
    };
    let mut by_block = HashMap::<Rect, Rect>::new();
    for index in 0..old.layers().len().max(new.layers().len()) {
        let [old, new] = [old, new].map(|map| shown(map, index));
        let blocks = old.differing_blocks(&new);
        for &block in &blocks {
            let cells = old.differences_in(&new, block).map(|(pos, _)| Rect::new(pos, 1, 1));
            let known = by_block.entry(block).or_default();
            *known =
                if blocks.len() > MOST_BLOCKS_SEARCHED { block } else { cells.fold(*known, Rect::union) };
        }
    }
    by_block.into_values().collect()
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
    use formats::{ArtLayer, ArtTile};
    use level::kit::{Kit, KitSource};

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

    /// A kit that cuts the built-in tileset into tiles of another size.
    fn art_with_themes() -> Art {
        let text = r#"(version: 1, tilesets: {"a": (image: "a.png", size: 24)},
            themes: {"moss": (floor: [1, 2], wall: (pieces: 16, at: 20))})"#;
        let file = include_bytes!("../../../../assets/tiles.png").as_slice();
        let source = KitSource { text: text.to_owned(), images: [("a.png".to_owned(), file.into())].into() };
        Art::built_in().with_kit(&Kit::read(source).unwrap())
    }

    #[test]
    fn chunks_patched_after_edits_equal_chunks_drawn_afresh() {
        let walls = |map: &mut Map| {
            for (x, y) in [(15, 15), (16, 31), (32, 32), (40, 42), (0, 0)] {
                map.set(Pos::new(x, y), Tile::Wall);
            }
        };
        let edits: [fn(&mut Map); 7] = [
            walls,
            |map| map.layers_mut().push(ArtLayer::new("Ground")),
            |map| {
                map.layers_mut()[0].cells.paint(Rect::new(Pos::new(7, 23), 30, 11), |_| ArtTile::new("a", 33))
            },
            |map| map.layers_mut()[0].cells.clear(Rect::new(Pos::new(15, 23), 3, 3)),
            |map| {
                map.details_mut().rooms.entry(Pos::new(10, 10)).or_default().theme = Some("moss".to_owned())
            },
            |map| map.fill(Rect::new(Pos::new(13, 0), 1, 43), Tile::Wall),
            |map| map.layers_mut()[0].is_hidden = true,
        ];
        let art = art_with_themes();
        for zoom in [0.2, 1.0, 7.0, 16.0] {
            let (mut screen, mut layer, mut map) =
                (Screen::default(), TileLayer::new(&art), Map::new(41, 43).unwrap());
            map.fill(map.bounds().grown(-9), Tile::Floor);
            let mut pictures = vec![screen.show(&mut layer, &map, zoom)];
            for (step, edit) in edits.iter().enumerate() {
                edit(&mut map);
                pictures.push(screen.show(&mut layer, &map, zoom));
                let afresh = screen.show(&mut TileLayer::new(&art), &map, zoom);
                assert!(pictures.last() == Some(&afresh), "after edit {step} at zoom {zoom}");
            }
            pictures.dedup();
            assert!(pictures.len() >= if zoom < 2.0 { 4 } else { 7 }, "at zoom {zoom}");
        }
    }

    #[test]
    fn art_is_drawn_at_its_own_size_or_a_half_or_double_of_it() {
        let pixels = |resolution| {
            [2.0, 7.0, 16.0, 32.0, 48.0]
                .map(|zoom| ChunkDetail::at(zoom, TileStyle::Art, resolution).pixels_per_tile)
        };
        assert_eq!([pixels(16), pixels(32)], [[1, 8, 16, 16, 16], [1, 8, 16, 32, 64]]);
    }
}
