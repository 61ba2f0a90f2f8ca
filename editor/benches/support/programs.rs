//! The programs that a benchmark runs as whole processes.

use std::path::PathBuf;

/// This build, and before it the one that `BASELINE` names, each with a word for it.
pub(crate) fn programs() -> Vec<(&'static str, PathBuf)> {
    let baseline = std::env::var_os("BASELINE").map(|path| ("baseline", path.into()));
    baseline.into_iter().chain([("this build", env!("CARGO_BIN_EXE_editor").into())]).collect()
}
