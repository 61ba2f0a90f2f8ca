//! `editor completions` and `editor manual`: the files that shells and `man` read.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap_complete::Shell;

use super::output::{print_with, program};

#[derive(clap::Args)]
pub(super) struct CompletionArgs {
    /// The shell to print a script for
    #[arg(value_enum)]
    shell: Shell,
}

#[derive(clap::Args)]
pub(super) struct ManualArgs {
    /// The folder to write the pages into
    folder: PathBuf,
}

pub(super) fn completions(args: CompletionArgs, mut command: clap::Command) -> anyhow::Result<ExitCode> {
    // The generator panics if writing fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, program(), &mut script);
    print_with(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn manual(args: ManualArgs, command: clap::Command) -> anyhow::Result<ExitCode> {
    let write = || {
        std::fs::create_dir_all(&args.folder)?;
        clap_mangen::generate_to(command, &args.folder)
    };
    write().with_context(|| format!("cannot write into {}", args.folder.display()))?;
    Ok(ExitCode::SUCCESS)
}
