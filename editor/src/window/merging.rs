//! Asking git whether an open map is in conflict, and telling it when that is settled.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use authoring::merge::Side;
use authoring::open_map::{OpenMap, StoppedMerge};
use authoring::project::Project;
use formats::{Format, LoadOptions};

use crate::git;
use crate::git::conflict::{decode_versions, file_merge, staged_files, was_left_unmerged};

/// What names their commit in a merge, a rebase, a cherry-pick and a revert.
const THEIR_HEADS: [&str; 4] = ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

pub(super) fn look_if_due(map: &mut OpenMap) {
    let document = map.bench.document();
    let Some(path) = document.path() else { return };
    map.merge.look_if_due(&map.bench, &map.game.setup, || {
        let options = Project::load_options(path, document.choices().layer.as_deref());
        let path = path.to_owned();
        move || find(&path, &options).map_err(|error| format!("{error:#}"))
    });
}

/// For a map that has just been saved.
pub(super) fn finish(map: &mut OpenMap) {
    let Some(path) = map.path().map(PathBuf::from) else { return };
    map.merge.finish(move || run_on(&path, &["add"]).map(drop).map_err(|error| format!("{error:#}")));
}

fn run_on(path: &Path, command: &[&str]) -> anyhow::Result<Vec<u8>> {
    let (folder, name) = path.parent().zip(path.file_name()).context("it is not a file")?;
    // A name such as `level[1].npy` is no pattern.
    let words = ["--literal-pathspecs"].iter().chain(command).chain(&["--"]).map(OsStr::new);
    git::run(folder, words.chain([name]))
}

fn find(path: &Path, options: &LoadOptions) -> anyhow::Result<Option<StoppedMerge>> {
    let is_in_repository = path.ancestors().skip(1).any(|folder| folder.join(".git").exists());
    // With fewer than two versions, one side has deleted the file, and there are no places to pick.
    let has_both_sides = |listing: Vec<u8>| {
        let listing = String::from_utf8_lossy(&listing);
        [" 2\t", " 3\t"].iter().all(|stage| listing.contains(stage))
    };
    if !is_in_repository || !run_on(path, &["ls-files", "--unmerged"]).is_ok_and(has_both_sides) {
        return Ok(None);
    }
    let staged =
        decode_versions(staged_files(path)?.each_ref().map(Vec::as_slice), Format::of(path)?, options)?;
    let by_driver = file_merge(&staged).maps(Side::Ours)?.map;
    let file = formats::load_with(path, options)?.into_map();
    let lacks_their_changes = was_left_unmerged(path, options, &file, staged.ours.map(), &by_driver);
    ensure!(
        !(lacks_their_changes && staged.theirs.has_other_extras_than(&staged.ours)),
        "the files differ in more than their maps, so run the merge command on this one first"
    );
    let folder = path.parent().unwrap_or(path);
    let commit = |head: &str| {
        let line =
            git::run(folder, ["log", "-1", "--no-show-signature", "--format=%an: %s", head, "--"]).ok()?;
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    };
    let commits = [commit("HEAD"), THEIR_HEADS.into_iter().find_map(commit)].map(Option::unwrap_or_default);
    Ok(Some(StoppedMerge {
        versions: staged.map(|version| version.map().clone()),
        commits,
        lacks_their_changes,
    }))
}
