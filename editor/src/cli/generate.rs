//! `editor generate`: make a dungeon from a seed.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;

use authoring::project::Project;
use authoring::validation::TargetGame;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sim::generator::{DungeonRequest, DungeonStyle, ROOMS, generate};

use super::saving::Export;
use super::{output, target_game};

/// A seed that is picked for the user is kept short, so that it is easy to type again.
const PICKED_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map to write, in the format of its extension. An existing file is replaced
    out: PathBuf,

    /// The same seed and options give the same dungeon [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,

    /// Rooms, counting the start and the boss but not the corridors [default: 12, or as many as fit --size]
    #[arg(long)]
    rooms: Option<u32>,

    /// The map's size in tiles, such as 128x96 [default: what the rooms need]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(i32, i32)>,

    /// What the rooms look like
    #[arg(
        long, default_value_t, ignore_case = true,
        value_parser = PossibleValuesParser::new(DungeonStyle::ALL.map(DungeonStyle::name)).try_map(|name| name.parse::<DungeonStyle>())
    )]
    style: DungeonStyle,

    /// Make the dungeon work in the published Infinite Doppelganger too [default: as in doppelforge.ron]
    #[arg(long, ignore_case = true, value_parser = target_game::parser())]
    game: Option<TargetGame>,
}

fn parse_size(text: &str) -> Result<(i32, i32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("a size is a width and a height, such as 128x96")
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { out, seed, rooms, size, style, game } = args;
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % PICKED_SEEDS);
    let with = |rooms| generate(&DungeonRequest { seed, rooms, size, style }).map(|map| (rooms, map));
    let (rooms, mut map) = match rooms {
        Some(rooms) => with(rooms)?,
        None => {
            let fewer_and_fewer = (*ROOMS.start()..=DungeonRequest::default().rooms).rev();
            fewer_and_fewer.map(with).find(Result::is_ok).unwrap_or_else(|| with(*ROOMS.start()))?
        }
    };
    if let Some(game) = game.or_else(|| Project::for_map(&out).ok()?.validator().game) {
        target_game::suit(&mut map, game, &out)?;
    }
    let (width, height) = (map.width(), map.height());
    Export { map, comments: None, dtype: formats::Dtype::default(), lossy: false }.save(&out)?;
    output::note(format_args!(
        "wrote {}: {rooms} rooms, {style}, {width} × {height} tiles, seed {seed}",
        out.display()
    ));
    Ok(ExitCode::SUCCESS)
}
