//! Finding the files that a map or a kit names, without ever reading outside the project's folder.

use std::path::{Component, Path, PathBuf};

/// Why a name leads to no file, as words that follow it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    #[error("is outside the project's folder")]
    Outside,
    /// With where it would be.
    #[error("does not exist")]
    Missing(PathBuf),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ProjectFolder {
    /// Real and absolute. None if it does not exist.
    root: Option<PathBuf>,
}

impl ProjectFolder {
    /// That of the project file, and without one the map's own.
    pub(crate) fn of(map: &Path, project_file: Option<&Path>) -> ProjectFolder {
        ProjectFolder { root: real_folder_of(project_file.unwrap_or(map)) }
    }

    /// The whole drive that it is on.
    pub(crate) fn widest(&self) -> ProjectFolder {
        ProjectFolder {
            root: self.root.as_deref().and_then(|root| root.ancestors().last()).map(Path::to_owned),
        }
    }

    /// The path from this folder of a file in it or below.
    pub(crate) fn path_of(&self, file: &Path) -> Option<PathBuf> {
        Some(real_folder_of(file)?.strip_prefix(self.root.as_ref()?).ok()?.join(file.file_name()?))
    }

    /// The file that `name` stands for when it is written in `from`, spelt from where that path is.
    pub(crate) fn file(&self, from: &Path, name: &str) -> Result<PathBuf, PathError> {
        // What was made on Windows is used elsewhere too.
        let name = PathBuf::from(name.replace('\\', "/"));
        let as_given = tidied(&from.parent().unwrap_or(Path::new("")).join(&name));
        let Some((root, folder)) = self.root.as_ref().zip(real_folder_of(from)) else {
            return Err(PathError::Missing(as_given));
        };
        // Judged by its spelling first, so that a map cannot learn which files exist outside.
        let named = tidied(&folder.join(&name));
        let mut real = root.clone();
        for part in named.strip_prefix(root).map_err(|_| PathError::Outside)? {
            let Some(next) = in_any_case(&real, part.as_ref()) else { return Err(PathError::Missing(named)) };
            real = Some(next).filter(|next| next.starts_with(root)).ok_or(PathError::Outside)?;
        }
        let is_the_same_file = as_given.canonicalize().is_ok_and(|other| other == real);
        Ok(if is_the_same_file { as_given } else { real })
    }
}

pub(crate) fn real_folder_of(file: &Path) -> Option<PathBuf> {
    file.parent().unwrap_or(Path::new("")).join(".").canonicalize().ok()
}

/// The real path of what has this name in a folder, or else this name in other letter case.
fn in_any_case(folder: &Path, name: &Path) -> Option<PathBuf> {
    folder.join(name).canonicalize().ok().or_else(|| {
        let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
        folder.join(names.filter(|other| other.eq_ignore_ascii_case(name)).min()?).canonicalize().ok()
    })
}

/// With `.` and `..` worked out as far as they can be.
pub(crate) fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
