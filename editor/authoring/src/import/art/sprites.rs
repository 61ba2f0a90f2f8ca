//! Everything that a layer of a scene draws, as parts of images with their places on the map.

use std::collections::HashMap;

use formats::scene::{Scene, SceneLayer, SceneObject, TileId};
use formats::{Flips, Pos};
use glam::{DAffine2, DMat2, DVec2};

use super::super::frame::PlacedLevel;
use super::super::objects::Played;
use super::images::{Part, TilePictures};

pub(super) struct Sprite {
    pub(super) part: Part,
    /// From the part's pixels to the map's tiles.
    pub(super) placement: DAffine2,
    pub(super) opacity: f32,
    /// If it is a tile of a tileset.
    pub(super) tile: Option<TileId>,
}

pub(super) struct SpriteMaker<'a> {
    pub(super) scene: &'a Scene,
    pub(super) pictures: TilePictures<'a>,
    pub(super) played: &'a Played<'a>,
    pub(super) parts: HashMap<u32, Option<Part>>,
}

impl<'a> SpriteMaker<'a> {
    /// In the order of drawing. It stops when `draw` gives `None`.
    pub(super) fn for_each(
        &mut self,
        layer: &'a SceneLayer,
        level: &PlacedLevel,
        mut draw: impl FnMut(Sprite) -> Option<()>,
    ) -> Option<()> {
        let zero = DVec2::from(level.point(layer, [0.0; 2]));
        let scale = DVec2::from(level.point(layer, [1024.0; 2])) - zero;
        let onto_map = DAffine2::from_scale_angle_translation(scale / 1024.0, 0.0, zero);
        let mut draw = |sprite: Option<Sprite>| match sprite {
            Some(it) => {
                draw(Sprite { placement: onto_map * it.placement, opacity: it.opacity * layer.opacity, ..it })
            }
            None => Some(()),
        };
        if let Some(picture) = &layer.picture {
            let placement = DAffine2::from_scale(picture.scale.into());
            let part = self.pictures.part_of(&picture.image, picture.part);
            draw(part.map(|part| Sprite { part, placement, opacity: 1.0, tile: None }))?;
        }
        for (pos, cell) in layer.cells().filter(|_| layer.value_names.is_none()) {
            draw(self.in_cell(TileId(cell), pos, layer))?;
        }
        for loose in &layer.loose_tiles {
            let corner = DVec2::from(loose.at.map(f64::from));
            draw(
                self.tile(loose.tile, |size, _| (corner, size))
                    .map(|it| Sprite { opacity: loose.opacity, ..it }),
            )?;
        }
        let is_art = |object: &&SceneObject| !object.is_hidden && !self.played.contains(object.id.as_str());
        let mut objects: Vec<&SceneObject> = layer.objects.iter().filter(is_art).collect();
        objects.sort_by(|first, second| first.pivot[1].total_cmp(&second.pivot[1]));
        objects.into_iter().try_for_each(|object| draw(self.of_object(object)))
    }

    /// A tile that is larger than its cell grows up and to the right.
    fn in_cell(&mut self, tile: TileId, pos: Pos, layer: &SceneLayer) -> Option<Sprite> {
        let cell = DVec2::from(layer.cell.map(f64::from));
        let bottom_left = DVec2::new(pos.x.into(), f64::from(pos.y) + 1.0) * cell;
        self.tile(tile, |own_size, is_scaled| {
            let size = if is_scaled { cell } else { own_size };
            (bottom_left - DVec2::Y * size, size)
        })
    }

    fn of_object(&mut self, object: &SceneObject) -> Option<Sprite> {
        let is_sized = !object.size.contains(&0.0);
        let sprite = self.tile(object.tile?, |own_size, _| match is_sized {
            true => (object.corner.into(), object.size.into()),
            false => (DVec2::from(object.pivot) - DVec2::Y * own_size, own_size),
        })?;
        let pivot = DVec2::from(object.pivot);
        let turn = DAffine2::from_angle_translation(object.rotation.to_radians(), pivot);
        Some(Sprite { placement: turn * DAffine2::from_translation(-pivot) * sprite.placement, ..sprite })
    }

    /// `fit` is told the tile's own size and whether its tileset is scaled to cells, and gives its corner and size.
    fn tile(&mut self, tile: TileId, fit: impl FnOnce(DVec2, bool) -> (DVec2, DVec2)) -> Option<Sprite> {
        let (index, number) = self.scene.find_tile(tile)?;
        let part = (*self.parts.entry(tile.id()).or_insert_with(|| self.pictures.tile(index, number)))?;
        let (tileset, flips) = (&self.scene.tilesets[index], tile.flips());
        let pixels = DVec2::new(part.area[2].into(), part.area[3].into());
        let own_size = if flips.diagonal { DVec2::new(pixels.y, pixels.x) } else { pixels };
        let (corner, size) = fit(own_size, tileset.is_scaled_to_cells);
        let corner = corner + DVec2::from(tileset.offset.map(f64::from));
        let placement = DAffine2::from_scale_angle_translation(size, 0.0, corner)
            * flipping(flips)
            * DAffine2::from_scale(pixels.recip());
        Some(Sprite { part, placement, opacity: 1.0, tile: Some(tile) })
    }
}

/// Of the square from 0 to 1.
pub(super) fn flipping(flips: Flips) -> DAffine2 {
    let swap = if flips.diagonal { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
    let is_flipped = DVec2::new(u8::from(flips.horizontal).into(), u8::from(flips.vertical).into());
    DAffine2::from_scale_angle_translation(1.0 - 2.0 * is_flipped, 0.0, is_flipped)
        * DAffine2::from_mat2(swap)
}
