//! `editor git-driver`: what git runs after `git-setup`. Whatever is not a map, in a file or as a whole,
//! gets git's own treatment.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Context;
use authoring::project::Project;
use formats::{Format, Loaded, Map, SaveOptions};

use super::input::Reading;
use super::map_version::Version;
use super::output::{self, BOLD, printable};
use super::{diff, merge};

/// How git names the missing side of a file that was added or deleted, on Windows too.
const NO_FILE: &str = "/dev/null";

#[derive(clap::Subcommand)]
pub(super) enum Driver {
    /// Takes the arguments of GIT_EXTERNAL_DIFF
    Diff { arguments: Vec<PathBuf> },
    /// Prints a map as rows of text, for `git log -p` and `git show`
    Text { file: PathBuf },
    /// Merges into OURS
    Merge { base: PathBuf, ours: PathBuf, theirs: PathBuf, name: PathBuf },
}

pub(super) fn run(driver: Driver) -> anyhow::Result<ExitCode> {
    match driver {
        Driver::Diff { arguments } => match arguments.as_slice() {
            [name, old, _, _, new, _, _, renamed @ ..] => {
                describe([name, renamed.first().unwrap_or(name)], [old, new])?
            }
            [name] => output::print(format_args!("{} is not merged yet", printable(name.display())))?,
            _ => anyhow::bail!("expected the arguments that git gives to a diff driver"),
        },
        Driver::Text { file } => print_as_text(&file)?,
        Driver::Merge { base, ours, theirs, name } => return merge_files([&base, &ours, &theirs], &name),
    }
    Ok(ExitCode::SUCCESS)
}

/// None if `file` holds no map.
fn version(file: &Path, name: &Path) -> Option<Version> {
    Version::load(file, Format::of(name).ok()?, Project::load_options(name)).ok()
}

fn describe(names: [&Path; 2], files: [&Path; 2]) -> anyhow::Result<()> {
    let [old_name, name] = names.map(|name| printable(name.display()));
    output::print(format_args!("{BOLD}diff a/{old_name} b/{name}{BOLD:#}"))?;
    let [old, new] = [0, 1].map(|side| version(files[side], names[side]));
    let is_missing = files.map(|file| file == Path::new(NO_FILE));
    let blank = |like: &Loaded| Map::new(like.map().width(), like.map().height());
    let (before, after, shows_all) = match (old, new, is_missing) {
        (Some(old), Some(new), _) => {
            let is_redressed = new.is_dressed_unlike(&old) || old.loaded.comments() != new.loaded.comments();
            let (before, after) = (old.loaded.into_map(), new.loaded.into_map());
            let shows_all = before != after && !is_redressed;
            (before, after, shows_all)
        }
        (None, Some(new), [true, _]) => {
            let shows_all = new.is_plain();
            (blank(&new.loaded)?, new.loaded.into_map(), shows_all)
        }
        (Some(_), None, [_, true]) => return output::print("the map was deleted"),
        _ => return plain_diff(files),
    };
    let validator = Project::for_map(names[1])
        .inspect_err(|error| output::warning(error))
        .unwrap_or_default()
        .validator();
    let mut changes = diff::compare(&before, &after, &validator);
    if is_missing[0] {
        changes.mended_problems.clear();
    }
    output::print(diff::text(&changes))?;
    if shows_all { Ok(()) } else { plain_diff(files) }
}

fn plain_diff(files: [&Path; 2]) -> anyhow::Result<()> {
    let arguments = ["--no-pager", "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--"];
    Command::new("git").args(arguments).args(files).status().context("cannot run git")?;
    Ok(())
}

fn print_as_text(file: &Path) -> anyhow::Result<()> {
    // A RON map is such text already.
    match version(file, file).filter(|version| version.format != Format::Ron && version.is_plain()) {
        Some(Version { loaded, .. }) => {
            let text = formats::encode(loaded.map(), Format::Ron, &SaveOptions::default())?;
            output::print_with(|out| out.write_all(&text))
        }
        None => output::print_with(|out| std::io::copy(&mut std::fs::File::open(file)?, out).map(drop)),
    }
}

fn merge_files(files @ [base, ours, theirs]: [&Path; 3], name: &Path) -> anyhow::Result<ExitCode> {
    merge::Job::of_files(files, name, &Reading::default()).and_then(|job| job.finish(None, false)).or_else(
        |_| {
            output::note(format_args!(
                "{}: it cannot be merged tile by tile, so git merges it by line",
                name.display()
            ));
            let labels = ["-L", "ours", "-L", "base", "-L", "theirs", "--"];
            let merged =
                Command::new("git").arg("merge-file").args(labels).args([ours, base, theirs]).status();
            Ok(output::exit_code(!merged.context("cannot run git")?.success()))
        },
    )
}
