//! Why a map could not be read, written or changed.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::geometry::Pos;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system refused.
    Io,
    /// The extension, or a feature or version of the file, is not one that this release reads.
    Unsupported,
    /// The contents are not a map in their format.
    Damaged,
    /// A stated limit is passed.
    TooLarge,
    /// A value is no tile; [`Error::tiles`] says where.
    NotATile,
    /// A Tiled map has several tile layers or none, and [`LoadOptions::layer`](crate::LoadOptions::layer)
    /// does not single one out.
    WhichLayer,
    /// The format cannot hold all of the map, and the save was not marked lossy.
    Lossy,
    /// A patch was made for another map.
    Mismatch,
    /// The file is of another editor, and nothing says what its layers and entities mean.
    NeedsMapping,
    /// The file holds several maps, and none was chosen.
    WhichLevel,
}

/// A failure with a message for the user. It displays as `path: message`.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    tiles: Vec<Pos>,
    line_and_column: Option<(usize, usize)>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), path: None, tiles: Vec::new(), line_and_column: None }
    }

    pub(crate) fn damaged(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Damaged, message)
    }

    pub(crate) fn not_a_tile(value: impl fmt::Display, pos: Pos, expected: &str) -> Error {
        let message = format!("{value} at {pos} is not a tile; {expected}");
        Error { tiles: vec![pos], ..Error::new(ErrorKind::NotATile, message) }
    }

    pub(crate) fn of_ron(error: &ron::error::SpannedError) -> Error {
        Error::damaged(error.code.to_string()).at(Some((error.span.start.line, error.span.start.col)))
    }

    /// `what` is such as "a Tiled map".
    pub(crate) fn of_json(error: &serde_json::Error, what: &str) -> Error {
        let (line, column) = (error.line(), error.column());
        let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
        Error::damaged(format!("this is not {what}: {cause}")).at(Some((line.max(1), column.max(1))))
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_message(self, kind: ErrorKind, message: String) -> Error {
        Error { kind, message, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_file(self, path: &Path) -> Error {
        Error { path: Some(path.to_owned()), ..self }
    }

    pub(crate) fn at(self, line_and_column: Option<(usize, usize)>) -> Error {
        Error { line_and_column, ..self }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause in words, without the file's name.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file concerned.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The places of the values at fault, as the file counts them.
    pub fn tiles(&self) -> &[Pos] {
        &self.tiles
    }

    /// Where in a text file the fault is, counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line_and_column) {
            (Some(path), Some((line, column))) => write!(f, "{}:{line}:{column}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::new(ErrorKind::Io, error.to_string())
    }
}
