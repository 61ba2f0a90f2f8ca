//! What `merge` and git's merge driver share: reading the versions, and saying how the merge went.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use authoring::merge::{FileVersion, Merge, Side, Versions};
use authoring::project::Project;
use authoring::validation::{Problem, Severity};
use authoring::words::counted;
use formats::Map;
use level::Level;

use super::kit_input::quiet_setup;
use super::output::{self, RED, YELLOW, printable};

/// A little over the largest map in the widest array.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub(super) fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(metadata.len() <= MAX_FILE_BYTES, "it is over {MAX_FILE_BYTES} bytes long");
        Ok(std::fs::read(path)?)
    };
    read().with_context(|| path.display().to_string())
}

/// Lists the conflicts. Those that no `winner` settles are a finding, and `how_to_settle` says what to run.
pub(super) fn report(
    merge: &Merge,
    name: &Path,
    winner: Option<Side>,
    how_to_settle: &str,
) -> anyhow::Result<ExitCode> {
    let name = printable(name.display());
    let (style, label) = match winner {
        None => (RED, "conflict"),
        Some(Side::Ours) => (YELLOW, "kept ours"),
        Some(Side::Theirs) => (YELLOW, "took theirs"),
    };
    let unlisted = (merge.unlisted > 0).then(|| counted(merge.unlisted, "more place"));
    for message in merge.conflicts.iter().map(|conflict| &conflict.message).chain(&unlisted) {
        output::print(format_args!("{style}{label}{style:#}: {name}: {}", printable(message)))?;
    }
    let is_unsettled = winner.is_none() && !merge.conflicts.is_empty();
    if is_unsettled {
        output::note(format_args!(
            "the rest is merged, and the conflicts hold ours; pick by place in the editor, or {how_to_settle} with `--ours` or `--theirs`"
        ));
    }
    Ok(output::exit_code(is_unsettled))
}

pub(super) fn warn_if_spoilt(merged: &Map, versions: &Versions<FileVersion>, name: &Path) {
    let project = Project::for_map(name).inspect_err(|error| output::warning(error));
    let validator = project.unwrap_or_default().validator();
    let errors = |map: &Map| -> Vec<Problem> {
        let problems = validator.check(&Level::lenient(map.clone(), &quiet_setup(map, name)).0);
        problems.into_iter().filter(|problem| problem.severity == Severity::Error).collect()
    };
    let found = errors(merged);
    if found.is_empty()
        || [&versions.ours, &versions.theirs].iter().any(|side| !errors(side.map()).is_empty())
    {
        return;
    }
    for of_one_rule in found.chunk_by(|a, b| a.rule == b.rule) {
        let (name, Problem { rule, message, .. }) = (name.display(), &of_one_rule[0]);
        output::warning(format_args!(
            "{name}: both sides were valid, but the merged map is not: {message} [{}]",
            rule.name
        ));
    }
}
