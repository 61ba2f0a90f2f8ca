//! Saving a map in any format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::atomic::write_atomically;
use crate::dtype::Dtype;
use crate::error::{Error, ErrorKind};
use crate::format::Format;
use crate::map::Map;
use crate::splice::TextFile;
use crate::text::{MAX_FILE_BYTES, read_bytes};
use crate::tiled::{self, Syntax};
use crate::{csv, npy, png, ron};

/// How to write a file.
#[derive(Clone, Debug, Default)]
pub struct SaveOptions {
    format: Option<Format>,
    lossy: bool,
    dtype: Dtype,
    /// The comments of a RON file, which are written back above the map.
    pub(crate) comments: Vec<String>,
    pub(crate) source: Source,
}

/// Where a map was read from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub(crate) file: Option<(PathBuf, Format)>,
    /// Which of a Tiled file's tile layers it was.
    pub(crate) layer: usize,
    /// What else the file holds, in words.
    pub(crate) unread: Vec<String>,
}

impl SaveOptions {
    /// Writes this format, whatever the file's name.
    #[must_use]
    pub fn format(mut self, format: Format) -> SaveOptions {
        self.format = Some(format);
        self
    }

    /// Allows dropping the [`Format::losses`].
    #[must_use]
    pub fn lossy(mut self, lossy: bool) -> SaveOptions {
        self.lossy = lossy;
        self
    }

    /// The integer type of a `.npy` file.
    #[must_use]
    pub fn dtype(mut self, dtype: Dtype) -> SaveOptions {
        self.dtype = dtype;
        self
    }

    /// The lines to write as comments at the top of a RON file.
    #[must_use]
    pub fn comments(mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> SaveOptions {
        self.comments.clear();
        for text in lines {
            self.comments.extend(ron::comment_lines(text.as_ref()));
        }
        self
    }

    fn refuse(&self, losses: &[String], cause: impl FnOnce() -> String) -> Result<(), Error> {
        if self.lossy || losses.is_empty() {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Lossy, format!("{} {}", cause(), losses.join(", "))))
    }

    fn refuse_losses(&self, map: &Map, format: Format) -> Result<(), Error> {
        self.refuse(&format.losses(map), || format!("a .{} file cannot hold", format.extension()))
    }
}

/// Saves atomically, in the format that the extension names. Fails rather than drop anything.
pub fn save(map: &Map, path: impl AsRef<Path>) -> Result<(), Error> {
    save_with(map, path, &SaveOptions::default())
}

/// Saves atomically: after a failure the old file is intact. A new Tiled map gets its
/// [tileset](crate::TILESET_FILE_NAME) beside it.
pub fn save_with(map: &Map, path: impl AsRef<Path>, options: &SaveOptions) -> Result<(), Error> {
    let path = path.as_ref();
    let format = options.format.map_or_else(|| Format::of(path), Ok)?;
    options.refuse_losses(map, format).map_err(|error| error.in_file(path))?;
    let is_source = path.canonicalize().is_ok_and(|path| options.source.file == Some((path, format)));
    // A large array is not read again for nothing.
    let has_more_than_tiles =
        !matches!(format, Format::Npy | Format::Png) || !options.source.unread.is_empty();
    let is_new_tiled_map = if is_source && has_more_than_tiles {
        // The largest array alone is as long as a text file may be.
        let rewritten = read_bytes(path, 2 * MAX_FILE_BYTES)
            .and_then(|old| rewrite(&old, map, format, options))
            .map_err(|error| error.in_file(path))?;
        write_atomically(path, |file| file.write_all(&rewritten.bytes))?;
        rewritten.is_new_tiled_map
    } else {
        write_atomically(path, |file| write(map, format, options, file))?;
        tiled_syntax(format).is_some()
    };
    if is_new_tiled_map { tiled::write_tileset_beside(path) } else { Ok(()) }
}

/// The bytes of the map's file.
pub fn encode(map: &Map, format: Format, options: &SaveOptions) -> Result<Vec<u8>, Error> {
    options.refuse_losses(map, format)?;
    let mut bytes = Vec::new();
    write(map, format, options, &mut bytes)?;
    Ok(bytes)
}

/// The bytes that saving the map over the file `old` would leave there. `options` are the
/// [`save_options`](crate::Loaded::save_options) of that file.
pub fn encode_over(old: &[u8], map: &Map, format: Format, options: &SaveOptions) -> Result<Vec<u8>, Error> {
    options.refuse_losses(map, format)?;
    Ok(rewrite(old, map, format, options)?.bytes)
}

struct Rewritten {
    bytes: Vec<u8>,
    /// Whether it now refers to our own tileset.
    is_new_tiled_map: bool,
}

fn rewrite(old: &[u8], map: &Map, format: Format, options: &SaveOptions) -> Result<Rewritten, Error> {
    let fresh = || -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        write(map, format, options, &mut bytes)?;
        Ok(bytes)
    };
    if matches!(format, Format::Npy | Format::Png) {
        let mut bytes = fresh()?;
        bytes.extend_from_slice(npy::after_first_array(old));
        return Ok(Rewritten { bytes, is_new_tiled_map: false });
    }
    let file = TextFile::decode(old);
    let updated = match tiled_syntax(format) {
        Some(syntax) => updated_tiled_map(file.text(), syntax, map, options)?,
        None if format == Format::Ron => ron::updated(file.text(), map, &options.comments),
        None => csv::updated(file.text(), map),
    };
    let is_new_tiled_map = updated.is_none() && tiled_syntax(format).is_some();
    let bytes = match updated {
        Some(text) => file.encode(text),
        None => file.encode_anew(&String::from_utf8_lossy(&fresh()?)),
    };
    Ok(Rewritten { bytes, is_new_tiled_map })
}

/// None if the file must be written anew, and may be.
fn updated_tiled_map(
    old: &str,
    syntax: Syntax,
    map: &Map,
    options: &SaveOptions,
) -> Result<Option<String>, Error> {
    tiled::updated(old, syntax, options.source.layer, map).map(Some).or_else(|obstacle| {
        let mut losses = options.source.unread.clone();
        if !tiled::is_plain(old, syntax) {
            losses.push("its own tileset and settings".to_owned());
        }
        options.refuse(&losses, || format!("{obstacle}, so the Tiled file is written anew, without"))?;
        Ok(None)
    })
}

fn tiled_syntax(format: Format) -> Option<Syntax> {
    match format {
        Format::Tmx => Some(Syntax::Xml),
        Format::Tmj => Some(Syntax::Json),
        Format::Npy | Format::Ron | Format::Csv | Format::Png => None,
    }
}

fn write(map: &Map, format: Format, options: &SaveOptions, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Npy => npy::write(map, options.dtype, out),
        Format::Ron => ron::write(map, &options.comments, out),
        Format::Tmx => Syntax::Xml.write(map, out),
        Format::Tmj => Syntax::Json.write(map, out),
        Format::Csv => csv::write(map, out),
        Format::Png => png::write(map, out),
    }
}
