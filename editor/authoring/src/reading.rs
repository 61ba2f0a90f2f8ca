//! Telling which files are maps.

use std::path::Path;

const MAX_FILE_BYTES: u64 = 512 << 20;

/// Whether a `.json` file is a map of ours.
pub fn is_json_map(path: &Path) -> bool {
    formats::read_file(path, MAX_FILE_BYTES).is_ok_and(|bytes| formats::is_own_json(&bytes))
}
