//! Loading a map in any format.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use crate::decoded::{Decoded, RowStarts};
use crate::error::Error;
use crate::export::TilesetFacts;
use crate::format::Format;
use crate::geometry::Pos;
use crate::map::Map;
use crate::save::{SaveOptions, Source};
use crate::text::{MAX_FILE_BYTES, decode_text, decode_whole, open_regular, read_bytes};
use crate::tiled::{self, LayerChoice, Syntax};
use crate::{csv, npy, png, ron, whole};

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    format: Option<Format>,
    layer: LayerChoice,
}

impl LoadOptions {
    /// Reads the file as this format, whatever its name.
    #[must_use]
    pub fn format(mut self, format: Format) -> LoadOptions {
        self.format = Some(format);
        self
    }

    /// Chooses among the tile layers of a Tiled map, by name or else by number from 1.
    #[must_use]
    pub fn layer(mut self, layer: impl Into<String>) -> LoadOptions {
        self.layer.chosen = Some(layer.into());
        self
    }

    /// The layer to read where a Tiled map has several and [`layer`](LoadOptions::layer) is not given.
    #[must_use]
    pub fn usual_layer(mut self, layer: impl Into<String>) -> LoadOptions {
        self.layer.usual = Some(layer.into());
        self
    }
}

/// A map, and what was learnt about its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    map: Map,
    notes: Vec<String>,
    save_options: SaveOptions,
    row_starts: RowStarts,
    is_export: bool,
}

impl Loaded {
    fn new(decoded: Decoded) -> Loaded {
        let Decoded { map, notes, unread, dtype, comments, row_starts, layer, is_export } = decoded;
        let mut save_options = SaveOptions::default().dtype(dtype).comments(comments);
        save_options.source = Source { file: None, layer, unread };
        Loaded { map, notes, save_options, row_starts, is_export }
    }

    /// A map that was made from a file by other means, which it will not be saved over.
    #[doc(hidden)]
    pub fn of_map(map: Map, notes: Vec<String>) -> Loaded {
        Loaded::new(Decoded { notes, ..Decoded::new(map) })
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map alone.
    pub fn into_map(self) -> Map {
        self.map
    }

    /// What the reader passed over or assumed, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The comments of a RON file, each line without its `//`.
    pub fn comments(&self) -> &[String] {
        &self.save_options.comments
    }

    /// What the file holds besides the map, in words: a Tiled map's other layers, or a second array.
    pub fn unread(&self) -> &[String] {
        &self.save_options.source.unread
    }

    /// Whether Doppelforge wrote the whole map into it, for Tiled, LDtk or an engine.
    pub fn is_export(&self) -> bool {
        self.is_export
    }

    /// Options that save a map the way this file was: its integer type, its comments. Saved over the
    /// same file, they change no more of it than they must, and keep what was not read.
    pub fn save_options(&self) -> SaveOptions {
        self.save_options.clone()
    }

    /// Where a tile stands in a RON file, counted from 1.
    pub fn line_and_column(&self, pos: Pos) -> Option<(usize, usize)> {
        self.row_starts.line_and_column(pos)
    }
}

/// Loads the map at `path`, in the format that its extension names.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    load_with(path, &LoadOptions::default())
}

/// Loads the map at `path`.
pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Loaded, Error> {
    let path = path.as_ref();
    let read = || {
        let (file, size) = open_regular(path)?;
        let format = options.format.map_or_else(|| Format::of(path), Ok)?;
        let mut loaded = if format == Format::Npy {
            // An array is streamed, because the file is eight times the size of the map.
            let mut start = Vec::new();
            file.take(LFS_POINTER.len() as u64).read_to_end(&mut start)?;
            refuse_placeholder(&start)?;
            Loaded::new(npy::read(|| std::fs::File::open(path), size)?)
        } else {
            decode(&read_bytes(path, MAX_FILE_BYTES)?, format, options)?
        };
        loaded.save_options.source.file = path.canonicalize().ok().map(|path| (path, format));
        Ok(loaded)
    };
    read().map_err(|error: Error| error.in_file(path))
}

/// Reads a map from the bytes of a file.
pub fn decode(bytes: &[u8], format: Format, options: &LoadOptions) -> Result<Loaded, Error> {
    refuse_placeholder(bytes)?;
    let decoded = match format {
        Format::Npy => npy::read(|| Ok(std::io::Cursor::new(bytes)), bytes.len() as u64),
        Format::Ron => ron::read(&decode_whole(bytes)?),
        Format::Tmx | Format::Tmj | Format::Ldtk | Format::Json => {
            read_for_engines(&decode_whole(bytes)?, format, options)
        }
        Format::Csv => csv::read(&decode_text(bytes)),
        Format::Png => png::read(bytes),
    };
    decoded.map(Loaded::new)
}

fn read_for_engines(text: &str, format: Format, options: &LoadOptions) -> Result<Decoded, Error> {
    let format = whole::dialect(format, text);
    let Some(file) = whole::read(text, format)? else {
        return tiled::read(text, syntax_of(format), &options.layer);
    };
    let passed_over = format!("these are not map data, and were passed over: {}", file.unread.join("; "));
    let notes = Vec::from_iter((!file.unread.is_empty()).then_some(passed_over));
    Ok(Decoded {
        notes,
        unread: file.unread,
        layer: file.tile_layer,
        is_export: true,
        ..Decoded::new(file.map)
    })
}

fn syntax_of(format: Format) -> Syntax {
    if format == Format::Tmx { Syntax::Xml } else { Syntax::Json }
}

/// Whether two files differ in more than their maps and comments: in a table's title, in what follows an
/// array, or in a Tiled map's tilesets, attributes, other layers or flips. A merge or a diff of the maps
/// alone would miss that.
pub fn differ_besides_maps(files: [&[u8]; 2], format: Format, options: &LoadOptions) -> Result<bool, Error> {
    let [first, second] = files;
    Ok(match format {
        Format::Tmx | Format::Tmj | Format::Ldtk | Format::Json => {
            let [first, second] = files.map(|file| Extras::of(&decode_text(file), format, options));
            first? != second?
        }
        Format::Csv => csv::title(&decode_text(first))? != csv::title(&decode_text(second))?,
        Format::Npy => npy::after_first_array(first) != npy::after_first_array(second),
        Format::Ron | Format::Png => false,
    })
}

/// What a file for Tiled, LDtk or an engine holds besides its map.
#[derive(PartialEq)]
enum Extras {
    /// Only the images of its art, if it has any.
    Tilesets(BTreeMap<String, TilesetFacts>),
    Fingerprint(u64),
    /// What has been added to one of our own files cannot be told from the rest.
    WholeText(String),
}

impl Extras {
    fn of(text: &str, named: Format, options: &LoadOptions) -> Result<Extras, Error> {
        let format = whole::dialect(named, text);
        Ok(match whole::read(text, format)? {
            Some(file) if file.unread.is_empty() && format == named => Extras::Tilesets(file.kit.tilesets),
            Some(_) => Extras::WholeText(text.to_owned()),
            None if format == named && tiled::is_plain(text, syntax_of(format)) => {
                Extras::Tilesets(BTreeMap::new())
            }
            None => Extras::Fingerprint(tiled::fingerprint(text, syntax_of(format), &options.layer)?),
        })
    }
}

fn refuse_placeholder(start: &[u8]) -> Result<(), Error> {
    if start.is_empty() {
        Err(Error::damaged("the file is empty"))
    } else if start.starts_with(LFS_POINTER) {
        Err(Error::damaged("this is a Git LFS pointer, not the map itself; run `git lfs pull`"))
    } else {
        Ok(())
    }
}
