//! `editor generate`: make a dungeon from a seed.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use authoring::balancing::Slope;
use authoring::generating::prefabs::PrefabFolder;
use authoring::new_map::with_starting_numbers;
use authoring::project::Project;
use authoring::validation::TargetGame;
use authoring::words::counted;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use formats::{Format, Map};
use level::Level;
use sim::bots::Persona;
use sim::generator::{DungeonRequest, DungeonStyle, MissionRequest, Prefab, ROOMS, generate_mission};
use sim::rating::Lineup;

use super::balancing::{balanced, report};
use super::kit_input::quiet_setup;
use super::saving::Export;
use super::{output, target_game};

/// A seed that is picked for the user is kept short, so that it is easy to type again.
const PICKED_SEEDS: u64 = 1_000_000;
/// What `--prefabs` takes for those that come with Doppelforge.
const BUILT_IN: &str = "built-in";
/// Unless `--rooms` says otherwise. With fewer there would be little to do between two locks.
const ROOMS_PER_LOCK: u32 = 4;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map to write, in the format of its extension. An existing file is replaced
    out: PathBuf,

    /// The same seed and options give the same dungeon [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,

    /// Rooms, counting the start and the boss but not the corridors [default: 12, or 4 a lock if that is more, or as many as fit --size]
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

    /// Locks and gates, all of which must be opened to get to the boss, with loops, shortcuts and rewards
    #[arg(long, value_name = "N", default_value_t = 0)]
    locks: u32,

    /// Build with the rooms in this folder, or with `built-in` for Doppelforge's own. It can be given more than once
    #[arg(long, value_name = "DIR")]
    prefabs: Vec<PathBuf>,

    /// Choose encounters whose difficulty rises along the order of play, as in 0.2..0.7
    #[arg(long, value_name = "LOW..HIGH")]
    difficulty: Option<Slope>,

    /// Make the dungeon work in the published Infinite Doppelganger too [default: as in doppelforge.ron]
    #[arg(long, ignore_case = true, value_parser = target_game::parser())]
    game: Option<TargetGame>,
}

fn parse_size(text: &str) -> Result<(i32, i32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("a size is a width and a height, such as 128x96")
}

/// A request with the folders' prefabs, and the kit that a map at `out` must name for them.
fn with_prefabs(folders: &[PathBuf], out: &Path) -> anyhow::Result<(MissionRequest, Option<String>)> {
    let is_built_in = |folder: &&PathBuf| folder.as_os_str().eq_ignore_ascii_case(BUILT_IN);
    let (built_in, own): (Vec<_>, Vec<_>) = folders.iter().partition(is_built_in);
    let read = |folder: &&PathBuf| {
        PrefabFolder::read(folder)
            .with_context(|| format!("{}: cannot read this folder of prefabs", folder.display()))
    };
    let read: Vec<_> = own.iter().map(read).collect::<Result<_, _>>()?;
    let mut kit_names = read.iter().flat_map(|folder| folder.kits_named_from(out));
    let kit_name = kit_names.next();
    if let Some((first, other)) = kit_name.as_ref().zip(kit_names.find(|it| Some(it) != kit_name.as_ref())) {
        bail!("the prefabs name two kits, {first:?} and {other:?}, and a map has only one");
    }
    let mut stand_in = Map::new(1, 1)?;
    stand_in.details_mut().kit.clone_from(&kit_name);
    let kit = quiet_setup(&stand_in, out).kit;
    let mut prefabs = if built_in.is_empty() { Vec::new() } else { Prefab::built_in().to_vec() };
    for (path, folder) in own.iter().zip(&read) {
        let usable = folder.usable_with(&kit);
        usable.faults.iter().chain(&usable.warnings).for_each(output::warning);
        ensure!(!usable.prefabs.is_empty(), "{}: there is no prefab in this folder", path.display());
        prefabs.extend(usable.prefabs);
    }
    Ok((MissionRequest { prefabs: prefabs.into(), kit, ..MissionRequest::default() }, kit_name))
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { out, seed, rooms, size, style, locks, prefabs, difficulty, game } = args;
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % PICKED_SEEDS);
    let (request, kit_name) = with_prefabs(&prefabs, &out)?;
    let with = |rooms| {
        let dungeon = DungeonRequest { seed, rooms, size, style };
        generate_mission(&MissionRequest { dungeon, locks, ..request.clone() }).map(|map| (rooms, map))
    };
    let (rooms, mut map) = match rooms {
        Some(rooms) => with(rooms)?,
        None => {
            let most =
                locks.saturating_mul(ROOMS_PER_LOCK).clamp(DungeonRequest::default().rooms, *ROOMS.end());
            let fewest = locks.saturating_add(*ROOMS.start()).min(most);
            // Each try at a large dungeon is slow, so those go down by a tenth at a time.
            let fewer_and_fewer =
                std::iter::successors(Some(most), |&rooms| Some(rooms - (rooms / 10).max(1)));
            let tried = fewer_and_fewer.take_while(|&rooms| rooms > fewest).map(with).find(Result::is_ok);
            tried.unwrap_or_else(|| with(fewest))?
        }
    };
    map.details_mut().kit = kit_name;
    let losses = Format::of(&out)?.losses(&map);
    ensure!(
        losses.is_empty(),
        "{}: this format cannot hold the dungeon's {}; write a .ron file",
        out.display(),
        losses.join(", ")
    );
    if let Some(game) = game.or_else(|| Project::for_map(&out).ok()?.validator().game) {
        target_game::suit(&mut map, game, &out)?;
    }
    let mut balance = None;
    if difficulty.is_some() {
        let setup = quiet_setup(&map, &out);
        let lineup = Lineup { seed, ..Lineup::one(Persona::default()) };
        let (with_encounters, found) = balanced(Level::playable(map, &setup)?, difficulty, lineup, &out)?;
        (map, balance) = (with_encounters, Some(found));
    }
    // A dungeon of tiles alone stays so, for every format to hold.
    if !map.contents().is_empty() {
        map = with_starting_numbers(map);
    }
    let (width, height) = (map.width(), map.height());
    // With no comments it would count as tiles alone, and take on the objects of the file that it replaces.
    let comments = (!map.contents().is_empty()).then(Vec::new);
    let locks = if locks > 0 { format!("{}, ", counted(locks as usize, "lock")) } else { String::new() };
    Export { map, comments, dtype: formats::Dtype::default(), lossy: false }.save(&out)?;
    output::note(format_args!(
        "wrote {}: {rooms} rooms, {locks}{style}, {width} × {height} tiles, seed {seed}",
        out.display()
    ));
    balance.as_ref().map_or(Ok(ExitCode::SUCCESS), report)
}
