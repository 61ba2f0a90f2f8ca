//! Saving a map in any format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::atomic::write_atomically;
use crate::dtype::Dtype;
use crate::error::{Error, ErrorKind};
use crate::export::ExportContext;
use crate::format::Format;
use crate::map::Map;
use crate::marked::WholeFile;
use crate::splice::TextFile;
use crate::text::{MAX_FILE_BYTES, read_bytes, read_text};
use crate::tiled::{self, Syntax};
use crate::{csv, npy, png, ron, whole};

/// How to write a file.
#[derive(Clone, Debug, Default)]
pub struct SaveOptions {
    format: Option<Format>,
    lossy: bool,
    dtype: Dtype,
    /// The comments of a RON file, which are written back above the map.
    pub(crate) comments: Vec<String>,
    pub(crate) source: Source,
    context: Arc<ExportContext>,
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

    #[doc(hidden)]
    #[must_use]
    pub fn context(mut self, context: ExportContext) -> SaveOptions {
        self.context = Arc::new(context);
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
    let written = if is_source && has_more_than_tiles {
        // The largest array alone is as long as a text file may be.
        read_bytes(path, 2 * MAX_FILE_BYTES).and_then(|old| rewrite(&old, map, format, options))
    } else if format == Format::Npy {
        // It is eight times the size of the map, so it is streamed.
        return write_atomically(path, |file| npy::write(map, options.dtype, file));
    } else {
        refuse_other_editors_project(path, format).and_then(|()| fresh(map, format, options))
    };
    let Written { bytes, tileset_cell } = written.map_err(|error| error.in_file(path))?;
    write_atomically(path, |file| file.write_all(&bytes))?;
    tileset_cell.map_or(Ok(()), |cell| tiled::write_sized_tileset_beside(path, cell))
}

/// A whole world may be in it, with art and rules that no map holds.
fn refuse_other_editors_project(path: &Path, format: Format) -> Result<(), Error> {
    let old = matches!(format, Format::Ldtk | Format::Json).then(|| read_text(path, MAX_FILE_BYTES).ok());
    match old.flatten().map(|text| whole::read(&text, whole::dialect(format, &text))) {
        Some(Err(error)) if error.kind() == ErrorKind::NeedsMapping => {
            let message = "this LDtk project was not written by Doppelforge, and is never written over";
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        _ => Ok(()),
    }
}

/// The bytes of the map's file.
pub fn encode(map: &Map, format: Format, options: &SaveOptions) -> Result<Vec<u8>, Error> {
    options.refuse_losses(map, format)?;
    Ok(fresh(map, format, options)?.bytes)
}

/// The bytes that saving the map over the file `old` would leave there. `options` are the
/// [`save_options`](crate::Loaded::save_options) of that file.
pub fn encode_over(old: &[u8], map: &Map, format: Format, options: &SaveOptions) -> Result<Vec<u8>, Error> {
    options.refuse_losses(map, format)?;
    Ok(rewrite(old, map, format, options)?.bytes)
}

struct Written {
    bytes: Vec<u8>,
    /// If it is a new Tiled map, the size of the tiles of our tileset that it refers to.
    tileset_cell: Option<u32>,
}

fn fresh(map: &Map, format: Format, options: &SaveOptions) -> Result<Written, Error> {
    let mut bytes = Vec::new();
    match format {
        Format::Tmx if !whole::is_called_for(map, format) => Syntax::Xml.write(map, &mut bytes)?,
        Format::Tmj if !whole::is_called_for(map, format) => Syntax::Json.write(map, &mut bytes)?,
        Format::Tmx | Format::Tmj | Format::Ldtk | Format::Json => {
            return fresh_and_whole(map, format, options);
        }
        Format::Npy => npy::write(map, options.dtype, &mut bytes)?,
        Format::Ron => ron::write(map, &options.comments, &mut bytes)?,
        Format::Csv => csv::write(map, &mut bytes)?,
        Format::Png => png::write(map, &mut bytes)?,
    }
    Ok(Written { bytes, tileset_cell: tiled_syntax(format).map(|_| tiled::TILE_PIXELS) })
}

/// It is read back first, so that a save never leaves a file that cannot be opened.
fn fresh_and_whole(map: &Map, format: Format, options: &SaveOptions) -> Result<Written, Error> {
    let text = whole::write(map, format, &options.context);
    if !options.lossy {
        let obstacle = Vec::from_iter(whole::obstacle_to_reading(&text, format, map));
        options.refuse(&obstacle, || {
            format!("Doppelforge could not read this .{} file back:", format.extension())
        })?;
    }
    let tileset_cell = tiled_syntax(format).map(|_| options.context.kit.cell);
    Ok(Written { bytes: text.into_bytes(), tileset_cell })
}

/// What saving over a text file comes to.
enum Change {
    Spliced(String),
    Anew(Written),
}

fn rewrite(old: &[u8], map: &Map, format: Format, options: &SaveOptions) -> Result<Written, Error> {
    if matches!(format, Format::Npy | Format::Png) {
        let mut written = fresh(map, format, options)?;
        written.bytes.extend_from_slice(npy::after_first_array(old));
        return Ok(written);
    }
    let file = TextFile::decode(old);
    let (text, format) = (file.text(), whole::dialect(format, file.text()));
    let or_anew = |spliced: Option<String>| match spliced {
        Some(text) => Ok(Change::Spliced(text)),
        None => fresh(map, format, options).map(Change::Anew),
    };
    let change = match (format, tiled_syntax(format)) {
        (Format::Ron, _) => or_anew(ron::updated(text, map, &options.comments))?,
        (Format::Csv, _) => or_anew(csv::updated(text, map))?,
        (_, syntax) => match (whole::read(text, format), syntax) {
            (Ok(Some(before)), _) => changed_export(text, format, before, map, options)?,
            (Err(error), _) if error.kind() == ErrorKind::NeedsMapping => return Err(error),
            (Ok(None), Some(syntax)) => or_anew(updated_tiled_map(text, syntax, map, options)?)?,
            _ => {
                options.refuse(&options.source.unread, || {
                    "the file is no longer the map that was opened, so it is written anew, without".to_owned()
                })?;
                or_anew(None)?
            }
        },
    };
    Ok(match change {
        Change::Spliced(text) => Written { bytes: file.encode(text), tileset_cell: None },
        Change::Anew(new) => Written { bytes: file.encode_anew(&String::from_utf8_lossy(&new.bytes)), ..new },
    })
}

/// Only cells are spliced, and only where that leaves the rooms true or is the one way to keep what was not read.
fn changed_export(
    old: &str,
    format: Format,
    before: WholeFile,
    map: &Map,
    options: &SaveOptions,
) -> Result<Change, Error> {
    let ExportContext { title, kit, survey } = &*options.context;
    let kit = kit.or(before.kit.clone());
    let is_true_enough = survey.rooms.is_empty() || before.shows(survey);
    let has_same_art = kit.tilesets == before.kit.tilesets;
    if !before.unread.is_empty() || is_true_enough && has_same_art {
        let spliced = match tiled_syntax(format) {
            _ if before.map == *map => Some(old.to_owned()),
            Some(syntax) => tiled::updated(old, syntax, before.tile_layer, map).ok(),
            None => None,
        };
        if let Some(text) = spliced.filter(|text| whole::obstacle_to_reading(text, format, map).is_none()) {
            return Ok(Change::Spliced(text));
        }
    }
    options
        .refuse(&before.unread, || "the change needs the file to be written anew, without its".to_owned())?;
    let context =
        ExportContext { title: before.title.unwrap_or_else(|| title.clone()), kit, survey: survey.clone() };
    fresh(map, format, &options.clone().context(context)).map(Change::Anew)
}

/// None if the file must be written anew, and may be.
fn updated_tiled_map(
    old: &str,
    syntax: Syntax,
    map: &Map,
    options: &SaveOptions,
) -> Result<Option<String>, Error> {
    let details = map.contents();
    if !details.is_empty() && tiled::is_plain(old, syntax) {
        return Ok(None);
    }
    options.refuse(&details, || {
        "a Tiled file that has its own tileset, layers or settings cannot hold".to_owned()
    })?;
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
        Format::Npy | Format::Ron | Format::Csv | Format::Png | Format::Ldtk | Format::Json => None,
    }
}
