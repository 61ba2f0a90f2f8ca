//! Saving a map in any format.

use std::io::{self, Write};
use std::path::Path;

use crate::{Dtype, Error, ErrorKind, Format, Map, npy, ron, write_atomically};

/// How to write a file.
#[derive(Clone, Debug, Default)]
pub struct SaveOptions {
    format: Option<Format>,
    lossy: bool,
    pub(crate) dtype: Dtype,
    /// The comments of a RON file, which are written back above the map.
    pub(crate) comments: Vec<String>,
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

    fn refuse_losses(&self, map: &Map, format: Format) -> Result<(), Error> {
        let losses = format.losses(map);
        if self.lossy || losses.is_empty() {
            return Ok(());
        }
        let message = format!("a .{} file cannot hold {}", format.extension(), losses.join(", "));
        Err(Error::new(ErrorKind::Lossy, message))
    }
}

/// Saves atomically, in the format that the extension names. Fails rather than drop anything.
pub fn save(map: &Map, path: impl AsRef<Path>) -> Result<(), Error> {
    save_with(map, path, &SaveOptions::default())
}

/// Saves atomically: after a failure the old file is intact.
pub fn save_with(map: &Map, path: impl AsRef<Path>, options: &SaveOptions) -> Result<(), Error> {
    let path = path.as_ref();
    let format = options.format.map_or_else(|| Format::of(path), Ok)?;
    options.refuse_losses(map, format).map_err(|error| error.in_file(path))?;
    write_atomically(path, |file| write(map, format, options, file))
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
    }
}
