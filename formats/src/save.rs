//! Saving a map in any format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Dtype, Error, ErrorKind, Format, Map, csv, npy, png, ron, tiled, write_atomically};

/// How to write a file.
#[derive(Clone, Debug, Default)]
pub struct SaveOptions {
    format: Option<Format>,
    lossy: bool,
    pub(crate) dtype: Dtype,
    /// The comments of a RON file, which are written back above the map.
    pub(crate) comments: Vec<String>,
    /// The file that these options came from.
    pub(crate) origin: Option<(PathBuf, Format)>,
    pub(crate) habits: Habits,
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
        let own_lines =
            |text: &str| text.split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        self.comments = lines.into_iter().flat_map(|text| own_lines(text.as_ref())).collect();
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

/// What a file has besides its map, which saving over that same file keeps.
#[derive(Clone, Debug, Default)]
pub(crate) enum Habits {
    #[default]
    None,
    Csv(csv::Look),
    Tiled(tiled::Source),
}

impl Habits {
    pub(crate) fn unread(&self) -> &[String] {
        match self {
            Habits::Tiled(source) => &source.unread,
            _ => &[],
        }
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
    let is_origin = path.canonicalize().is_ok_and(|path| options.origin == Some((path, format)));
    let habits = if is_origin { &options.habits } else { &Habits::None };
    match habits {
        Habits::Csv(look) => return write_atomically(path, |file| csv::write(map, look, file)),
        Habits::Tiled(source) => {
            if let Some(text) = tiled::updated(map, path, format, source) {
                return write_atomically(path, |file| file.write_all(text.as_bytes()));
            }
            let cause = || "a resized or infinite Tiled map is written anew, without".to_owned();
            let mut losses = source.unread.clone();
            losses
                .extend((!tiled::is_plain(path, format)).then(|| "its own tileset and settings".to_owned()));
            options.refuse(&losses, cause).map_err(|error| error.in_file(path))?;
        }
        Habits::None => {}
    }
    write_atomically(path, |file| write(map, format, options, file))?;
    if matches!(format, Format::Tmx | Format::Tmj) { tiled::write_tileset_beside(path) } else { Ok(()) }
}

/// The bytes of the map's file.
pub fn encode(map: &Map, format: Format, options: &SaveOptions) -> Result<Vec<u8>, Error> {
    options.refuse_losses(map, format)?;
    let mut bytes = Vec::new();
    write(map, format, options, &mut bytes)?;
    Ok(bytes)
}

fn write(map: &Map, format: Format, options: &SaveOptions, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Npy => npy::write(map, options.dtype, out),
        Format::Ron => ron::write(map, &options.comments, out),
        Format::Tmx | Format::Tmj => tiled::write(map, format, out),
        Format::Csv => csv::write(map, &csv::Look::default(), out),
        Format::Png => png::write(map, out),
    }
}
