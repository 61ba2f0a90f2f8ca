//! Git LFS. Git holds a small pointer in place of each file, and hands a merge driver the pointers.

use std::path::Path;

use anyhow::{Context, ensure};

use super::process::run_with_input;

const POINTER_START: &str = "version https://git-lfs";

pub(crate) fn is_pointer(blob: &[u8]) -> bool {
    blob.starts_with(POINTER_START.as_bytes())
}

/// The file that a blob stands for: the blob itself unless it is a pointer.
pub(crate) fn contents(blob: Vec<u8>, name: &Path) -> anyhow::Result<Vec<u8>> {
    if !is_pointer(&blob) {
        return Ok(blob);
    }
    let failure = || format!("{}: cannot get this version from Git LFS", name.display());
    let contents = filter("smudge", &blob, name).with_context(failure)?;
    ensure!(!is_pointer(&contents), failure());
    Ok(contents)
}

/// Stores a file in Git LFS, and gives its pointer.
pub(crate) fn pointer(contents: &[u8], name: &Path) -> anyhow::Result<Vec<u8>> {
    filter("clean", contents, name).with_context(|| format!("{}: cannot store it in Git LFS", name.display()))
}

/// `clean` takes the size of the file that it is told of for that of its input, so it is told of none.
fn filter(which: &str, input: &[u8], name: &Path) -> anyhow::Result<Vec<u8>> {
    let folder = name.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    run_with_input(folder, ["lfs", which], input)
}
