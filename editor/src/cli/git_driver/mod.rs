//! `editor git-driver`: what git runs after `git-setup`. Whatever is not a map, in a file or as a whole,
//! gets git's own treatment.

mod diff;
mod merge;

use std::path::PathBuf;
use std::process::ExitCode;

use super::output::{self, printable};

#[derive(clap::Subcommand)]
pub(super) enum Driver {
    /// Takes the arguments of GIT_EXTERNAL_DIFF
    Diff { arguments: Vec<PathBuf> },
    /// Prints a map as rows of text, for `git log -p` and `git show`
    Text { file: PathBuf },
    /// Merges into OURS
    Merge(merge::Args),
}

pub(super) fn run(driver: Driver) -> anyhow::Result<ExitCode> {
    match driver {
        Driver::Diff { arguments } => match arguments.as_slice() {
            [name, old, _, _, new, _, _, renamed @ ..] => {
                diff::describe([name, renamed.first().unwrap_or(name)], [old, new])?
            }
            [name] => output::print(format_args!("{} is not merged yet", printable(name.display())))?,
            _ => anyhow::bail!("expected the arguments that git gives to a diff driver"),
        },
        Driver::Text { file } => diff::print_as_text(&file)?,
        Driver::Merge(args) => return merge::run(&args),
    }
    Ok(ExitCode::SUCCESS)
}
