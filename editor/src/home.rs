//! Where the system has a user's settings, data and caches for this program.

use directories::ProjectDirs;

pub(crate) fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "doppelforge")
}
