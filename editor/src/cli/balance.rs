//! `editor balance`: choose encounters that meet the rooms' targets.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use authoring::balancing::Slope;
use authoring::kits::Kits;
use authoring::project::Project;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sim::bots::Persona;
use sim::rating::Lineup;
use sim::trial::PLAYERS;

use super::balancing::{balanced, report};
use super::game_options::GameOptions;
use super::input::Reading;
use super::kit_input::{check_playable, kit_of};
use super::output;
use super::reflexes::ReflexOptions;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map, which is saved with its new encounters
    map: PathBuf,

    /// First give targets to the chambers that have none, rising along the order of play, as in 0.2..0.7
    #[arg(long, value_name = "LOW..HIGH")]
    curve: Option<Slope>,

    /// The same seed and options give the same encounters
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Bots in the party
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=i64::from(*PLAYERS.end())))]
    players: u16,

    /// Who the targets are for
    #[arg(
        long, default_value = "explorer", ignore_case = true,
        value_parser = PossibleValuesParser::new(Persona::ALL.map(Persona::name)).try_map(|name| name.parse::<Persona>())
    )]
    persona: Persona,

    #[command(flatten)]
    reflexes: ReflexOptions,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { map: path, curve, seed, players, persona, reflexes, game, reading } = args;
    let kits = Kits::without_images();
    let opened = reading.open(&path, &kits.art_wanted())?;
    Project::reader(&path).check_writable(&path)?;
    let (kit, loaded) = (kit_of(&opened, &path, &kits), &opened.loaded);
    check_playable(&kit)?;
    let level = game.playable(loaded.map().clone(), &path, &kit.setup(&game.setup()?))?;
    if curve.is_some() && level.map.details().rooms.values().any(|room| room.target.is_some()) {
        output::note("rooms that have a target keep it; --curve is for the others");
    }
    let (reflexes, _) = reflexes.settle(&[persona], seed)?;
    let (map, balance) = balanced(level, curve, Lineup { persona, reflexes, players, seed }, &path)?;
    if map == *loaded.map() {
        output::note(format_args!("{}: nothing to change", path.display()));
    } else {
        let is_as_it_was = formats::load_with(&path, &reading.options(&path))?.map() == loaded.map();
        ensure!(
            is_as_it_was,
            "{}: it was changed while it was being balanced, so it is left as it is",
            path.display()
        );
        authoring::export::save_as(&map, &path, loaded.save_options())?;
        output::note(format_args!("wrote {}", path.display()));
    }
    report(&balance)
}
