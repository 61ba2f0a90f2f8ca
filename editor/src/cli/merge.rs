//! `editor merge`: merge two versions of a map with the one that they both come from.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use authoring::merge::{Conflict, Merge, Side};
use authoring::project::Project;
use authoring::validation::{Problem, Severity};
use authoring::words::counted;
use formats::{Format, Map};
use level::{Level, Setup};

use super::convert::save;
use super::input::Reading;
use super::map_version::Version;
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
    base: Option<Version>,
    ours: Version,
    theirs: Version,
    target: &'a Path,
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
        let load = |path| Version::load(path, format(path)?, reading.options(name));
        let has_base = !base.metadata().is_ok_and(|file| file.len() == 0);
        let base = has_base.then(|| load(base)).transpose()?;
        Ok(Job { base, ours: load(ours)?, theirs: load(theirs)?, target: ours, name })
    }

    fn of_conflict(path: &'a Path, reading: &Reading) -> anyhow::Result<Job<'a>> {
        let format = Format::of(path)?;
        let decode = |bytes: Vec<u8>| Version::decode(bytes, format, reading.options(path));
        let theirs = git::contents(path, ":3")
            .with_context(|| format!("git has no conflict in {}", path.display()))?;
        // The file holds our side, or what the driver merged: with their side, either merges the same.
        let ours = Version::load(path, format, reading.options(path))
            .context("if git has merged it by line, settle its conflict markers in a text editor")?;
        let base = git::contents(path, ":1").ok().map(decode).transpose()?;
        Ok(Job { base, ours, theirs: decode(theirs)?, target: path, name: path })
    }

    /// Writes the merged map. Conflicts that no `winner` settles are a finding, and keep our version.
    pub(super) fn finish(self, winner: Option<Side>, lossy: bool) -> anyhow::Result<ExitCode> {
        let name = printable(self.name.display());
        let merge = self.merge(winner.unwrap_or(Side::Ours))?;
        self.write(&merge.map, lossy)?;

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

    /// Puts the map into the file of the side that has changed its tilesets, other layers or title.
    fn write(&self, map: &Map, lossy: bool) -> anyhow::Result<()> {
        let Job { base, ours, theirs, .. } = self;
        let has_changed = |side: &Version| base.as_ref().is_none_or(|base| side.is_dressed_unlike(base));
        if theirs.is_dressed_unlike(ours) && has_changed(theirs) {
            match theirs.dressed.as_ref().filter(|_| theirs.format == ours.format && !has_changed(ours)) {
                Some(file) => {
                    let folder = tempfile::tempdir()?;
                    let copy = folder.path().join("theirs");
                    std::fs::write(&copy, file)?;
                    let options = formats::load_with(&copy, &theirs.options)?.save_options();
                    save(map, &copy, options.format(theirs.format), lossy)?;
                    let merged = std::fs::read(&copy)?;
                    return Ok(formats::write_atomically(self.target, |out| out.write_all(&merged))?);
                }
                None => ensure!(
                    lossy,
                    "{}: their changes to tilesets, other layers, flips or the title would be lost; pass `--lossy` to go ahead",
                    self.name.display()
                ),
            }
        }
        save(
            map,
            self.target,
            ours.loaded.save_options().format(ours.format).comments(self.comments()),
            lossy,
        )
    }

    fn merge(&self, winner: Side) -> anyhow::Result<Merge> {
        let (ours, theirs) = (self.ours.loaded.map(), self.theirs.loaded.map());
        if let Some(base) = &self.base {
            return Merge::of(base.loaded.map(), ours, theirs, winner).context("both sides grew the map");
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
        let [base, ours, theirs] = [self.base.as_ref(), Some(&self.ours), Some(&self.theirs)].map(|side| {
            side.iter().flat_map(|side| side.loaded.comments()).collect::<std::collections::HashSet<_>>()
        });
        let added: Vec<_> = self
            .theirs
            .loaded
            .comments()
            .iter()
            .filter(|line| !base.contains(line) && !ours.contains(line))
            .collect();
        self.ours
            .loaded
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
        if !found.is_empty()
            && errors(self.ours.loaded.map()).is_empty()
            && errors(self.theirs.loaded.map()).is_empty()
        {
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
