//! How a reader gets at the tilesets, templates and levels that a file names.

use std::path::{Path, PathBuf};

/// Why a name gave no file, as words that follow the name.
#[derive(Clone, Debug)]
pub enum FileFault {
    Missing,
    Refused(String),
}

pub trait Files {
    /// The path and the bytes of the file that `name` stands for when it is written in `named_in`.
    fn read(&self, named_in: &Path, name: &str) -> Result<(PathBuf, Vec<u8>), FileFault>;
}

/// For a file that must stand alone.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path, _: &str) -> Result<(PathBuf, Vec<u8>), FileFault> {
        Err(FileFault::Missing)
    }
}

impl std::fmt::Display for FileFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            FileFault::Missing => "does not exist",
            FileFault::Refused(why) => why,
        })
    }
}
