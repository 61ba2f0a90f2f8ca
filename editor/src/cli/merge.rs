//! `editor merge`: merge two versions of a map with the one that they both come from, or settle a merge
//! that git has stopped.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use authoring::merge::{FileMergeError, FileVersion, Merge, Side, Versions};
use formats::{ErrorKind, Format};

use super::input::{Reading, explain_load_error};
use super::merging::{read_file, report, warn_if_spoilt};
use super::output;
use crate::git::conflict::{decode_all, decode_versions, file_merge, staged_files, was_left_unmerged};
use crate::git::{disputed_base, lfs};

const HOW_TO_SETTLE: &str = "run it again";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The version that both sides come from. Given alone, a map that git has left in conflict
    #[arg(value_name = "BASE")]
    base: PathBuf,

    /// Our version, which is replaced by the merged map
    #[arg(value_name = "OURS", requires = "their_file")]
    our_file: Option<PathBuf>,

    /// Their version
    #[arg(value_name = "THEIRS")]
    their_file: Option<PathBuf>,

    /// Settle conflicts with our version
    #[arg(long, conflicts_with = "theirs")]
    ours: bool,

    /// Settle conflicts with their version
    #[arg(long)]
    theirs: bool,

    /// Drop what OURS cannot hold, such as their room names in a .npy file
    #[arg(long)]
    lossy: bool,

    #[command(flatten)]
    reading: Reading,
}

impl Args {
    fn winner(&self) -> Option<Side> {
        [(self.ours, Side::Ours), (self.theirs, Side::Theirs)]
            .into_iter()
            .find_map(|(is_set, side)| is_set.then_some(side))
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    crate::allocator::give_back_at_once();
    match (&args.our_file, &args.their_file) {
        (Some(ours), Some(theirs)) => {
            merge_into(ours, &read_versions(&args.base, ours, theirs, &args.reading)?, &args)
        }
        _ => settle_conflict(&args.base, &args),
    }
}

fn read_versions(
    base: &Path,
    ours: &Path,
    theirs: &Path,
    reading: &Reading,
) -> anyhow::Result<Versions<FileVersion>> {
    let read = |path: &Path| {
        // The files that git hands to a merge driver or a merge tool may have no extension.
        let format = Format::of(path).or_else(|_| Format::of(ours)).or_else(|_| Format::of_contents(path))?;
        let versions = decode_all(&read_file(path)?, format, &reading.options(ours));
        versions.map_err(explain_load_error).with_context(|| path.display().to_string())
    };
    let read_one =
        |path: &Path| read(path)?.pop().with_context(|| format!("{}: the file is empty", path.display()));
    Ok(Versions { bases: read(base)?, ours: read_one(ours)?, theirs: read_one(theirs)? })
}

fn merge_into(path: &Path, versions: &Versions<FileVersion>, args: &Args) -> anyhow::Result<ExitCode> {
    let files = file_merge(versions);
    let merge = files.maps(args.winner().unwrap_or(Side::Ours)).context("both sides grew the map")?;
    let bytes = match files.encode(&merge.map, false) {
        Err(FileMergeError::Format(error)) if error.kind() != ErrorKind::Lossy => return Err(error.into()),
        Err(loss) if !args.lossy => bail!("{}: {loss}; pass `--lossy` to go ahead", path.display()),
        Err(loss) => {
            output::warning(format_args!("{}: {loss}; dropped", path.display()));
            let bytes = files.encode(&merge.map, true)?;
            // A Tiled map that has had to be written anew now refers to our tileset.
            if String::from_utf8_lossy(&bytes).contains(formats::TILESET_FILE_NAME) {
                formats::write_tileset_beside(path)?;
            }
            bytes
        }
        Ok(bytes) => bytes,
    };
    formats::write_atomically(path, move |out| out.write_all(&bytes))?;
    let status = report(&merge, path, args.winner(), HOW_TO_SETTLE)?;
    warn_if_spoilt(&merge.map, versions, path);
    Ok(status)
}

/// Git keeps the three versions in its index. The file holds the driver's merge of them, or ours if git had no
/// driver, and the user may have edited it since.
fn settle_conflict(path: &Path, args: &Args) -> anyhow::Result<ExitCode> {
    let (format, options) = (Format::of(path)?, args.reading.options(path));
    let staged = decode_versions(staged_files(path)?.each_ref().map(Vec::as_slice), format, &options)
        .map_err(explain_load_error)
        .with_context(|| path.display().to_string())?;

    let bytes = read_file(path)?;
    if lfs::is_pointer(&bytes) || disputed_base::is_disputed(&bytes) {
        return merge_into(path, &staged, args);
    }
    let file = FileVersion::decode(&bytes, format, options.clone()).with_context(|| {
        format!(
            "{}: if git has merged it by line, settle its conflict markers in a text editor",
            path.display()
        )
    })?;
    let by_driver = file_merge(&staged).maps(Side::Ours).context("both sides grew the map")?.map;
    if was_left_unmerged(path, &options, file.map(), staged.ours.map(), &by_driver) {
        return merge_into(path, &Versions { ours: file, ..staged }, args);
    }

    let wanted = file_merge(&staged).maps(args.winner().unwrap_or(Side::Ours))?;
    let with_edits = Versions { bases: vec![&by_driver], ours: file.map(), theirs: &wanted.map };
    let settled = Merge::of(&with_edits, Side::Ours)?.map;
    if settled != *file.map() {
        let bytes = file.with_map(&settled, |options| options).with_context(|| path.display().to_string())?;
        formats::write_atomically(path, |out| out.write_all(&bytes))?;
    }
    let status = report(&wanted, path, args.winner(), HOW_TO_SETTLE)?;
    if *file.map() != by_driver {
        output::note("what you have edited since git stopped stays as you made it, in those places too");
    }
    warn_if_spoilt(&settled, &staged, path);
    Ok(status)
}
