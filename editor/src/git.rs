//! Asking git, for the versions of a map that a repository holds.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use formats::{Format, LoadOptions, Map};

/// Runs git in `folder` and gives what it prints. If it fails, its message is the error.
pub(crate) fn run(
    folder: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> anyhow::Result<Vec<u8>> {
    let done = Command::new("git").current_dir(folder).args(arguments).output().context("cannot run git")?;
    let message = String::from_utf8_lossy(&done.stderr);
    ensure!(
        done.status.success(),
        "git: {}",
        message.lines().next().unwrap_or("failed").trim_start_matches("fatal: ")
    );
    Ok(done.stdout)
}

/// A file as it is in `revision`: a commit, or a stage of a merge such as `:2`.
pub(crate) fn contents(path: &Path, revision: &str) -> anyhow::Result<Vec<u8>> {
    let path = std::path::absolute(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).context("it is not a file")?;
    let mut object = OsString::from(format!("{revision}:./"));
    object.push(name);
    // Filters turn a Git LFS pointer into its file.
    run(folder, ["cat-file".as_ref(), "--filters".as_ref(), object.as_os_str()])
}

/// The map at `path` as it was last committed.
pub(crate) fn committed_map(path: &Path, options: &LoadOptions) -> anyhow::Result<Map> {
    let read =
        || anyhow::Ok(formats::decode(&contents(path, "HEAD")?, Format::of(path)?, options)?.into_map());
    read().with_context(|| format!("cannot read {} from the last commit", path.display()))
}
