//! Which file is a map's kit.

use std::path::{Path, PathBuf};

use crate::project_folder::{PathError, ProjectFolder};

/// All that decides it, besides the map's own `kit`. [`Project`](crate::project::Project) makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct KitFinder {
    pub(crate) map: PathBuf,
    pub(crate) folder: ProjectFolder,
    /// The project's file, and the `kit` in it.
    pub(crate) usual_kit: Option<(PathBuf, String)>,
}

/// A kit's path as it is written, and where it leads.
pub(super) struct NamedKit<'a> {
    pub(super) named_in: &'a Path,
    pub(super) name: &'a str,
    pub(super) file: Result<PathBuf, PathError>,
}

impl KitFinder {
    /// Whether a map with this `kit` has any but the built-in one.
    pub fn has_kit(&self, own: Option<&str>) -> bool {
        own.is_some() || self.usual_kit.is_some()
    }

    /// The file of that kit, if it exists within the project's folder.
    pub(crate) fn file(&self, own: Option<&str>) -> Option<PathBuf> {
        self.find(own)?.file.ok()
    }

    pub(super) fn find<'a>(&'a self, own: Option<&'a str>) -> Option<NamedKit<'a>> {
        let usual = self.usual_kit.as_ref().map(|(file, name)| (file, name.as_str()));
        let (named_in, name) = own.map(|name| (&self.map, name)).or(usual)?;
        Some(NamedKit { named_in, name, file: self.folder.file(named_in, name) })
    }
}
