//! The stamps to choose from, read when they are first wanted and again after a change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use authoring::editing::stamps::{self, Stamp};
use formats::{Error, Map};

pub(super) struct StampLibrary {
    folder: PathBuf,
    stamps: Option<Arc<Vec<Stamp>>>,
}

impl StampLibrary {
    pub(super) fn new(folder: PathBuf) -> StampLibrary {
        StampLibrary { folder, stamps: None }
    }

    /// None until it is read.
    pub(super) fn stamps(&self) -> Option<&Arc<Vec<Stamp>>> {
        self.stamps.as_ref()
    }

    /// Does nothing if it has been read. Gives an error for each file that could not be.
    pub(super) fn read(&mut self) -> Vec<Error> {
        if self.stamps.is_some() {
            return Vec::new();
        }
        let (stamps, errors) = stamps::library(&self.folder);
        self.stamps = Some(Arc::new(stamps));
        errors
    }

    pub(super) fn add(&mut self, name: &str, piece: &Map) -> Result<(), Error> {
        self.stamps = None;
        stamps::save(&self.folder, name, piece)
    }

    pub(super) fn delete(&mut self, file: &Path) -> Result<(), Error> {
        self.stamps = None;
        stamps::delete(file)
    }
}
