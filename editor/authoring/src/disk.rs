//! Recognising a file, and noticing that it has changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) fn time_and_size(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// One spelling for each file, so that it is recognised when opened again.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
