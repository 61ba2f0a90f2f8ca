//! The file formats and what each can hold.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::map::Map;
use crate::text::{decode_text, open_regular};

/// A map file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A NumPy array indexed `[x][y]`: tiles only.
    Npy,
    /// Text that looks like the map: tiles and all details.
    Ron,
    /// A Tiled map in XML: tiles and all details.
    Tmx,
    /// A Tiled map in JSON: tiles and all details.
    Tmj,
    /// A table of tile ids with one row for each y.
    Csv,
    /// A picture with one pixel for each tile, in its [`Tile::color`](crate::Tile::color).
    Png,
    /// An LDtk project of one level: tiles and all details.
    Ldtk,
    /// JSON for any engine: tiles and all details. A `.json` file that Tiled wrote is read as Tiled's.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format::Npy,
        Format::Ron,
        Format::Tmx,
        Format::Tmj,
        Format::Csv,
        Format::Png,
        Format::Ldtk,
        Format::Json,
    ];

    /// The format's extension, in lower case and without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Format::Npy => "npy",
            Format::Ron => "ron",
            Format::Tmx => "tmx",
            Format::Tmj => "tmj",
            Format::Csv => "csv",
            Format::Png => "png",
            Format::Ldtk => "ldtk",
            Format::Json => "json",
        }
    }

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Format, Error> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default();
        extension.to_string_lossy().parse().map_err(|_| {
            let message = format!("a map's name must end in one of .{}", extensions().join(" ."));
            Error::new(ErrorKind::Unsupported, message).in_file(path)
        })
    }

    /// The format that a file's first bytes suggest, for a file whose name tells nothing.
    pub fn of_contents(path: impl AsRef<Path>) -> Result<Format, Error> {
        let (path, mut start) = (path.as_ref(), Vec::new());
        let mut read = || Ok(open_regular(path)?.0.take(256).read_to_end(&mut start)?);
        read().map_err(|error: Error| error.in_file(path))?;
        let has = |word: &[u8]| start.windows(word.len()).any(|part| part == word);
        Ok(match (start.as_slice(), decode_text(&start).trim_start().as_bytes()) {
            ([0x93, b'N', ..], _) => Format::Npy,
            ([0x89, b'P', ..], _) => Format::Png,
            (_, [b'<', ..]) => Format::Tmx,
            (_, [b'{', ..]) if has(b"LDtk") => Format::Ldtk,
            (_, [b'{', ..]) if has(b"doppelforge-map") => Format::Json,
            (_, [b'{', ..]) => Format::Tmj,
            (_, [b'(' | b'/', ..] | [b'#', b'!', ..] | [b'M', b'a', b'p', b'(', ..]) => Format::Ron,
            _ => Format::Csv,
        })
    }

    /// What saving `map` in this format would drop, in words. Empty if it holds everything.
    pub fn losses(self, map: &Map) -> Vec<String> {
        if self.holds_details() { Vec::new() } else { map.contents() }
    }

    /// Whether it holds all of a map, and not only its tiles.
    pub const fn holds_details(self) -> bool {
        !matches!(self, Format::Npy | Format::Csv | Format::Png)
    }
}

/// From an extension in any letter case, with or without its dot.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Format, Error> {
        let extension = text.strip_prefix('.').unwrap_or(text);
        let format = Format::ALL.iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        format.copied().ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, format!("the formats are {}", extensions().join(", ")))
        })
    }
}

fn extensions() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.extension()).collect()
}
