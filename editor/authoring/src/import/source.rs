//! A Tiled or LDtk file that has been read, and the maps that can be made of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::scene::{self, Files, Scene};
use formats::{Error, ErrorKind, Map};
use level::spelling::meant;

use super::art::{ImportedArt, TilePictures, add_art};
use super::effort::Effort;
use super::files::ProjectFiles;
use super::finishing::finish;
use super::frame::Frame;
use super::objects::add_objects;
use super::tiles::map_of_layers;
use crate::mapping::Mapping;

const MAX_NAMES_LISTED: usize = 12;

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub scene: Scene,
    files: ProjectFiles,
}

/// The levels that make one map.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// What `--level` chooses it by. None if it is all that the file holds.
    pub name: Option<String>,
    levels: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub enum ArtWanted {
    /// For whatever draws nothing. No image is read.
    #[default]
    No,
    Yes,
    /// With its composed tiles numbered as they are in this art, of another version of the file.
    Like(Arc<ImportedArt>),
}

/// What comes with a map that was made of such a file.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// Of its [`Selection`].
    pub level: Option<String>,
    pub art: Arc<ImportedArt>,
    /// The rules of validation that its mapping turns off.
    pub allow: Vec<String>,
    /// The other files whose change, or coming, would make it another map.
    pub sources: BTreeSet<PathBuf>,
}

/// The pixels are not compared, because this is asked in every frame.
impl PartialEq for Imported {
    fn eq(&self, other: &Imported) -> bool {
        Arc::ptr_eq(&self.art, &other.art)
    }
}

impl ArtWanted {
    /// For reading another version of a file, so that their art can be compared.
    pub fn like(earlier: Option<&Imported>) -> ArtWanted {
        earlier.map_or(ArtWanted::Yes, |imported| ArtWanted::Like(Arc::clone(&imported.art)))
    }
}

impl Source {
    pub(crate) fn read(bytes: &[u8], path: &Path, files: ProjectFiles) -> Result<Source, Error> {
        let mut scene = scene::read(bytes, path, &files)?;
        if scene.tool == scene::Tool::Tiled
            && let Some(name) = files.tiled_project_of(path)
        {
            let project = files.read(path, &name).map_err(|fault| format!("it {fault}"));
            let added = project.and_then(|(_, bytes)| {
                scene::add_class_defaults(&mut scene, &bytes).map_err(|error| error.message().to_owned())
            });
            scene.notes.extend(added.err().map(|why| format!("the classes of {name:?} are left out: {why}")));
        }
        Ok(Source { scene, path: path.to_owned(), files })
    }

    /// The files that it has been found to name so far.
    pub fn named_files(&self) -> BTreeSet<PathBuf> {
        self.files.asked()
    }

    pub(crate) fn has_images_outside(&self) -> bool {
        let of_tiles = self.scene.tilesets.iter().flat_map(|it| it.tiles.values().map(|tile| &tile.image));
        let mut images = self.scene.tilesets.iter().map(|tileset| &tileset.image).chain(of_tiles).flatten();
        images.any(|image| self.files.is_outside(&image.named_in, &image.name))
    }

    pub fn pictures(&self) -> TilePictures<'_> {
        TilePictures::new(&self.scene, &self.files)
    }

    /// Every map that the file holds, or the world or level of this name.
    pub fn select(&self, wanted: Option<&str>) -> Result<Vec<Selection>, Error> {
        let Scene { worlds, levels, .. } = &self.scene;
        let worlds = worlds.iter().map(|world| (&world.name, world.levels.clone()));
        // A Tiled map has no levels to choose from, and may be among those that one command checks.
        let Some(wanted) = wanted.filter(|_| self.scene.tool == scene::Tool::Ldtk) else {
            let has_several = worlds.len() > 1;
            let selection =
                |(name, levels): (&String, _)| Selection { name: has_several.then(|| name.clone()), levels };
            return Ok(worlds.map(selection).collect());
        };
        let singles = levels.iter().enumerate().map(|(index, level)| (&level.name, vec![index]));
        let choices: Vec<_> = singles.chain(worlds).collect();
        let exact = choices.iter().find(|(name, _)| *name == wanted);
        match exact.or_else(|| choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted.trim()))) {
            Some((name, levels)) => {
                Ok(vec![Selection { name: Some((*name).clone()), levels: levels.clone() }])
            }
            None => {
                let names = listed(levels.iter().map(|level| level.name.as_str()));
                Err(Error::new(ErrorKind::WhichLevel, format!("there is no level {wanted:?}, only {names}")))
            }
        }
    }

    /// The one map that the file holds, or the world or level of this name.
    pub fn select_one(&self, wanted: Option<&str>) -> Result<Selection, Error> {
        <[Selection; 1]>::try_from(self.select(wanted)?).map(|[only]| only).map_err(|all| {
            let names = listed(all.iter().filter_map(|selection| selection.name.as_deref()));
            Error::new(
                ErrorKind::WhichLevel,
                format!("the file holds {} maps; choose one from {names}", all.len()),
            )
        })
    }

    /// Also gives what was done without, for showing to the user.
    pub fn map(
        &self,
        selection: &Selection,
        mapping: &Mapping,
        art_wanted: &ArtWanted,
    ) -> Result<(Map, Imported, Vec<String>), Error> {
        let (scene, mut effort) = (&self.scene, Effort::default());
        let frame = Frame::of(scene, &selection.levels, mapping)?;
        let mut map = map_of_layers(scene, &frame, mapping, &mut effort)?;
        let played = add_objects(&mut map, scene, &frame, mapping, &mut effort)?;
        finish(&mut map, &frame, mapping);
        let mut imported =
            Imported { level: selection.name.clone(), allow: mapping.allow.clone(), ..Imported::default() };
        let earlier = match art_wanted {
            ArtWanted::No => return Ok((map, imported, Vec::new())),
            ArtWanted::Yes => &ImportedArt::default(),
            ArtWanted::Like(earlier) => earlier,
        };
        let (art, notes) = add_art(&mut map, (scene, &self.files), &frame, &played, earlier);
        imported.art = Arc::new(art);
        Ok((map, imported, notes))
    }

    /// What holds for the whole file: what could not be read, and rules that are for no layer of it.
    pub fn notes(&self, mapping: &Mapping) -> Vec<String> {
        let lacking = mapping.layers.iter().filter(|rule| !rule.fits(&self.scene)).map(|rule| {
            let names: Vec<String> = self.layer_names().iter().map(|name| name.to_lowercase()).collect();
            let help = meant(&rule.layer, names.iter().map(String::as_str))
                .filter(|meant| !meant.eq_ignore_ascii_case(&rule.layer))
                .map_or(String::new(), |meant| format!("; did you mean {meant:?}?"));
            let of =
                rule.tileset.as_ref().map_or(String::new(), |name| format!(" with the tileset {name:?}"));
            format!("the mapping names the layer {:?}{of}, which the file lacks{help}", rule.layer)
        });
        self.scene.notes.iter().cloned().chain(lacking).collect()
    }

    fn layer_names(&self) -> BTreeSet<&str> {
        self.scene.levels.iter().flat_map(|level| &level.layers).map(|layer| layer.name.as_str()).collect()
    }
}

fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let first: Vec<String> =
        names.by_ref().take(MAX_NAMES_LISTED).map(|name| format!("{name:.60}")).collect();
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
