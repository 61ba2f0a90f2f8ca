//! `editor simulate`: bots play maps, and the results are printed, checked against limits and drawn.

mod json;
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
use authoring::kits::{Kits, LoadedKit};
use authoring::project::{Limits, Project};
use authoring::study::{Study, StudyPlan};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use level::Setup;
use sim::bots::Persona;
use sim::trial::PLAYERS;

use playtests::Playtests;

use super::game_options::{GameOptions, campaign};
use super::input::{Reading, find_maps};
use super::kit_input::{check_playable, kit_of};
use super::output::{self, Format, printable};

const MAX_RUNS: i64 = 100_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Maps, folders or patterns
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,

    /// Runs of each map, shared out among the personas
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=MAX_RUNS))]
    runs: u32,

    /// The same seed and options give the same runs
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Bots in the party
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=i64::from(*PLAYERS.end())))]
    players: u16,

    /// Who plays; `all` compares the three
    #[arg(long, default_value = "explorer", ignore_case = true, value_parser = personas())]
    persona: Personas,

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

    /// Write one self-contained page with heatmaps and a difficulty curve
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Recordings whose trails, deaths and pinned notes go into the report
    #[arg(long = "with-recording", value_name = "FILE", num_args = 1.., requires = "report")]
    recordings: Vec<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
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

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let maps = find_maps(&args.maps)?;
    let setup = args.game.setup()?;
    let art = Art::load(assets)?;
    let kits = if args.report.is_some() { Kits::with_images() } else { Kits::without_images() };
    args.report.as_deref().map(check_report_path).transpose()?;
    let mut playtests = Playtests::read(&args.recordings)?;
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
        match args.format {
            Format::Human => output::print(text::describe(&path, &study))?,
            Format::Json => files.push(json::File::of(&path, &study, &chain)),
        }
        if args.report.is_some() {
            let (people, notes) = playtests.on(&study.level);
            let art = art.with_images(&kit.images);
            sections.push(report::Section::of(&path, &study, people.as_ref(), &notes, sections.len(), &art)?);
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
    let is_page = path
        .extension()
        .is_some_and(|extension| ["html", "htm"].iter().any(|page| extension.eq_ignore_ascii_case(page)));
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
    };

    let linked = if args.campaign { campaign(&level, path, setup, kits) } else { LinkedMaps::default() };

    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} runs, {eta} left")?;
    let bar = ProgressBar::new(args.runs.into()).with_style(style).with_message(printable(path.display()));
    bar.tick();
    let plan = StudyPlan {
        personas: args.persona.clone(),
        runs: args.runs,
        players: args.players,
        seed: args.seed,
        limits,
        campaign: linked.campaign,
        uses_every_core: true,
    };
    let study = Study::run(&level, &plan, &AtomicBool::new(false), || bar.inc(1));
    bar.finish_and_clear();
    Ok((study.context("the runs were cancelled")?, linked.files, kit))
}
