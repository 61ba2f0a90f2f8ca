//! `editor simulate`: bots play maps, and the results are printed, checked against limits and drawn.

mod columns;
mod contest;
mod depths;
mod further;
mod json;
mod people;
mod playtests;
mod report;
mod text;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};
use art::Art;
use authoring::campaign::LinkedMaps;
use authoring::contest::{Contest, ContestPlan};
use authoring::kits::{Kits, LoadedKit};
use authoring::project::{Limits, Project};
use authoring::study::{Study, StudyPlan};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use level::{Level, Setup};
use sim::Campaign;
use sim::bots::{Persona, Reflexes};
use sim::rating::{Approaches, PARTIES};
use sim::trial::PLAYERS;

use further::FurtherResults;
use playtests::Playtests;

use super::game_options::{GameOptions, campaign};
use super::input::{Reading, find_maps};
use super::kit_input::{check_playable, kit_of};
use super::output::{self, Format};
use super::reflexes::ReflexOptions;

const MAX_RUNS: i64 = 100_000;
const MAX_DEPTH: i64 = 100;
/// A round of an arena or a duel is short, and a spawn area needs many.
const ROUNDS_PER_RUN: u32 = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Maps, folders or patterns
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,

    /// Runs of each map, shared out among the personas
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=MAX_RUNS))]
    runs: u32,

    /// Play each room with a fight, a trap or a target alone, until its difficulty is within ±0.05, or for at most 1,024 runs
    /// or 8 hours of play
    #[arg(long, conflicts_with_all = ["runs", "campaign", "max_deaths", "max_minutes"])]
    by_room: bool,

    /// In endless mode, play on until this depth is won
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "by_room", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH))]
    depth: u32,

    /// The same seed and options give the same runs
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Bots in the party
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=i64::from(*PLAYERS.end())))]
    players: u16,

    /// Who plays; `all` compares the three
    #[arg(long, default_value = "explorer", ignore_case = true, value_parser = personas())]
    persona: Personas,

    #[command(flatten)]
    reflex_options: ReflexOptions,

    /// What those come to.
    #[arg(skip)]
    reflexes: Option<Reflexes>,

    /// Play on through the exits into the maps that they lead to. Totals are then of the whole chain
    #[arg(long)]
    campaign: bool,

    #[command(flatten)]
    game: GameOptions,

    /// Fail a map with more deaths than this in a mean run [default: as in doppelforge.ron]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    max_deaths: Option<f64>,

    /// Fail a map whose mean run is longer than this [default: as in doppelforge.ron]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    max_minutes: Option<f64>,

    /// Fail a room whose whole interval is further than this from its target [default: as in doppelforge.ron]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    target_tolerance: Option<f64>,

    /// Write one self-contained page with heatmaps and a difficulty curve
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Recordings whose people are shown beside the bots. Their trails, deaths and pinned notes go into the report
    #[arg(long = "with-recording", value_name = "FILE", num_args = 1..)]
    recordings: Vec<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

impl Args {
    fn plan(&self) -> StudyPlan {
        StudyPlan {
            personas: self.persona.clone(),
            reflexes: self.reflexes,
            runs: self.runs,
            depth: self.depth,
            players: self.players,
            seed: self.seed,
            limits: Limits::default(),
            campaign: Campaign::default(),
            uses_every_core: true,
        }
    }
}

/// An alias, so that clap takes it for one value rather than a repeated flag.
type Personas = Vec<Persona>;

fn personas() -> impl TypedValueParser<Value = Personas> {
    let names = Persona::ALL.map(Persona::name).into_iter().chain(["all"]);
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Persona::ALL.to_vec(), |one| vec![one]))
}

fn parse_limit(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|limit| (0.0..f64::INFINITY).contains(limit))
        .ok_or("a limit is a number from 0 up")
}

pub(super) fn run(mut args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let maps = find_maps(&args.maps)?;
    let setup = args.game.setup()?;
    let art = Art::load(assets)?;
    let kits = if args.report.is_some() { Kits::with_images() } else { Kits::without_images() };
    args.report.as_deref().map(check_report_path).transpose()?;
    let mut playtests = Playtests::read(&args.recordings)?;
    let (reflexes, fit) = args.reflex_options.settle(&args.persona, args.seed)?;
    args.reflexes = reflexes;
    let (mut files, mut sections) = (Vec::new(), Vec::new());
    let (mut has_finding, mut errors) = (false, Vec::new());
    if args.persona.len() > args.runs as usize {
        output::warning(format_args!("not every persona plays with `--runs {}`", args.runs));
    }
    for path in maps {
        let (study, chain, kit) = match study(&path, &setup, &kits, &args) {
            Ok(study) => study,
            Err(error) => {
                output::error(&error);
                let (path, message) = (path.display().to_string(), format!("{error:#}"));
                sections.push(report::Section::of_failure(&path, &message));
                errors.push(json::Unplayed { path, message });
                continue;
            }
        };
        has_finding |= !study.failures().is_empty();
        if args.depth > study.depth {
            output::warning(format_args!(
                "{}: {} mode has no depths to play on into",
                path.display(),
                study.level.mode
            ));
        }
        let (people, notes) = playtests.on(&study.level);
        let figures = people.as_ref().map(|_| playtests.people.on(&study.level)).unwrap_or_default();
        let further = FurtherResults { contest: contest(&study, &path, &args)?, people: figures, fit };
        match args.format {
            Format::Human => output::print(text::describe(&path, &study, &further))?,
            Format::Json => files.push(json::File::of(&path, &study, &further, &chain)),
        }
        if args.report.is_some() {
            let art = art.with_images(&kit.images);
            let parties = other_parties(&study, &path, &args)?;
            sections.push(report::Section::of(
                &path,
                (&study, &further),
                &parties,
                people.as_ref(),
                &notes,
                sections.len(),
                &art,
            )?);
        }
    }
    playtests.warn_of_unused();
    let has_error = !errors.is_empty();
    if args.format == Format::Json {
        output::print_json(&json::Results { files, errors })?;
    }
    if let Some(path) = args.report {
        formats::write_atomically(&path, |out| out.write_all(report::page(&sections).as_bytes()))?;
        output::note(format_args!("wrote {}", path.display()));
    }
    Ok(if has_error { ExitCode::from(2) } else { output::exit_code(has_finding) })
}

/// Checked first, so that a slip costs neither the runs nor a map: `--report a.ron b.ron` is easily typed.
fn check_report_path(path: &Path) -> anyhow::Result<()> {
    let is_page = authoring::publish::check_page_name(path).is_ok();
    ensure!(is_page, "{}: the report is a web page, so its name must end in .html", path.display());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "{}: the folder does not exist", path.display());
    Ok(())
}

/// Also gives the files of the campaign that was played, if one was, and the kit.
fn study(
    path: &Path,
    choices: &Setup,
    kits: &Kits,
    args: &Args,
) -> anyhow::Result<(Study, Vec<PathBuf>, Arc<LoadedKit>)> {
    let opened = args.reading.open(path, &kits.art_wanted())?;
    let kit = kit_of(&opened, path, kits);
    let map = opened.loaded.into_map();
    check_playable(&kit)?;
    let setup = &kit.setup(choices);
    let level = Arc::new(args.game.playable(map, path, setup)?);
    let project = Project::for_map(path)?.limits();
    let limits = Limits {
        max_deaths: args.max_deaths.or(project.max_deaths),
        max_minutes: args.max_minutes.or(project.max_minutes),
        target_tolerance: args.target_tolerance.or(project.target_tolerance),
    };

    let linked = if args.campaign { campaign(&level, path, setup, kits) } else { LinkedMaps::default() };

    let mode = level.mode;
    ensure!(
        !args.by_room || mode.needs().chambers,
        "{}: {mode} mode has no fights to play by room",
        path.display()
    );
    let plan = StudyPlan { limits, campaign: linked.campaign, ..args.plan() };
    Ok((play(&level, &plan, args.by_room, path)?, linked.files, kit))
}

fn play(level: &Arc<Level>, plan: &StudyPlan, by_room: bool, path: &Path) -> anyhow::Result<Study> {
    let approaches = by_room.then(|| Approaches::of(level));
    let bar = match &approaches {
        Some(approaches) => output::progress_bar(path, approaches.rooms_to_rate().count() as u64, "rooms")?,
        None => output::progress_bar(path, plan.runs.into(), "runs")?,
    };
    let (never, advance) = (AtomicBool::new(false), || bar.inc(1));
    let study = match &approaches {
        Some(approaches) => Study::by_room(approaches, plan, &never, advance),
        None => Study::run(level, plan, &never, advance),
    };
    bar.finish_and_clear();
    study.context("the runs were cancelled")
}

/// For the report of a study by room: the same for each other size of party.
fn other_parties(study: &Study, path: &Path, args: &Args) -> anyhow::Result<Vec<Study>> {
    let sizes = PARTIES.into_iter().filter(|&players| study.is_by_room && players != study.players);
    sizes.map(|players| play(&study.level, &StudyPlan { players, ..args.plan() }, true, path)).collect()
}

fn contest(study: &Study, path: &Path, args: &Args) -> anyhow::Result<Option<Contest>> {
    if !Contest::suits(study.level.mode) {
        return Ok(None);
    }
    let &Args { reflexes, players, seed, runs, .. } = args;
    let plan = ContestPlan {
        personas: args.persona.clone(),
        reflexes,
        players,
        seed,
        rounds: runs * ROUNDS_PER_RUN,
    };
    let bar = output::progress_bar(path, plan.rounds.into(), "rounds")?;
    let contest = Contest::play(&study.level, &plan, &AtomicBool::new(false), || bar.inc(1));
    bar.finish_and_clear();
    Ok(contest)
}
