//! Naming a file after what a user typed.

use std::path::{Path, PathBuf};

/// A file in the folder that does not exist yet, with a name that is safe on every system.
pub(crate) fn unused_file(folder: &Path, name: &str, ending: &str) -> PathBuf {
    let stem: String = name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let mut files = (1..).map(|number| folder.join(format!("{}-{number}{ending}", stem.to_lowercase())));
    files.find(|file| !file.exists()).unwrap_or_default()
}
