//! Asking git, for the versions of a map that a repository holds.

pub(crate) mod conflict;
pub(crate) mod disputed_base;
pub(crate) mod lfs;
mod process;
mod revisions;

use std::path::Path;

pub(crate) use process::{run, run_with_input};
pub(crate) use revisions::committed_map;

/// The value of a setting, wherever it is set.
pub(crate) fn setting(folder: &Path, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&run(folder, ["config", "--get", name]).ok()?).trim_end().to_owned())
}
