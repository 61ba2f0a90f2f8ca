//! `editor publish`: one file that plays in a browser.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use art::Art;
use authoring::import::ArtWanted;
use authoring::kits::Kits;
use authoring::project::Project;
use authoring::publish::{WebPlayer, check_page_name, game_of, size_in_words};
use authoring::words::counted;
use serde_json::json;
use sim::published::PublishedGame;

use super::game_options::{GameOptions, campaign};
use super::input::Reading;
use super::kit_input::{check_playable, kit_of};
use super::output::{self, Format, printable};
use super::party_options::PartyOptions;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map to play. The maps that its exits lead to, and their kits, go with it
    #[arg(required_unless_present = "join_only")]
    map: Option<PathBuf>,

    /// The page to write
    #[arg(value_name = "OUT.html", required_unless_present = "join_only")]
    out: Option<PathBuf>,

    /// Write a page with no map, which only joins sessions
    #[arg(long, value_name = "OUT.html", conflicts_with_all = ["map", "mode", "rules", "bots", "seed", "reveal_map", "hash"])]
    join_only: Option<PathBuf>,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    party: PartyOptions,

    /// Also print the hash of a seeded run of bots. Opened as OUT.html#hash, the page shows its own
    #[arg(long)]
    hash: bool,

    /// How to print what was written
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let page = args.out.as_ref().or(args.join_only.as_ref()).context("name the page to write")?;
    check_page_name(page)?;
    let player = WebPlayer::find(&std::env::current_exe().context("cannot find this program's own file")?)?;
    let game = args.map.as_ref().map(|map| args.read(map, assets)).transpose()?;
    let bytes = player.write_page(game.as_ref(), page)?;
    let maps = game.as_ref().map_or(0, |game| game.campaign.maps().len().max(1));
    let hash = game.as_ref().filter(|_| args.hash).map(sim::run_hash);
    match args.format {
        Format::Json => output::print_json(&json!({
            "path": page.display().to_string(),
            "bytes": bytes,
            "title": game.as_ref().map(|game| &game.title),
            "maps": maps,
            "hash": hash,
        }))?,
        Format::Human => {
            let what = game.map_or("joins sessions".to_owned(), |game| {
                format!("plays {} ({}, {})", game.title, counted(maps, "map"), game.level.mode.name())
            });
            output::print(printable(format_args!("{}: {}, {what}", page.display(), size_in_words(bytes))))?;
            hash.map(|hash| output::print(format_args!("the seeded run's hash is {hash}"))).transpose()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn read(&self, path: &Path, assets: Option<&Path>) -> anyhow::Result<PublishedGame> {
        if let Err(error) = Project::for_map(path) {
            output::warning(error);
        }
        let (opened, kits) = (self.reading.open(path, &ArtWanted::Yes)?, Kits::with_images());
        let kit = kit_of(&opened, path, &kits);
        check_playable(&kit)?;
        let setup = kit.setup(&self.game.setup()?);
        let level = self.game.playable(opened.loaded.into_map(), path, &setup)?;
        let campaign = campaign(&level, path, &setup, &kits).campaign;
        let game = game_of(level, path, &Art::load(assets)?);
        let seed = self.party.seed.unwrap_or(game.seed);
        Ok(PublishedGame {
            campaign,
            seed,
            teammates: self.party.bots,
            reveals_map: self.party.reveal_map,
            ..game
        })
    }
}
