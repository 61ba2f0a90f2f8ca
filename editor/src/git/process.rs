//! Running git.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

/// Runs git in `folder` and gives what it prints. If it fails, its message is the error.
pub(crate) fn run(
    folder: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> anyhow::Result<Vec<u8>> {
    run_with_input(folder, arguments, &[])
}

pub(crate) fn run_with_input(
    folder: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    input: &[u8],
) -> anyhow::Result<Vec<u8>> {
    let mut command = Command::new("git");
    // Whoever has it set to save downloads still needs the maps that are to be compared or merged.
    command.current_dir(folder).args(arguments).env_remove("GIT_LFS_SKIP_SMUDGE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut git = command.spawn().context("cannot run git")?;
    let mut stdin = git.stdin.take().expect("it is piped");
    // Git may answer before it has read everything. If it stops reading, its status says why.
    let done = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).ok());
        git.wait_with_output()
    })?;
    let message = String::from_utf8_lossy(&done.stderr);
    ensure!(
        done.status.success(),
        "git: {}",
        message.lines().next().unwrap_or("failed").trim_start_matches("fatal: ")
    );
    Ok(done.stdout)
}
