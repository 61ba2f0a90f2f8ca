//! What goes with a map into a file for Tiled, LDtk or an engine, and beside that file.

use std::path::{Component, Path};

use art::Art;
use formats::export::{ExportContext, KitFacts};
use formats::{Error, Format, Map, SaveOptions};
use level::kit::text_edit::in_quotes;
use level::kit::{Kit, quoted};

use super::art_folder::ArtFolder;
use super::kit_facts::{TilesetImages, cell_for, kinds, tilesets_in};
use super::survey::{MOST_ROOMS_AND_DOORS, is_whole, survey, title_of};
use crate::kits::{Kits, LoadedKit, writing};
use crate::project::Project;

pub struct Companions {
    context: ExportContext,
    folder: ArtFolder,
    /// What the export lacks.
    pub warnings: Vec<String>,
}

impl Companions {
    /// There are none for a format that needs none. The kit must have its images if the map has art.
    pub fn of(map: &Map, kit: &LoadedKit, export: &Path) -> Companions {
        let art = Art::built_in().with_images(&kit.images);
        Companions::in_folder(ArtFolder::beside(export), map, &kit.kit, kit.file.as_deref(), &art, export)
    }

    /// For a kit that has no file. It is written beside the export with its images, and the map is made to name it.
    pub fn with_own_kit(map: &mut Map, kit: &Kit, art: &Art, export: &Path) -> Companions {
        let (mut folder, mut text) = (ArtFolder::beside(export), kit.source().text.clone());
        let is_within =
            |name: &str| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let (within, outside): (Vec<_>, Vec<_>) =
            kit.source().images.iter().partition(|(it, _)| is_within(it));
        for (name, bytes) in within.into_iter().chain(outside) {
            let last_part = name.rsplit('/').next().unwrap_or(name);
            let copy = folder.add_apart(if is_within(name) { name } else { last_part }, bytes.clone());
            for spelling in [name.clone(), name.replace('/', "\\")] {
                text = text.replace(&in_quotes(&spelling), &in_quotes(&copy));
            }
        }
        let name = folder.add_apart(writing::USUAL_NAME, text.into_bytes().into());
        map.details_mut().kit = Some(folder.path_of(&name));
        Companions::in_folder(folder, map, kit, None, &art.with_kit(kit), export)
    }

    fn in_folder(
        mut folder: ArtFolder,
        map: &Map,
        kit: &Kit,
        kit_file: Option<&Path>,
        art: &Art,
        export: &Path,
    ) -> Companions {
        let mut warnings = Vec::new();
        let Some(format) = Format::of(export).ok().filter(|&format| is_whole(map, format)) else {
            return Companions { context: ExportContext::default(), folder, warnings };
        };
        let (names, tile_art) = (tilesets_in(map), kit.tile_art());
        let known = names.iter().filter_map(|name| tile_art.tileset_index(name));
        let cell = cell_for(known.map(|index| &tile_art.tilesets()[index]));
        let images = TilesetImages { kit, kit_file, art, export, cell };
        let mut facts = KitFacts { cell, kinds: kinds(map, kit), ..KitFacts::default() };
        for name in names {
            let mut tiles = map.layers().iter().flat_map(|layer| layer.cells.tiles());
            let is_also_turned = format == Format::Ldtk
                && tiles.any(|(_, tile)| tile.flips().diagonal && tile.tileset() == name);
            match images.facts(name, is_also_turned, &mut folder) {
                Some(tileset) => _ = facts.tilesets.insert(name.to_owned(), tileset),
                None => {
                    warnings.push(format!("the kit has no usable image for the tileset {}", quoted(name)))
                }
            }
        }
        let survey = survey(map).unwrap_or_else(|| {
            warnings.push(format!(
                "the map has over {MOST_ROOMS_AND_DOORS} rooms and doors, so they are not listed"
            ));
            Default::default()
        });
        Companions {
            context: ExportContext { title: title_of(export), kit: facts, survey },
            folder,
            warnings,
        }
    }

    /// Saves the map and then its images, which are left alone if the map is refused.
    pub fn save(&self, map: &Map, export: &Path, options: SaveOptions) -> Result<(), Error> {
        formats::save_with(map, export, &options.context(self.context.clone()))?;
        self.write_files()
    }

    /// For a map that has been written by other means.
    pub fn write_files(&self) -> Result<(), Error> {
        self.folder.write()
    }

    /// With the kit that the map has in the file `from`.
    pub fn found_from(map: &Map, from: &Path, export: &Path) -> Companions {
        let needs_kit = Format::of(export).is_ok_and(|format| is_whole(map, format));
        let kits = if map.layers().is_empty() { Kits::without_images() } else { Kits::with_images() };
        let kit =
            needs_kit.then(|| kits.of_map(&Project::kit_finder_for(from), map.details().kit.as_deref()));
        Companions::of(map, &kit.unwrap_or_default(), export)
    }
}

/// [`formats::save_with`], with all that the file's format can say of the map.
pub fn save_as(map: &Map, path: &Path, options: SaveOptions) -> Result<(), Error> {
    Companions::found_from(map, path, path).save(map, path, options)
}
