//! Where the editor finds and keeps what is its own.

use std::path::PathBuf;

pub struct Places {
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds stamps, prefabs, recordings and copies of unsaved work.
    pub data: PathBuf,
    /// The program that opens a game window.
    pub program: PathBuf,
    /// Sprite sheets that replace the built-in ones.
    pub assets: Option<PathBuf>,
}

impl Places {
    pub(super) fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    /// For the prefabs of maps that have no file yet.
    pub(super) fn prefabs(&self) -> PathBuf {
        self.data.join("prefabs")
    }

    pub(super) fn recordings(&self) -> PathBuf {
        self.data.join("recordings")
    }

    pub(super) fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }

    pub(super) fn stamps(&self) -> PathBuf {
        self.data.join("stamps")
    }
}
