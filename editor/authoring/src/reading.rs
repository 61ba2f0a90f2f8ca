//! Opening a file as its project would: as one of our formats, or by a mapping as another editor's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::scene::{Scene, TileId, Tool, tool_of_json_file};
use formats::{Error, ErrorKind, Format, LoadOptions, Loaded};

use crate::import::{ArtWanted, Imported, ProjectFiles, Selection, Source};
use crate::mapping::{Mapping, Mappings, tile_named};
use crate::project_folder::ProjectFolder;

const MAX_FILE_BYTES: u64 = 512 << 20;

/// What the user has said about how to read a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadChoices {
    /// Of a Tiled map that is drawn in our eight tiles.
    pub layer: Option<String>,
    /// Of an LDtk project.
    pub level: Option<String>,
    /// Whether the files that it names may lie outside its project's folder.
    pub allows_outside: bool,
    /// In place of the project's.
    pub mapping: Option<Arc<Mapping>>,
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub loaded: Loaded,
    /// None for a file that can be saved over.
    pub imported: Option<Imported>,
}

/// The maps that a file holds, which are made one by one.
pub enum Contents {
    Own(Box<Loaded>),
    Foreign { source: Box<Source>, mapping: Arc<Mapping> },
}

/// All that a project says about reading. [`Project::reader`](crate::project::Project::reader) gives one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapReader {
    pub(crate) folder: ProjectFolder,
    pub(crate) usual_layer: Option<String>,
    pub(crate) mappings: Mappings,
    pub(crate) project_file: Option<PathBuf>,
    /// Why the project file could not be read.
    pub(crate) project_fault: Option<String>,
}

/// Whether the name is one that Tiled or LDtk gives its files.
pub fn may_be_foreign(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tmx", "tmj", "json", "ldtk"].iter().any(|foreign| extension.eq_ignore_ascii_case(foreign))
}

impl MapReader {
    /// For a file in one of our formats.
    pub fn options(&self, chosen_layer: Option<&str>) -> LoadOptions {
        let options = self.usual_layer.iter().fold(LoadOptions::default(), LoadOptions::usual_layer);
        chosen_layer.into_iter().fold(options, LoadOptions::layer)
    }

    /// The one map of a file, or the chosen one.
    pub fn open(&self, path: &Path, choices: &ReadChoices, art: &ArtWanted) -> Result<Opened, Error> {
        self.opened(self.contents(path, choices)?, choices, art).map_err(|error| error.in_file(path))
    }

    /// The same for another version of the file at `path`.
    pub fn open_version(
        &self,
        bytes: &[u8],
        path: &Path,
        choices: &ReadChoices,
        art: &ArtWanted,
    ) -> Result<Opened, Error> {
        let as_own = || formats::decode(bytes, Format::of(path)?, &self.options(choices.layer.as_deref()));
        self.opened(self.interpret(bytes, path, choices, as_own)?, choices, art)
    }

    pub fn contents(&self, path: &Path, choices: &ReadChoices) -> Result<Contents, Error> {
        let as_own = || formats::load_with(path, &self.options(choices.layer.as_deref()));
        if !may_be_foreign(path) {
            return as_own().map(|loaded| Contents::Own(loaded.into()));
        }
        if choices.mapping.is_none()
            && self.mapping_for(path).is_none()
            && let Ok(loaded) = as_own()
        {
            return Ok(Contents::Own(loaded.into()));
        }
        let bytes = formats::read_file(path, MAX_FILE_BYTES)?;
        self.interpret(&bytes, path, choices, as_own).map_err(|error| error.in_file(path))
    }

    /// A Tiled or LDtk file, whether or not it has a mapping.
    pub fn source(&self, path: &Path, choices: &ReadChoices) -> Result<Source, Error> {
        let read = || match formats::read_file(path, MAX_FILE_BYTES)? {
            bytes if is_of_tiled_or_ldtk(&bytes, path) => self.read_source(&bytes, path, choices),
            _ => Err(Error::new(ErrorKind::Unsupported, "this is neither a Tiled map nor an LDtk project")),
        };
        read().map_err(|error| error.in_file(path))
    }

    /// Refuses a file that was drawn in another editor, whose art and settings a save would lose.
    pub fn check_writable(&self, path: &Path) -> Result<(), Error> {
        let contents = may_be_foreign(path).then(|| self.contents(path, &ReadChoices::default()));
        match contents {
            Some(Ok(Contents::Foreign { .. })) => {}
            Some(Err(error)) if error.kind() == ErrorKind::NeedsMapping => {}
            _ => return Ok(()),
        }
        let message = "it was drawn in another editor, and is never written over; work on a new file, which `convert` can make of it";
        Err(Error::new(ErrorKind::Unsupported, message).in_file(path))
    }

    /// The project's mapping for this file, whether or not it fits.
    pub fn mapping_for(&self, path: &Path) -> Option<&Arc<Mapping>> {
        let own = self.folder.path_of(path).and_then(|path| self.mappings.own(&path));
        own.map(|(_, mapping)| mapping).or(self.mappings.usual.as_ref())
    }

    fn read_source(&self, bytes: &[u8], path: &Path, choices: &ReadChoices) -> Result<Source, Error> {
        let folder = if choices.allows_outside { self.folder.widest() } else { self.folder.clone() };
        Source::read(bytes, path, ProjectFiles::new(folder))
    }

    /// A mapping that fits comes first. Without one, whatever was read as a map of ours still is.
    fn interpret(
        &self,
        bytes: &[u8],
        path: &Path,
        choices: &ReadChoices,
        as_own: impl Fn() -> Result<Loaded, Error>,
    ) -> Result<Contents, Error> {
        let own = |loaded: Loaded| Contents::Own(loaded.into());
        if choices.layer.is_some() && !is_ldtk(path) || !is_of_tiled_or_ldtk(bytes, path) {
            return as_own().map(own);
        }
        let mapping = choices.mapping.as_ref().or_else(|| self.mapping_for(path));
        let read = || self.read_source(bytes, path, choices);
        let early = mapping.map(|_| read());
        let source = match (early, mapping) {
            (Some(Ok(source)), Some(mapping)) if !source.scene.is_ours() && mapping.fits(&source.scene) => {
                return Ok(Contents::Foreign { source: source.into(), mapping: Arc::clone(mapping) });
            }
            (source, _) => source,
        };
        let error = match as_own() {
            Ok(loaded) => return Ok(own(loaded)),
            Err(error) => error,
        };
        let source = match source.unwrap_or_else(read) {
            Ok(source) if source.scene.is_ours() => return Err(error),
            Err(_) if matches!(error.kind(), ErrorKind::Damaged | ErrorKind::TooLarge) && !is_ldtk(path) => {
                return Err(error);
            }
            Err(_) if error.kind() == ErrorKind::WhichLayer && mapping.is_none() => return Err(error),
            source => source?,
        };
        if let Some(fault) = &self.project_fault {
            return Err(Error::new(ErrorKind::Damaged, format!("its mapping cannot be read: {fault}")));
        }
        if has_classes_of_ours(&source.scene) {
            return Ok(Contents::Foreign { source: source.into(), mapping: Arc::new(Mapping::by_classes()) });
        }
        Err(needs_mapping(error, &source.scene, mapping.is_some()))
    }

    fn opened(&self, contents: Contents, choices: &ReadChoices, art: &ArtWanted) -> Result<Opened, Error> {
        match contents {
            Contents::Own(loaded) => Ok(Opened { loaded: *loaded, imported: None }),
            Contents::Foreign { source, mapping } => {
                let selection = source.select_one(choices.level.as_deref())?;
                let mut opened = Opened::of(&source, &selection, &mapping, art, source.notes(&mapping))?;
                if let Some(imported) = &mut opened.imported {
                    imported.sources = source.named_files();
                    imported.sources.extend(self.project_file.clone());
                }
                Ok(opened)
            }
        }
    }
}

impl Opened {
    pub fn of(
        source: &Source,
        selection: &Selection,
        mapping: &Mapping,
        art: &ArtWanted,
        mut notes: Vec<String>,
    ) -> Result<Opened, Error> {
        let (map, imported, of_art) = source.map(selection, mapping, art)?;
        notes.extend(of_art);
        Ok(Opened { loaded: Loaded::of_map(map, notes), imported: Some(imported) })
    }

    /// For reading another version of the same file, so that their art can be compared.
    pub fn art_like_its(&self) -> ArtWanted {
        ArtWanted::like(self.imported.as_ref())
    }
}

/// Whether a `.json` file is a map of Tiled's, LDtk's or ours.
pub fn is_json_map(path: &Path) -> bool {
    let is_map = |bytes: Vec<u8>| formats::is_own_json(&bytes) || tool_of_json_file(&bytes).is_some();
    formats::read_file(path, MAX_FILE_BYTES).is_ok_and(is_map)
}

fn is_ldtk(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtk"))
}

fn is_of_tiled_or_ldtk(bytes: &[u8], path: &Path) -> bool {
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    // The reader of our own formats has the words for an empty file and a pointer of Git LFS.
    let is_placeholder = bytes.is_empty() || bytes.starts_with(b"version ");
    may_be_foreign(path) && !is_placeholder && (!is_json || tool_of_json_file(bytes).is_some())
}

/// Whether its tiles say by their classes what is floor.
fn has_classes_of_ours(scene: &Scene) -> bool {
    let classes = scene.tilesets.iter().flat_map(|tileset| tileset.tiles.values()).map(|tile| &tile.class);
    scene.tool == Tool::Tiled
        && classes.filter_map(|class| tile_named(class)).any(|it| it == formats::Tile::Floor)
}

/// A Tiled map that may be drawn in our own tiles keeps the cause that it had. Whoever shows it adds what to do.
fn needs_mapping(error: Error, scene: &Scene, has_other_mapping: bool) -> Error {
    let tiles = scene.levels.iter().flat_map(|level| &level.layers).map(|layer| {
        let mut numbers = layer.cells().map(|(_, cell)| scene.find_tile(TileId(cell)));
        layer.cells().next().is_some() && numbers.all(|found| found.is_none_or(|(_, number)| number < 8))
    });
    let mut described = scene.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let has_collisions = described.any(|tile| tile.collision > 0.0);
    if error.kind() == ErrorKind::WhichLayer
        && !has_collisions
        && tiles.into_iter().any(|is_in_ours| is_in_ours)
    {
        return error;
    }
    let lack = match has_other_mapping {
        true => "the mapping in doppelforge.ron is for other layers or tilesets than this file's",
        false => "nothing says yet which of its tiles are walls and which are floor",
    };
    let message = match error.kind() {
        ErrorKind::NotATile => format!("{}, and {lack}", error.message()),
        _ => lack.to_owned(),
    };
    error.with_message(ErrorKind::NeedsMapping, message)
}
