//! `editor merge`: merge two versions of a map with the one that they both come from.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use authoring::merge::{Conflict, Merge, Side};
use authoring::project::Project;
use authoring::validation::{Problem, Severity};
use authoring::words::counted;
use formats::{Format, Loaded, Map};
use sim::{Level, Setup};

use super::convert::save;
use super::input::Reading;
use super::output::{self, RED, YELLOW, printable, program};
use crate::git;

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

/// One merge, with its three versions loaded.
pub(super) struct Job<'a> {
    /// There is none if both sides added the file.
    base: Option<Loaded>,
    ours: Loaded,
    theirs: Loaded,
    target: &'a Path,
    format: Format,
    /// The map's place in its project, which under git is not the file that is written.
    name: &'a Path,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let winner = [(args.ours, Side::Ours), (args.theirs, Side::Theirs)]
        .into_iter()
        .find_map(|(is_set, side)| is_set.then_some(side));
    let job = match (&args.our_file, &args.their_file) {
        (Some(ours), Some(theirs)) => Job::of_files([&args.base, ours, theirs], ours, &args.reading)?,
        _ => Job::of_conflict(&args.base, &args.reading)?,
    };
    job.finish(winner, args.lossy)
}

impl<'a> Job<'a> {
    pub(super) fn of_files(
        [base, ours, theirs]: [&'a Path; 3],
        name: &'a Path,
        reading: &Reading,
    ) -> anyhow::Result<Job<'a>> {
        // The files that git hands to a merge driver have no extension.
        let format =
            |path| Format::of(path).or_else(|_| Format::of(name)).or_else(|_| Format::of_contents(path));
        let load = |path| formats::load_with(path, &reading.options().format(format(path)?));
        let has_base = !base.metadata().is_ok_and(|file| file.len() == 0);
        let base = has_base.then(|| load(base)).transpose()?;
        Ok(Job { base, ours: load(ours)?, theirs: load(theirs)?, target: ours, format: format(ours)?, name })
    }

    fn of_conflict(path: &'a Path, reading: &Reading) -> anyhow::Result<Job<'a>> {
        let format = Format::of(path)?;
        let decode = |bytes: Vec<u8>| formats::decode(&bytes, format, &reading.options());
        let theirs = git::contents(path, ":3")
            .with_context(|| format!("git has no conflict in {}", path.display()))?;
        // The file holds what the driver merged, and any edits since: with their side it merges the same.
        let ours = formats::load_with(path, &reading.options())?;
        let base = git::contents(path, ":1").ok().map(decode).transpose()?;
        Ok(Job { base, ours, theirs: decode(theirs)?, target: path, format, name: path })
    }

    /// Writes the merged map. Conflicts that no `winner` settles are a finding, and keep our version.
    pub(super) fn finish(self, winner: Option<Side>, lossy: bool) -> anyhow::Result<ExitCode> {
        let name = printable(self.name.display());
        if let Some(unread) = self.theirs.unread().first().filter(|_| !lossy) {
            bail!("{name}: their changes to {unread} would be lost; pass `--lossy` to go ahead");
        }
        let merge = self.merge(winner.unwrap_or(Side::Ours))?;
        let options = self.ours.save_options();
        save(&merge.map, self.target, options.format(self.format).comments(self.comments()), lossy)?;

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
            let again = if self.target == self.name {
                "run it again with".to_owned()
            } else {
                format!("run `{} merge MAP` with", program())
            };
            output::note(format_args!(
                "the rest is merged, and the conflicts hold ours; edit the map, or {again} `--ours` or `--theirs`"
            ));
        }
        self.warn_if_spoilt(&merge.map);
        Ok(output::exit_code(is_unsettled))
    }

    fn merge(&self, winner: Side) -> anyhow::Result<Merge> {
        let (ours, theirs) = (self.ours.map(), self.theirs.map());
        if let Some(base) = &self.base {
            return Merge::of(base.map(), ours, theirs, winner).context("both sides grew the map");
        }
        let conflict = Conflict { area: None, message: "both sides added a different map".to_owned() };
        let map = if winner == Side::Ours { ours } else { theirs };
        Ok(Merge {
            map: map.clone(),
            conflicts: Vec::from_iter((ours != theirs).then_some(conflict)),
            unlisted: 0,
        })
    }

    /// Our comments without those that they removed, then those that they added.
    fn comments(&self) -> impl Iterator<Item = &String> {
        let [base, ours, theirs] = [self.base.as_ref(), Some(&self.ours), Some(&self.theirs)].map(|loaded| {
            loaded.iter().flat_map(|loaded| loaded.comments()).collect::<std::collections::HashSet<_>>()
        });
        let added: Vec<_> = self
            .theirs
            .comments()
            .iter()
            .filter(|line| !base.contains(line) && !ours.contains(line))
            .collect();
        self.ours
            .comments()
            .iter()
            .filter(move |line| theirs.contains(line) || !base.contains(line))
            .chain(added)
    }

    fn warn_if_spoilt(&self, merged: &Map) {
        let project = Project::for_map(self.name).inspect_err(|error| output::warning(error));
        let validator = project.unwrap_or_default().validator();
        let errors = |map: &Map| -> Vec<Problem> {
            let problems = validator.check(&Level::lenient(map.clone(), &Setup::default()).0);
            problems.into_iter().filter(|problem| problem.severity == Severity::Error).collect()
        };
        let found = errors(merged);
        if !found.is_empty() && errors(self.ours.map()).is_empty() && errors(self.theirs.map()).is_empty() {
            for of_one_rule in found.chunk_by(|a, b| a.rule == b.rule) {
                let (name, Problem { rule, message, .. }) = (self.name.display(), &of_one_rule[0]);
                output::warning(format_args!(
                    "{name}: both sides were valid, but the merged map is not: {message} [{}]",
                    rule.name
                ));
            }
        }
    }
}
