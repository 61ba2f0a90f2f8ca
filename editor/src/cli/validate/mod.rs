//! `editor validate`: check maps against the rules, and apply the safe fixes.

mod github;
mod human;
mod json;
mod kits;
mod report;

use std::collections::{BTreeSet, HashSet};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;

use authoring::exits::exit_targets;
use authoring::import::ArtWanted;
use authoring::kits::{Kits, is_kit_file};
use authoring::project::{self, Project, ProjectError};
use authoring::reading::{Contents, Opened};
use authoring::validation::{Rule, TargetGame};
use clap::ValueEnum;
use formats::{Loaded, Patch};
use level::kit::Kit;
use level::{Level, ModeKind, Setup};
use rayon::prelude::*;

use report::Report;

use super::input::{self, Reading};
use super::{output, target_game};
use crate::watch::{MovingWatch, Watch};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Maps, kits, folders to search for them, or patterns such as 'maps/**/*.npy'
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// How to print the problems; `github` makes annotations in GitHub Actions
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    /// Fail on warnings as well as on errors
    #[arg(long)]
    deny_warnings: bool,

    /// Turn a rule off; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Rule::adjustable)]
    allow: Vec<&'static Rule>,

    /// Apply the safe fixes, and save the maps that change
    #[arg(long)]
    fix: bool,

    /// The game mode whose rules to check [default: the map's own, or dungeon]
    #[arg(long)]
    mode: Option<ModeKind>,

    /// Also check what the published Infinite Doppelganger needs [default: as in doppelforge.ron]
    #[arg(long, ignore_case = true, value_parser = target_game::parser())]
    game: Option<TargetGame>,

    /// Check again whenever a map, its kit or its doppelforge.ron changes, until Ctrl+C
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
    Github,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.watch { watch(&args) } else { validate(&args, &mut BTreeSet::new()) }
}

/// Adds the files of the kits, tilesets and levels that it meets to `named_files`.
fn validate(args: &Args, named_files: &mut BTreeSet<PathBuf>) -> anyhow::Result<ExitCode> {
    // Every map waits for it, and reading it takes as long as checking thirty, so it begins before the files are found.
    rayon::spawn(|| _ = Kit::built_in());
    let mut seen = HashSet::new();
    let mut files = Vec::new();
    for argument in &args.paths {
        match input::maps_at(argument) {
            Ok(maps) => files.extend(maps.into_iter().filter(|path| seen.insert(path.clone())).map(Ok)),
            Err(error) => files.push(Err(Report::unreadable(argument, &format!("{error:#}"), &[], None))),
        }
    }
    anyhow::ensure!(!files.is_empty(), "no map was named");
    let kits = &Kits::without_images();
    let report =
        |file: Result<PathBuf, Report>| file.map_or_else(|it| vec![it], |path| check(&path, kits, args));
    let mut reports: Vec<_> = if files.len() == 1 {
        files.into_iter().flat_map(report).collect()
    } else {
        files.into_par_iter().flat_map_iter(report).collect()
    };
    follow_exits(&mut reports, kits, args);
    kits::add_faults(&mut reports);
    named_files.extend(reports.iter().filter_map(|report| report.kit.as_ref()?.file.clone()));
    named_files.extend(reports.iter().flat_map(|report| report.sources.iter().cloned()));
    for report in reports.iter() {
        input::print_notes(&report.path, &report.notes);
    }
    match args.format {
        Format::Human => output::print_lines(&human::problems(&reports))?,
        Format::Json => output::print_json(&json::of(&reports))?,
        Format::Github => output::print_lines(&github::annotations(&reports))?,
    }
    // One broken project file fails every map below it in the same words.
    let mut failures = HashSet::new();
    for failure in reports.iter().filter_map(|report| report.failure.as_ref()) {
        if failures.insert(failure.to_string()) {
            output::error(failure);
        }
    }
    if args.format != Format::Json {
        if !failures.is_empty() {
            anstream::eprintln!();
        }
        output::print(human::summary(&reports))?;
    }
    Ok(if failures.is_empty() {
        output::exit_code(reports.iter().any(Report::fails))
    } else {
        ExitCode::from(2)
    })
}

/// Adds reports for the maps that exits lead to, unless they were named already.
fn follow_exits(reports: &mut Vec<Report>, kits: &Kits, args: &Args) {
    if reports.iter().all(|report| report.next_maps.is_empty()) {
        return;
    }
    let mut seen: HashSet<_> = reports.iter().map(|report| report.path.canonicalize().ok()).collect();
    let mut followed = 0;
    while let Some(report) = reports.get_mut(followed) {
        let next_maps = std::mem::take(&mut report.next_maps);
        let unseen = next_maps.iter().filter(|next| seen.insert(next.canonicalize().ok()));
        reports.extend(unseen.flat_map(|next| check(next, kits, args)));
        followed += 1;
    }
}

/// A report for each map that the file holds.
fn check(path: &Path, kits: &Kits, args: &Args) -> Vec<Report> {
    let choices = args.reading.choices();
    let unreadable = |error: formats::Error| {
        let error = error.in_file(path);
        let cause = format!("{}{}", error.message(), input::hint_for(&error));
        Report::unreadable(path, &cause, error.tiles(), error.line_and_column())
    };
    let contents = match Project::reader(path).contents(path, &choices) {
        Ok(contents) => contents,
        Err(_) if is_kit_file(path) => return vec![kits::check(path, kits)],
        Err(error) => return vec![unreadable(error)],
    };
    let project = Project::for_map(path);
    let check = |opened| check_map(path, opened, project.clone(), kits, args);
    let (source, mapping) = match contents {
        Contents::Own(loaded) => return vec![check(Opened { loaded: *loaded, imported: None })],
        Contents::Foreign { source, mapping } => (source, mapping),
    };
    let selections = match source.select(choices.level.as_deref()) {
        Ok(selections) => selections,
        Err(error) => return vec![unreadable(error)],
    };
    let reports = selections.into_par_iter().enumerate().map(|(index, selection)| {
        let notes = if index == 0 { source.notes(&mapping) } else { Vec::new() };
        let opened = Opened::of(&source, &selection, &mapping, &ArtWanted::No, notes);
        Report { level: selection.name, ..opened.map_or_else(unreadable, check) }
    });
    let mut reports: Vec<Report> = reports.collect();
    if let Some(first) = reports.first_mut() {
        first.sources = source.named_files();
    }
    reports
}

fn check_map(
    path: &Path,
    Opened { loaded, imported }: Opened,
    project: Result<Project, ProjectError>,
    kits: &Kits,
    args: &Args,
) -> Report {
    let (project, mut failure) = match project {
        Ok(project) => (project, None),
        Err(error) => (Project::default(), Some(error.into())),
    };
    let mut validator = project.validator().for_import(imported.as_ref());
    validator.game = args.game.or(validator.game);
    for rule in &args.allow {
        validator.set_level(rule, None);
    }
    let finder = project.kit_finder().cloned().unwrap_or_else(|| Project::kit_finder_for(path));
    let kit = kits.of_map(&finder, loaded.map().details().kit.as_deref());
    validator.lacks_kit = kit.is_stand_in;
    let setup = kit.setup(&Setup { mode: args.mode, ..Setup::default() });
    let examine = |loaded: &Loaded| {
        let level = Level::lenient(loaded.map().clone(), &setup).0;
        (validator.check(&level), level)
    };
    let (mut problems, level) = examine(&loaded);
    // The file is never written over.
    problems.iter_mut().filter(|_| imported.is_some()).for_each(|problem| problem.fix = None);
    let linked_file = |to| validator.exits.as_ref()?.file(to).ok();
    let next_maps = exit_targets(&level).into_iter().filter_map(linked_file).collect();
    // Without its project's levels, a fix might be one that the team has turned off.
    let is_fixable = problems.iter().any(|problem| problem.fix.as_ref().is_some_and(|fix| fix.is_safe));
    let patch = (args.fix && is_fixable && failure.is_none()).then(|| validator.safe_fixes(level));
    let mut report = Report::of(path, &loaded, problems);
    if let Some(patch) = patch.filter(|patch| !patch.is_empty()) {
        match save_fixed(path, &loaded, &patch, &args.reading) {
            Ok(fixed) => {
                let fixed_tiles = patch.runs().map(|run| run.area().height() as usize).sum();
                let grown_to = patch.reframes().then(|| (fixed.map().width(), fixed.map().height()));
                report = Report { fixed_tiles, grown_to, ..Report::of(path, &fixed, examine(&fixed).0) };
            }
            Err(error) => failure = Some(error.into()),
        }
    }
    let denies_warnings = args.deny_warnings || project.denies_warnings();
    Report { kit: Some(kit), next_maps, notes: loaded.notes().to_vec(), denies_warnings, failure, ..report }
}

/// Gives the map as it loads afterwards, because saving may have moved its rows to other lines.
fn save_fixed(
    path: &Path,
    loaded: &Loaded,
    patch: &Patch,
    reading: &Reading,
) -> Result<Loaded, formats::Error> {
    let mut map = loaded.map().clone();
    patch.apply(&mut map)?;
    authoring::export::save_as(&map, path, loaded.save_options())?;
    formats::load_with(path, &reading.options(path))
}

fn watch(args: &Args) -> anyhow::Result<ExitCode> {
    let (sender, changes) = mpsc::sync_channel(1);
    // When the channel is full, another round is due anyway.
    let changed = move || _ = sender.try_send(());
    let _watch = Watch::new(args.paths.iter().flat_map(|path| places_to_watch(path)), changed.clone())?;
    let (mut named_watch, mut named_files) = (MovingWatch::new(changed), BTreeSet::new());
    loop {
        if args.format == Format::Human && std::io::stdout().is_terminal() {
            const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
            output::print(CLEAR_SCREEN)?;
        }
        if let Err(error) = validate(args, &mut named_files).and_then(|_| named_watch.follow(&named_files)) {
            output::error(&error);
        }
        output::note("watching for changes; Ctrl+C stops");
        changes.recv()?;
    }
}

/// Where an argument's maps are or may appear, and the project file that applies to them.
fn places_to_watch(argument: &Path) -> [PathBuf; 2] {
    let is_fixed = |path: &&Path| input::as_pattern(path).is_none();
    let place = argument.ancestors().find(is_fixed).filter(|place| !place.as_os_str().is_empty());
    let place = place.unwrap_or(Path::new("."));
    let nearest = if place.is_dir() {
        place.join(project::FILE_NAME)
    } else {
        place.with_file_name(project::FILE_NAME)
    };
    [place.to_owned(), Project::file_for(&nearest).unwrap_or(nearest)]
}
