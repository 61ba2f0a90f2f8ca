//! The versions of a map that git hands to a merge, or keeps in its index when one stops.

use std::path::Path;

use anyhow::Context;
use authoring::merge::{FileMerge, FileVersion, Versions};
use formats::{Format, LoadOptions, Map, Patch};
use level::align::shift_between;

use super::{disputed_base, lfs, revisions};

/// The versions that a file from git stands for: one, or for a merge's base also none or several.
pub(crate) fn decode_all(
    file: &[u8],
    format: Format,
    options: &LoadOptions,
) -> Result<Vec<FileVersion>, formats::Error> {
    let decode = |bytes| FileVersion::decode(bytes, format, options.clone());
    disputed_base::candidates(file).into_iter().map(decode).collect()
}

pub(crate) fn decode_versions(
    [base, ours, theirs]: [&[u8]; 3],
    format: Format,
    options: &LoadOptions,
) -> Result<Versions<FileVersion>, formats::Error> {
    let decode = |bytes| FileVersion::decode(bytes, format, options.clone());
    Ok(Versions { bases: decode_all(base, format, options)?, ours: decode(ours)?, theirs: decode(theirs)? })
}

pub(crate) fn file_merge(versions: &Versions<FileVersion>) -> FileMerge<'_> {
    FileMerge(versions.map(|version| version))
}

/// The base, ours and theirs of a file that git has left in conflict. The base is empty if both sides added it.
pub(crate) fn staged_files(path: &Path) -> anyhow::Result<[Vec<u8>; 3]> {
    let stage = |number: &str| {
        revisions::blob(path, number).with_context(|| format!("git has no conflict in {}", path.display()))
    };
    let [theirs, ours, base] =
        [stage(":3")?, stage(":2")?, stage(":1").unwrap_or_default()].map(|blob| lfs::contents(blob, path));
    Ok([base?, ours?, theirs?])
}

/// Whether git had no driver, and left `ours` in the file rather than the merge that the driver would have made.
pub(crate) fn was_left_unmerged(
    path: &Path,
    options: &LoadOptions,
    file: &Map,
    ours: &Map,
    by_driver: &Map,
) -> bool {
    // Git remembers what it left in the file. Without that, the file is judged by what it is more like.
    let as_git_left_it = revisions::map_in("AUTO_MERGE", path, options).unwrap_or_else(|_| file.clone());
    distance(&as_git_left_it, ours) < distance(&as_git_left_it, by_driver)
}

/// How much it takes to turn one map into the other: the tiles, then the details.
fn distance(from: &Map, to: &Map) -> (i32, bool, bool) {
    let patch = Patch::between(from, to, shift_between(from, to));
    (patch.runs().map(|run| run.area().height()).sum(), patch.reframes(), from.details() != to.details())
}
