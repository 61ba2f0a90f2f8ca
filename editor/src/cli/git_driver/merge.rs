//! Git's merge driver. It is given the three versions as git stores them, and leaves the result in ours.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Context;
use authoring::merge::{FileMerge, Side, Versions};
use authoring::project::Project;
use formats::Format;

use crate::cli::git_setup::{RECURSIVE_SETTING, USUAL_FORMATS};
use crate::cli::merging::{read_file, report, warn_if_spoilt};
use crate::cli::output::{self, program};
use crate::git::conflict::{decode_all, decode_versions, file_merge};
use crate::git::{self, disputed_base, lfs};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The versions are merge bases, and the result is the base of the real merge
    #[arg(long)]
    of_bases: bool,

    /// The file may be anything that Git LFS holds, so it is a map only if its extension is a usual one
    #[arg(long)]
    any_file: bool,

    base: PathBuf,
    ours: PathBuf,
    theirs: PathBuf,
    /// The file's path in the repository
    name: PathBuf,
}

/// Base, ours and theirs.
type Files<'a> = [&'a [u8]; 3];

struct Outcome {
    file: Vec<u8>,
    has_conflicts: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let blobs = [read_file(&args.base)?, read_file(&args.ours)?, read_file(&args.theirs)?];
    let format =
        Format::of(&args.name).ok().filter(|format| !args.any_file || USUAL_FORMATS.contains(format));
    let outcome = match format {
        Some(format) => merge_blobs(blobs, format, args)?,
        None if args.any_file => merge_by_line(blobs.each_ref().map(Vec::as_slice), args)?,
        None => merge_blobs(blobs, Format::of_contents(&args.ours)?, args)?,
    };
    std::fs::write(&args.ours, outcome.file)?;
    Ok(output::exit_code(outcome.has_conflicts))
}

fn merge_blobs(blobs: [Vec<u8>; 3], format: Format, args: &Args) -> anyhow::Result<Outcome> {
    let [base, ours, theirs] = blobs.each_ref().map(|blob| lfs::is_pointer(blob));
    let (is_in_lfs, _) = Versions { bases: vec![base], ours, theirs }.merged(Side::Ours);
    let [base, ours, theirs] = blobs.map(|blob| lfs::contents(blob, &args.name));
    let contents = match (base, ours, theirs) {
        (Ok(base), Ok(ours), Ok(theirs)) => [base, ours, theirs],
        // Git goes on from whatever is left in ours, which must not pass for the merged base.
        _ if args.of_bases => return Ok(unknown_base()),
        (Err(error), ..) | (_, Err(error), _) | (.., Err(error)) => return Err(error),
    };
    let files = contents.each_ref().map(Vec::as_slice);
    let by_tile =
        if args.of_bases { merge_bases(files, format, args) } else { merge_sides(files, format, args) };
    let mut outcome = by_tile.or_else(|_| {
        let name = args.name.display();
        output::note(format_args!("{name}: it cannot be merged tile by tile, so git merges it by line"));
        merge_by_line(files, args)
    })?;
    if is_in_lfs && !disputed_base::is_disputed(&outcome.file) {
        outcome.file = lfs::pointer(&outcome.file, &args.name)?;
    }
    Ok(outcome)
}

fn merge_sides(files: Files, format: Format, args: &Args) -> anyhow::Result<Outcome> {
    let versions = decode_versions(files, format, &Project::load_options(&args.name, None));
    let merged = versions.and_then(|versions| Ok((file_merge(&versions).maps(Side::Ours)?, versions)));
    let is_in_doubt = merged
        .as_ref()
        .map_or(disputed_base::is_disputed(files[1]), |(merge, _)| !merge.conflicts.is_empty());
    if is_in_doubt && is_out_of_date() && may_be_merging_bases(files) {
        output::warning(
            "these branches have several merge bases, so run `git merge --abort` first, and merge again after",
        );
        return Ok(Outcome { has_conflicts: true, ..merge_bases(files, format, args)? });
    }
    let (merge, versions) = merged?;
    let file = file_merge(&versions).encode(&merge.map, false)?;
    report(&merge, &args.name, None, &format!("run `{} merge MAP`", program()))?;
    warn_if_spoilt(&merge.map, &versions, &args.name);
    Ok(Outcome { file, has_conflicts: !merge.conflicts.is_empty() })
}

/// Keeps every way in which the conflicts could be settled. With three bases or more, a side is itself the
/// result of such a merge.
fn merge_bases([base, ours, theirs]: Files, format: Format, args: &Args) -> anyhow::Result<Outcome> {
    let options = Project::load_options(&args.name, None);
    let [bases, all_ours, all_theirs] = [base, ours, theirs].map(|file| decode_all(file, format, &options));
    let (bases, all_ours, all_theirs) = (bases?, all_ours?, all_theirs?);
    let mut candidates = Vec::new();
    for ours in &all_ours {
        for theirs in &all_theirs {
            let files = FileMerge(Versions { bases: bases.iter().collect(), ours, theirs });
            for winner in [Side::Ours, Side::Theirs] {
                candidates.push(files.encode(&files.maps(winner)?.map, false)?);
            }
        }
    }
    let file = disputed_base::encode(candidates);
    Ok(Outcome { has_conflicts: disputed_base::is_disputed(&file), file })
}

fn unknown_base() -> Outcome {
    Outcome { file: disputed_base::encode(Vec::new()), has_conflicts: true }
}

/// Warns if the clone was set up without a driver for merge bases, so that git calls this one for them too.
fn is_out_of_date() -> bool {
    let is_out_of_date = git::setting(Path::new("."), RECURSIVE_SETTING).is_none();
    if is_out_of_date {
        output::warning(format_args!(
            "run `{} git-setup` again in this clone: without its newer settings, a merge can lose work",
            program()
        ));
    }
    is_out_of_date
}

/// `git merge` names the commits that it merges in variables called `GITHEAD_<id>`. A call for the real merge
/// cannot be told from one for its bases, unless its own base is the disputed result of such a call.
fn may_be_merging_bases([base, ..]: Files) -> bool {
    let mut commits =
        std::env::vars_os().filter_map(|(name, _)| Some(name.to_str()?.strip_prefix("GITHEAD_")?.to_owned()));
    let has_several_bases = |commit: String| {
        let bases = git::run(Path::new("."), ["merge-base", "--all", "HEAD", &commit]);
        bases.is_ok_and(|bases| bases.trim_ascii().contains(&b'\n'))
    };
    !disputed_base::is_disputed(base) && commits.any(has_several_bases)
}

/// As git does with no driver. A binary file is a conflict, and stays ours.
fn merge_by_line(files: Files, args: &Args) -> anyhow::Result<Outcome> {
    let folder = tempfile::tempdir()?;
    let names = ["base", "ours", "theirs"];
    for (name, file) in names.into_iter().zip(files) {
        std::fs::write(folder.path().join(name), file)?;
    }
    let mut git = Command::new("git");
    git.args(["merge-file", "--stdout", "-L", "ours", "-L", "base", "-L", "theirs", "--"]);
    let done = git
        .args(["ours", "base", "theirs"].map(|name| folder.path().join(name)))
        .output()
        .context("cannot run git")?;
    // Its status is the number of conflicts, up to 127.
    Ok(match done.status.code() {
        Some(conflicts @ 0..=127) => Outcome { file: done.stdout, has_conflicts: conflicts > 0 },
        _ if args.of_bases => unknown_base(),
        _ => Outcome { file: files[1].to_vec(), has_conflicts: true },
    })
}
