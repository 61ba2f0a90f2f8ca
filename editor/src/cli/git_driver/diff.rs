//! Git's diff driver, and the text that it shows for a binary map.

use std::io::IsTerminal;
use std::path::Path;
use std::process::Command;

use anyhow::Context;
use authoring::diff::Diff;
use authoring::import::ArtWanted;
use authoring::merge::FileVersion;
use authoring::project::Project;
use authoring::reading::{Opened, ReadChoices, may_be_foreign};
use formats::{Format, Map, SaveOptions};

use crate::cli::diff;
use crate::cli::kit_input::quiet_setup;
use crate::cli::merging::read_file;
use crate::cli::output::{self, BOLD, printable};
use crate::git::lfs;

/// How git names the missing side of a file that was added or deleted, on Windows too.
const NO_FILE: &str = "/dev/null";

/// None if `file` holds no map. Git has checked it out, but a pointer is left if LFS was told to skip that.
fn version(file: &Path, name: &Path) -> Option<FileVersion> {
    let format = Format::of(name).ok()?;
    let contents = lfs::contents(read_file(file).ok()?, Path::new(name.file_name()?)).ok()?;
    FileVersion::decode(&contents, format, Project::load_options(name, None)).ok()
}

/// A level that was drawn in Tiled or LDtk, as its project's mapping reads it.
fn imported(file: &Path, name: &Path) -> Option<Opened> {
    if !may_be_foreign(name) {
        return None;
    }
    let (bytes, choices) = (read_file(file).ok()?, ReadChoices::default());
    let opened = Project::reader(name).open_version(&bytes, name, &choices, &ArtWanted::No).ok()?;
    opened.imported.is_some().then_some(opened)
}

pub(super) fn describe(names: [&Path; 2], files: [&Path; 2]) -> anyhow::Result<()> {
    let [old_name, name] = names.map(|name| printable(name.display()));
    output::print(format_args!("{BOLD}diff a/{old_name} b/{name}{BOLD:#}"))?;
    if let [Some(old), Some(new)] = [0, 1].map(|side| imported(files[side], names[side])) {
        let validator =
            Project::for_map(names[1]).unwrap_or_default().validator().for_import(new.imported.as_ref());
        let (old, new) = (old.loaded.map(), new.loaded.map());
        output::print(diff::text(&Diff::of_maps(old, new, &quiet_setup(new, names[1]), &validator)))?;
        // The mapping reads only a part of such a file.
        return diff_by_line(names, files);
    }
    let [old, new] = [0, 1].map(|side| version(files[side], names[side]));
    let is_missing = files.map(|file| file == Path::new(NO_FILE));
    let (before, new, shows_all) = match (old, new, is_missing) {
        (Some(old), Some(new), _) => {
            let differs_otherwise =
                new.has_other_extras_than(&old) || old.loaded().comments() != new.loaded().comments();
            let shows_all = old.map() != new.map() && !differs_otherwise;
            (old.map().clone(), new, shows_all)
        }
        (None, Some(new), [true, _]) => {
            let (blank, shows_all) = (Map::new(new.map().width(), new.map().height())?, new.is_plain());
            (blank, new, shows_all)
        }
        (Some(_), None, [_, true]) => return output::print("the map was deleted"),
        _ => return diff_by_line(names, files),
    };
    let project = Project::for_map(names[1]).inspect_err(|error| output::warning(error));
    let setup = quiet_setup(new.map(), names[1]);
    let mut changes = Diff::of_maps(&before, new.map(), &setup, &project.unwrap_or_default().validator());
    if is_missing[0] {
        changes.mended_problems.clear();
    }
    output::print(diff::text(&changes))?;
    if shows_all { Ok(()) } else { diff_by_line(names, files) }
}

/// Git's own diff, under the files' real names in place of those of its temporary copies.
fn diff_by_line(names: [&Path; 2], files: [&Path; 2]) -> anyhow::Result<()> {
    let mut git = Command::new("git");
    git.args(["--no-pager", "diff", "--no-index", "--no-ext-diff", "--no-textconv"]);
    if std::io::stdout().is_terminal() {
        // It would colour its lines if it wrote to the terminal itself.
        git.env("GIT_PAGER_IN_USE", "true");
    }
    let printed = git.arg("--").args(files).output().context("cannot run git")?.stdout;
    let [old, new] = [("a", 0), ("b", 1)].map(|(prefix, side)| match files[side] == Path::new(NO_FILE) {
        true => NO_FILE.to_owned(),
        false => format!("{prefix}/{}", printable(names[side].display())),
    });
    let lines = || printed.split_inclusive(|&byte| byte == b'\n');
    let starts_with = |line: &[u8], text: &str| {
        anstream::adapter::strip_bytes(line).into_vec().starts_with(text.as_bytes())
    };
    if let Some(first_hunk) = lines().position(|line| starts_with(line, "@@ ")) {
        output::print(format_args!("{BOLD}--- {old}{BOLD:#}\n{BOLD}+++ {new}{BOLD:#}"))?;
        output::print_with(|out| lines().skip(first_hunk).try_for_each(|line| out.write_all(line)))
    } else if lines().any(|line| starts_with(line, "Binary files ")) {
        output::print(format_args!("Binary files {old} and {new} differ"))
    } else {
        Ok(())
    }
}

pub(super) fn print_as_text(file: &Path) -> anyhow::Result<()> {
    // A RON map is such text already.
    let is_ron = Format::of(file).is_ok_and(|format| format == Format::Ron);
    match version(file, file).filter(|version| !is_ron && version.is_plain()) {
        Some(version) => {
            let text = formats::encode(version.map(), Format::Ron, &SaveOptions::default())?;
            output::print_with(|out| out.write_all(&text))
        }
        None => output::print_with(|out| std::io::copy(&mut std::fs::File::open(file)?, out).map(drop)),
    }
}
