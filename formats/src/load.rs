//! Loading a map in any format.

use std::io::Read;
use std::path::Path;

use crate::text::{decode_text, decode_whole, open_regular, read_bytes};
use crate::{Error, Format, Map, Pos, SaveOptions, csv, npy, png, ron, tiled};

/// Room for the largest map in the wordiest text format.
pub(crate) const MAX_FILE_BYTES: u64 = 512 << 20;

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    format: Option<Format>,
    pub(crate) layer: Option<String>,
    pub(crate) usual_layer: Option<String>,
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
        self.layer = Some(layer.into());
        self
    }

    /// The layer to read where a Tiled map has several and [`layer`](LoadOptions::layer) is not given.
    #[must_use]
    pub fn usual_layer(mut self, layer: impl Into<String>) -> LoadOptions {
        self.usual_layer = Some(layer.into());
        self
    }
}

/// A map, and what was learnt about its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub(crate) map: Map,
    pub(crate) notes: Vec<String>,
    pub(crate) style: SaveOptions,
    /// The line and column of each row's first tile, in a file that draws the map as text.
    pub(crate) row_starts: Vec<(usize, usize)>,
}

impl Loaded {
    pub(crate) fn new(map: Map) -> Loaded {
        Loaded { map, notes: Vec::new(), style: SaveOptions::default(), row_starts: Vec::new() }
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
        &self.style.comments
    }

    /// What a Tiled file holds besides the layer that was read, in words.
    pub fn unread(&self) -> &[String] {
        self.style.habits.unread()
    }

    /// Options that save a map the way this file was: its integer type, its comments. Saved over the
    /// same file, a table keeps its title and separator, and a Tiled map all but the changed cells.
    pub fn save_options(&self) -> SaveOptions {
        self.style.clone()
    }

    /// Where a tile stands in a RON file, counted from 1.
    pub fn line_and_column(&self, pos: Pos) -> Option<(usize, usize)> {
        ron::locate(&self.row_starts, pos)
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
        if format != Format::Npy {
            let mut loaded = decode(&read_bytes(path, MAX_FILE_BYTES)?, format, options)?;
            loaded.style.origin = path.canonicalize().ok().map(|path| (path, format));
            return Ok(loaded);
        }
        // An array is streamed, because the file is eight times the size of the map.
        let mut start = Vec::new();
        file.take(LFS_POINTER.len() as u64).read_to_end(&mut start)?;
        refuse_placeholder(&start)?;
        npy::read(|| std::fs::File::open(path), size)
    };
    read().map_err(|error| error.in_file(path))
}

/// Reads a map from the bytes of a file.
pub fn decode(bytes: &[u8], format: Format, options: &LoadOptions) -> Result<Loaded, Error> {
    refuse_placeholder(bytes)?;
    match format {
        Format::Npy => npy::read(|| Ok(std::io::Cursor::new(bytes)), bytes.len() as u64),
        Format::Ron => ron::read(&decode_whole(bytes)?),
        Format::Tmx | Format::Tmj => tiled::read(&decode_whole(bytes)?, format, options),
        Format::Csv => csv::read(&decode_text(bytes)),
        Format::Png => png::read(bytes),
    }
}

/// Whether two files differ in more than their maps and comments: in a table's title, or in a Tiled map's
/// tilesets, attributes, other layers or flips. A merge or a diff of the maps alone would miss that.
pub fn differ_besides_maps(files: [&[u8]; 2], format: Format, options: &LoadOptions) -> Result<bool, Error> {
    let [first, second] = files.map(decode_text);
    Ok(match format {
        Format::Tmx | Format::Tmj => {
            tiled::fingerprint(&first, format, options)? != tiled::fingerprint(&second, format, options)?
        }
        Format::Csv => csv::look(&first)?.title != csv::look(&second)?.title,
        Format::Npy | Format::Ron | Format::Png => false,
    })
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
