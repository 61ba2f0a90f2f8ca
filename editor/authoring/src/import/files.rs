//! Reading what a Tiled or LDtk file names, within its project's folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use formats::scene::{FileFault, Files};

use crate::project_folder::{PathError, ProjectFolder, real_folder_of};

const MAX_FILE_BYTES: u64 = 512 << 20;

/// It remembers what was asked for, so that those files can be watched.
#[derive(Debug)]
pub(crate) struct ProjectFiles {
    folder: ProjectFolder,
    asked: Mutex<BTreeSet<PathBuf>>,
}

impl ProjectFiles {
    pub(crate) fn new(folder: ProjectFolder) -> ProjectFiles {
        ProjectFiles { folder, asked: Mutex::default() }
    }

    /// Those that were read, and those that are missing.
    pub(crate) fn asked(&self) -> BTreeSet<PathBuf> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The name from a map of the nearest Tiled project that lies beside or above it.
    pub(super) fn tiled_project_of(&self, map: &Path) -> Option<String> {
        let depth = self.folder.path_of(map)?.components().count();
        let folder = real_folder_of(map)?;
        folder.ancestors().take(depth).enumerate().find_map(|(steps_up, folder)| {
            let name = tiled_project_in(folder)?;
            Some(format!("{}{name}", "../".repeat(steps_up)))
        })
    }

    pub(super) fn is_outside(&self, named_in: &Path, name: &str) -> bool {
        self.folder.file(named_in, name) == Err(PathError::Outside)
    }

    pub(super) fn read_at_most(
        &self,
        named_in: &Path,
        name: &str,
        max_bytes: u64,
    ) -> Result<(PathBuf, Vec<u8>), FileFault> {
        let found = self.folder.file(named_in, name);
        if let Ok(path) | Err(PathError::Missing(path)) = &found {
            self.asked.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        }
        let path = found.map_err(|why| match why {
            PathError::Missing(_) => FileFault::Missing,
            PathError::Outside => FileFault::Refused(format!(
                "{why}; put doppelforge.ron in a folder that holds both, or pass `--allow-outside`"
            )),
        })?;
        let bytes = formats::read_file(&path, max_bytes)
            .map_err(|error| FileFault::Refused(format!("cannot be read: {}", error.message())))?;
        Ok((path, bytes))
    }
}

/// The first by name, if a folder has several.
pub(crate) fn tiled_project_in(folder: &Path) -> Option<String> {
    let names = folder.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.ends_with(".tiled-project")).min()
}

impl Files for ProjectFiles {
    fn read(&self, named_in: &Path, name: &str) -> Result<(PathBuf, Vec<u8>), FileFault> {
        self.read_at_most(named_in, name, MAX_FILE_BYTES)
    }
}
