//! Finding and reading the recordings that a user names.

use std::path::PathBuf;

use formats::{Map, Pos};
use sim::recording::{Recording, Stage};

/// A recording and its name.
pub(crate) struct Reel {
    pub(in crate::window) name: String,
    pub(in crate::window) recording: Recording,
}

impl Reel {
    /// A folder stands for the recordings in it.
    pub(crate) fn load_all(paths: &[PathBuf]) -> anyhow::Result<Vec<Reel>> {
        let mut files = Vec::new();
        for path in paths {
            let inside = std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
            let mut found: Vec<_> = inside
                .filter(|file| file.extension().is_some_and(|it| it == sim::recording::EXTENSION))
                .collect();
            found.sort_by(|a, b| b.cmp(a));
            files.extend(if found.is_empty() { vec![path.clone()] } else { found });
        }
        let name = |file: &PathBuf| file.file_stem().unwrap_or_default().display().to_string();
        files
            .iter()
            .map(|file| Ok(Reel { name: name(file), recording: crate::recordings::load(file)? }))
            .collect()
    }

    /// How far its places must move to lie on `map`, if that is a version of the map that it was played on.
    pub(super) fn shift_onto(&self, map: &Map) -> Option<Pos> {
        self.home().shift_onto(map)
    }

    /// The stage on the map that the session began with.
    pub(in crate::window) fn home(&self) -> &Stage {
        &self.recording.stages[0]
    }
}
