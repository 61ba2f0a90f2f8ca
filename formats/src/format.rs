//! The file formats and what each can hold.

use std::path::Path;

use crate::{Error, ErrorKind, Map};

/// A map file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A NumPy array indexed `[x][y]`: tiles only.
    Npy,
    /// Text that looks like the map: tiles and all details.
    Ron,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Format::Npy, Format::Ron];

    /// The format's extension, in lower case and without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Format::Npy => "npy",
            Format::Ron => "ron",
        }
    }

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Format, Error> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default();
        Format::ALL
            .iter()
            .copied()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
            .ok_or_else(|| {
                let known: Vec<_> =
                    Format::ALL.iter().map(|format| format!(".{}", format.extension())).collect();
                let message = format!("a map's name must end in one of {}", known.join(" "));
                Error::new(ErrorKind::Unsupported, message).in_file(path)
            })
    }

    /// What saving `map` in this format would drop, in words. Empty if it holds everything.
    pub fn losses(self, map: &Map) -> Vec<String> {
        if self == Format::Ron { Vec::new() } else { map.details().contents() }
    }
}
