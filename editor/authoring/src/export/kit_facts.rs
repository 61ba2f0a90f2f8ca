//! A kit's tilesets and kinds, as an export needs them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use art::{Art, TILE_PIXELS, regridded};
use formats::export::{FieldFacts, Holds, KindFacts, TilesetFacts};
use formats::{Flips, Map};
use level::kit::{Kit, Tileset};
use level::things::{Field, FieldType};

use super::art_folder::{ArtFolder, as_png};
use crate::kits::writing::name_below;

/// By their names as the map spells them.
pub(super) fn tilesets_in(map: &Map) -> BTreeSet<&str> {
    map.layers().iter().flat_map(|layer| layer.cells.tilesets().into_keys()).collect()
}

/// Engines draw a tile at its own size, so all are brought to that of the largest.
pub(super) fn cell_for<'a>(tilesets: impl Iterator<Item = &'a Tileset>) -> u32 {
    tilesets.flat_map(|tileset| tileset.size).max().unwrap_or(TILE_PIXELS)
}

/// All the kit's, and each again under any other spelling that the map has for it.
pub(super) fn kinds(map: &Map, kit: &Kit) -> BTreeMap<String, KindFacts> {
    let spellings = map.details().objects.values().map(|object| object.kind.as_str());
    let names: BTreeSet<&str> = kit.kinds().names().chain(spellings).collect();
    let known = names.into_iter().filter_map(|name| Some((name, kit.kinds().named(name)?)));
    known.map(|(name, kind)| (name.to_owned(), kind.fields.iter().map(field).collect())).collect()
}

fn field(field: &Field) -> (String, FieldFacts) {
    let holds = match field.holds {
        FieldType::Flag => Holds::Boolean,
        FieldType::Number { is_whole: true, .. } => Holds::Integer,
        FieldType::Number { .. } => Holds::Number,
        FieldType::Text | FieldType::Choice(_) | FieldType::Species => Holds::Text,
        FieldType::Link { is_list: false, .. } => Holds::Link,
        FieldType::Link { is_list: true, .. } => Holds::Links,
    };
    let is_blank = field.is_link() || field.default.as_text() == Some("");
    (field.name.clone(), FieldFacts { holds, default: (!is_blank).then(|| field.default.clone()) })
}

/// Finds or makes the images of one export's tilesets.
pub(super) struct TilesetImages<'a> {
    pub(super) kit: &'a Kit,
    pub(super) kit_file: Option<&'a Path>,
    /// With the kit's images.
    pub(super) art: &'a Art,
    pub(super) export: &'a Path,
    pub(super) cell: u32,
}

impl TilesetImages<'_> {
    /// None if the kit has no such tileset, or no image for it.
    pub(super) fn facts(
        &self,
        name: &str,
        is_also_turned: bool,
        folder: &mut ArtFolder,
    ) -> Option<TilesetFacts> {
        let index = self.kit.tile_art().tileset_index(name)?;
        let tileset = &self.kit.tile_art().tilesets()[index];
        let image_size = self.art.kit_image(&tileset.image).ok()?.dimensions().into();
        let [columns, rows] = tileset.grid(image_size).map(|tiles| tiles as u16);
        let (margin, spacing) = (tileset.margin as u8, tileset.spacing as u8);
        let mut facts = TilesetFacts { columns, rows, margin, spacing, ..TilesetFacts::default() };
        let remade = |suffix: &str, flips: Flips, folder: &mut ArtFolder| {
            let image = as_png(&regridded(self.art, index, self.cell, flips)?);
            let name = folder.add(&format!("{}{suffix}.png", tileset.name), image);
            Some(folder.path_of(&name))
        };
        if is_also_turned {
            facts.turned_image = remade("-turned", Flips { diagonal: true, ..Flips::default() }, folder);
        }
        // Programs number the tiles of any other image each in their own way.
        if tileset.size == [self.cell; 2] && facts.image_size(self.cell) == image_size {
            Some(TilesetFacts { image: Some(self.own_image(tileset, folder)?), ..facts })
        } else {
            let image = remade(&format!("-{}", self.cell), Flips::default(), folder)?;
            Some(TilesetFacts { image: Some(image), margin: 0, spacing: 0, ..facts })
        }
    }

    /// It is copied unless it is in the export's folder or below, because a game ships only its own folder.
    fn own_image(&self, tileset: &Tileset, folder: &mut ArtFolder) -> Option<String> {
        let file = self.kit_file.map(|kit| kit.with_file_name(&tileset.image)).filter(|file| file.is_file());
        file.and_then(|file| name_below(self.export, &file)).or_else(|| {
            let bytes = self.kit.source().images.get(&tileset.image)?.clone();
            let name = folder.add(&format!("{}.png", tileset.name), bytes);
            Some(folder.path_of(&name))
        })
    }
}
