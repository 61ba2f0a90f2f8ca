//! Small pictures of the tiles that a file uses, in one texture.

use std::collections::{BTreeSet, HashMap};

use authoring::import_setup::{ImportDraft, TileUse};
use egui::{Rect, TextureHandle, TextureId, TextureOptions, pos2, vec2};
use image::{RgbaImage, imageops};
use player::canvas::color_image;

const SIDE: u32 = 32;
const COLUMNS: u32 = 64;
/// Any more are shown by their numbers.
const MOST: usize = (COLUMNS * COLUMNS) as usize;

pub(super) struct TilePictures {
    texture: TextureHandle,
    /// By tileset and number.
    places: HashMap<(usize, u32), Rect>,
}

impl TilePictures {
    pub(super) fn of(draft: &ImportDraft, ctx: &egui::Context) -> TilePictures {
        let tiles = draft.layers().iter().flat_map(|layer| &layer.tiles);
        let wanted: BTreeSet<(usize, u32)> =
            tiles.filter_map(|tile| Some((tile.tileset?, tile.number))).collect();
        let rows = (wanted.len().clamp(1, MOST) as u32).div_ceil(COLUMNS);
        let mut sheet = RgbaImage::new(COLUMNS * SIDE, rows * SIDE);
        let (mut pictures, mut places) = (draft.source.pictures(), HashMap::new());
        let size = vec2(1.0 / COLUMNS as f32, 1.0 / rows as f32);
        for (index, (tileset, number)) in (0..).zip(wanted.into_iter().take(MOST)) {
            let Some(picture) = pictures.picture(tileset, number) else { continue };
            let (column, row) = (index % COLUMNS, index / COLUMNS);
            let picture = imageops::resize(&picture, SIDE, SIDE, imageops::Nearest);
            imageops::replace(&mut sheet, &picture, (column * SIDE).into(), (row * SIDE).into());
            places.insert(
                (tileset, number),
                Rect::from_min_size(pos2(column as f32 * size.x, row as f32 * size.y), size),
            );
        }
        TilePictures {
            texture: ctx.load_texture("tiles to map", color_image(&sheet), TextureOptions::NEAREST),
            places,
        }
    }

    /// The texture, and the part of it.
    pub(super) fn find(&self, tile: &TileUse) -> Option<(TextureId, Rect)> {
        Some((self.texture.id(), *self.places.get(&(tile.tileset?, tile.number))?))
    }
}
