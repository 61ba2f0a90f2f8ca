//! Turning the layers of a scene's levels into a map's art layers.

use std::collections::HashMap;
use std::sync::Arc;

use formats::scene::{Scene, SceneLayer, TileId, Tool};
use formats::{ArtLayer, ArtTile, Flips, Map};
use glam::{DAffine2, DVec2};
use image::{Rgba, RgbaImage};
use level::kit::{LARGEST_TILE, WIDEST_GAP};
use tiny_skia::{ColorU8, Pixmap, PixmapPaint, Transform};

use super::super::files::ProjectFiles;
use super::super::frame::{Frame, PlacedLevel, tile_count};
use super::super::objects::Played;
use super::atlas::{Atlas, ImportedArt, as_png};
use super::images::{Part, TilePictures, as_kit_tileset};
use super::sprites::SpriteMaker;
use super::stacks::{Piece, StackId, Stacks};

/// The tiles of any more are composed, which leaves a kit room for tilesets of its own.
const MAX_OWN_TILESETS: usize = 32;
const MAX_PIXELS_COMPOSED: u64 = 1 << 29;
const BACKGROUND: &str = "Background";

/// The layers, of any levels, that make one art layer.
struct Sheet<'a> {
    name: &'a str,
    is_hidden: bool,
    layers: Vec<(&'a SceneLayer, &'a PlacedLevel<'a>)>,
}

/// A tileset's name, a number in it, and flips.
type Look = (String, u32, Flips);

/// Also gives what was left out, in words.
pub(in crate::import) fn add_art<'a>(
    map: &mut Map,
    (scene, files): (&'a Scene, &'a ProjectFiles),
    frame: &'a Frame<'a>,
    played: &'a Played<'a>,
    earlier: &ImportedArt,
) -> (ImportedArt, Vec<String>) {
    let pictures = TilePictures::new(scene, files);
    let mut painter = Painter {
        sprites: SpriteMaker { scene, pictures, played, parts: HashMap::new() },
        stacks: Stacks::default(),
        atlas: Atlas::new(frame.cell, earlier),
        looks: HashMap::new(),
        own_tilesets: HashMap::new(),
        pixmaps: HashMap::new(),
        pixels_composed: 0,
        is_past_limits: false,
    };
    let room = ArtLayer::most_on(frame.bounds);
    let sheets = sheets(frame, scene.tool, room.saturating_sub(1).max(1));
    let mut layers: Vec<_> = sheets.iter().map(|sheet| painter.layer(sheet, frame)).collect();
    layers.retain(|layer| !layer.cells.is_empty());
    let mut notes = painter.sprites.pictures.notes();
    // Under art that is missing, our own tiles must show.
    if notes.is_empty() && layers.len() < room && layers.iter().any(|layer| !layer.is_hidden) {
        layers.splice(..0, painter.background(frame));
    }
    for mut layer in layers {
        let name = Some(layer.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Layer");
        layer.name = ArtLayer::free_name(name, map.layers());
        map.layers_mut().push(layer);
    }
    if painter.is_past_limits {
        notes.push(
            "some of the art is left out, because too much of it lies off the grid or in stacks".to_owned(),
        );
    }
    (painter.atlas.finish(), notes)
}

/// At most `most`: the last takes in all that are shown above it.
fn sheets<'a>(frame: &'a Frame<'a>, tool: Tool, most: usize) -> Vec<Sheet<'a>> {
    let (mut sheets, mut by_name): (Vec<Sheet>, HashMap<_, usize>) = Default::default();
    let all =
        frame.levels.iter().flat_map(|level| level.level.layers.iter().map(move |layer| (layer, level)));
    let mut drawn: Vec<_> = all.collect();
    if tool == Tool::Ldtk {
        drawn.sort_by_key(|(layer, _)| layer.picture.is_none());
    } else {
        drawn.retain(|(layer, _)| {
            layer.objects.iter().any(|it| it.tile.is_some()) || layer.objects.is_empty()
        });
    }
    for (layer, level) in drawn {
        let key = (layer.name.as_str(), layer.is_hidden);
        let known = by_name.get(&key).copied().filter(|_| tool == Tool::Ldtk);
        let index = match known {
            Some(index) => index,
            // Half of the room is kept for those that are shown.
            None if layer.is_hidden && sheets.len() >= most / 2 => continue,
            None if sheets.len() == most => most - 1,
            None => {
                sheets.push(Sheet { name: &layer.name, is_hidden: layer.is_hidden, layers: Vec::new() });
                by_name.insert(key, sheets.len() - 1);
                sheets.len() - 1
            }
        };
        sheets[index].layers.push((layer, level));
    }
    sheets
}

struct Painter<'a> {
    sprites: SpriteMaker<'a>,
    stacks: Stacks,
    atlas: Atlas,
    /// None for a stack that shows nothing.
    looks: HashMap<StackId, Option<Look>>,
    /// By their places in the scene. None for one that a kit cannot have as it is.
    own_tilesets: HashMap<usize, Option<String>>,
    pixmaps: HashMap<Part, Option<Pixmap>>,
    pixels_composed: u64,
    is_past_limits: bool,
}

impl<'a> Painter<'a> {
    fn layer(&mut self, sheet: &Sheet<'a>, frame: &Frame) -> ArtLayer {
        let mut cells = vec![StackId::default(); tile_count(frame.bounds) as usize];
        for &(layer, level) in &sheet.layers {
            let draw = |sprite| self.stacks.draw(&sprite, &mut cells, frame.bounds);
            self.is_past_limits |= self.sprites.for_each(layer, level, draw).is_none();
        }
        for &stack in cells.iter().filter(|&&stack| stack != StackId::default()) {
            if !self.looks.contains_key(&stack) {
                let look = self.look(stack);
                self.looks.insert(stack, look);
            }
        }
        let mut layer = ArtLayer::new(sheet.name);
        layer.is_hidden = sheet.is_hidden;
        layer.cells.paint(frame.bounds, |pos| {
            let stack = Some(cells[frame.index(pos)]).filter(|&stack| stack != StackId::default())?;
            let (tileset, number, flips) = self.looks.get(&stack)?.as_ref()?;
            Some(ArtTile::new(tileset, *number)?.with_flips(*flips))
        });
        layer
    }

    fn background(&mut self, frame: &Frame) -> Option<ArtLayer> {
        let (mut layer, [width, height]) = (ArtLayer::new(BACKGROUND), self.atlas.size);
        for placed in &frame.levels {
            let Some([red, green, blue]) = placed.level.background else { continue };
            let tile = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, u8::MAX]));
            let (tileset, number) = self.atlas.add_composed(Arc::new(tile))?;
            layer.cells.paint(placed.area, |_| ArtTile::new(&tileset, number));
        }
        Some(layer).filter(|layer| !layer.cells.is_empty())
    }

    fn look(&mut self, stack: StackId) -> Option<Look> {
        if self.pixels_composed > MAX_PIXELS_COMPOSED {
            self.is_past_limits = true;
            return None;
        }
        let pieces: Vec<Piece> = self.stacks.pieces(stack).collect();
        if let [Piece { plain_tile: Some(tile), part, .. }] = pieces[..]
            && let Some(look) = self.plain_look(tile, part)
        {
            return Some(look);
        }
        let tile = self.compose(&pieces).filter(|tile| tile.pixels().any(|pixel| pixel[3] > 0))?;
        let found = self.atlas.add_composed(Arc::new(tile));
        self.is_past_limits |= found.is_none();
        found.map(|(tileset, number)| (tileset, number, Flips::default()))
    }

    fn plain_look(&mut self, tile: TileId, part: Part) -> Option<Look> {
        let scene = self.sprites.scene;
        let (index, number) = scene.find_tile(tile).filter(|&(_, number)| number <= ArtTile::MAX_NUMBER)?;
        let source = &scene.tilesets[index];
        if source.tiles.get(&number).is_some_and(|tile| tile.image.is_some()) {
            return None;
        }
        let name = self.own_tilesets.entry(index).or_insert_with(|| {
            let tileset = as_kit_tileset(source)?;
            let fits_a_kit = tileset.size.iter().all(|&side| side <= LARGEST_TILE)
                && tileset.margin.max(tileset.spacing) <= WIDEST_GAP
                && self.atlas.tileset_count() < MAX_OWN_TILESETS;
            let image = &self.sprites.pictures.images[part.image];
            let png = || image.file.clone().unwrap_or_else(|| as_png(&image.pixels));
            fits_a_kit.then(|| self.atlas.add_tileset(&source.name, tileset, png()))
        });
        Some((name.clone()?, number, tile.flips()))
    }

    /// `pieces` are from the top down.
    fn compose(&mut self, pieces: &[Piece]) -> Option<RgbaImage> {
        /// What setting out to draw costs, as so many pixels.
        const LEAST_COST: u64 = 256;
        let [width, height] = self.atlas.size;
        let mut tile = Pixmap::new(width, height)?;
        for piece in pieces.iter().rev() {
            let [.., part_width, part_height] = piece.part.area;
            self.pixels_composed += LEAST_COST.max((width * height).into());
            let pixmap = self.pixmaps.entry(piece.part).or_insert_with(|| {
                // Kept, so it counts for more than what is only drawn.
                self.pixels_composed += 8 * u64::from(part_width * part_height);
                (self.pixels_composed <= MAX_PIXELS_COMPOSED)
                    .then(|| pixmap(&self.sprites.pictures.pixels(piece.part)))?
            });
            let placement = DAffine2::from_scale(DVec2::new(width.into(), height.into()))
                * piece.placement()
                * DAffine2::from_scale(DVec2::new(part_width.into(), part_height.into()).recip());
            let [xx, xy, yx, yy, x, y] = placement.to_cols_array().map(|it| it as f32);
            let paint = PixmapPaint { opacity: f32::from(piece.opacity) / 255.0, ..PixmapPaint::default() };
            tile.draw_pixmap(
                0,
                0,
                pixmap.as_ref()?.as_ref(),
                &paint,
                Transform::from_row(xx, xy, yx, yy, x, y),
                None,
            );
        }
        RgbaImage::from_raw(width, height, tile.take_demultiplied())
    }
}

fn pixmap(image: &RgbaImage) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(image.width(), image.height())?;
    for (to, &Rgba([red, green, blue, alpha])) in pixmap.pixels_mut().iter_mut().zip(image.pixels()) {
        *to = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}
