//! `editor convert`: write maps in another format, optionally transposed, baked or with tiles replaced.

use std::collections::HashMap;
use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use art::Art;
use authoring::export::{Companions, bake};
use authoring::import::ArtWanted;
use authoring::kits::writing::keep_imported_art;
use authoring::kits::{Kits, path_after_move};
use authoring::project::Project;
use authoring::reading::Opened;
use authoring::validation::TargetGame;
use formats::{Dtype, Format, Map, Tile};

use super::input::{Reading, find_maps};
use super::kit_input::{kit_of, named_kit};
use super::saving::{Export, save};
use super::{output, target_game};

#[derive(clap::Args)]
pub(super) struct Args {
    /// IN, then OUT: the map to read, and the file to write or replace in the format of its extension. If OUT is a folder, any number of maps, folders and patterns may come before it
    // One list, because clap takes no flag between two positionals of which the first repeats.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The format to write into the folder OUT: npy, ron, tmx, tmj, ldtk, json, csv or png [default: each map's own]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// The integer type of a .npy file, such as u1, '<i4' or int64 [default: <i8]
    #[arg(long, value_name = "TYPE")]
    dtype: Option<Dtype>,

    /// Swap x and y, for an array that was indexed [y][x]
    #[arg(long)]
    transpose: bool,

    /// Write one tile in place of another, such as 7=6; may be repeated, and all apply at once
    #[arg(long, value_name = "OLD=NEW", value_delimiter = ',', value_parser = replacement)]
    replace: Vec<(Tile, Tile)>,

    /// Apply the safe fixes that make the map work in the published Infinite Doppelganger
    #[arg(long, ignore_case = true, value_parser = target_game::parser())]
    game: Option<TargetGame>,

    /// Add the walls and floors as they are drawn, as an art layer with its tileset, and the automatic enemies as objects, so that an engine needs none of our rules
    #[arg(long)]
    bake: bool,

    /// The seed that places the baked enemies [default: the map's own, or 1]
    #[arg(long, requires = "bake")]
    seed: Option<u64>,

    /// Drop what the new format cannot hold, such as names and encounters
    #[arg(long)]
    lossy: bool,

    #[command(flatten)]
    reading: Reading,
}

fn replacement(text: &str) -> Result<(Tile, Tile), &'static str> {
    let tile = |id: &str| Tile::from_id(id.trim().parse().ok()?);
    let pair = text.split_once('=').and_then(|(old, new)| tile(old).zip(tile(new)));
    pair.ok_or("expected two tile ids from 0 to 7, such as 7=6")
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let jobs = jobs(&args)?;
    let (mut has_failed, mut all_suit_game) = (false, true);
    for (input, output) in &jobs {
        match convert(input, output, &args, assets) {
            Ok(suits_game) => all_suit_game &= suits_game,
            Err(error) => {
                output::error(&error);
                has_failed = true;
            }
        }
    }
    Ok(if has_failed { ExitCode::from(2) } else { output::exit_code(!all_suit_game) })
}

/// Each map with the file that it becomes. Clashes are refused before anything is written.
fn jobs(args: &Args) -> anyhow::Result<Vec<(PathBuf, PathBuf)>> {
    let Some((out, inputs @ [_, ..])) = args.paths.split_last() else {
        bail!("name the map to read and the file to write: convert IN OUT");
    };
    let names_a_map = Format::of(out).is_ok();
    let is_folder =
        out.is_dir() || out.to_string_lossy().ends_with(is_separator) || args.to.is_some() && !names_a_map;
    if !is_folder {
        let [input] = inputs else {
            bail!("with several maps, the last argument must be a folder, not {}", out.display());
        };
        let format = Format::of(out)?;
        ensure!(args.to.is_none_or(|to| to == format), "`--to` names another format than {}", out.display());
        return Ok(vec![(input.clone(), out.clone())]);
    }
    let target = |input: &Path| {
        let same_name = out.join(input.file_name().unwrap_or_default());
        args.to.map_or(same_name.clone(), |format| same_name.with_extension(format.extension()))
    };
    let jobs: Vec<_> = find_maps(inputs)?.into_iter().map(|input| (input.clone(), target(&input))).collect();
    let mut sources = HashMap::new();
    for (input, output) in &jobs {
        // Windows and macOS take names that differ in case for one file.
        if let Some(other) = sources.insert(output.to_string_lossy().to_lowercase(), input) {
            bail!("{} and {} would both become {}", other.display(), input.display(), output.display());
        }
    }
    std::fs::create_dir_all(out).with_context(|| format!("cannot create the folder {}", out.display()))?;
    Ok(jobs)
}

/// Says whether the map suits the game that was asked for, if one was.
fn convert(input: &Path, output: &Path, args: &Args, assets: Option<&Path>) -> anyhow::Result<bool> {
    let format = Format::of(output)?;
    ensure!(
        args.dtype.is_none() || format == Format::Npy,
        "{}: `--dtype` is only for .npy files",
        output.display()
    );
    Project::reader(output).check_writable(output)?;
    let art = if format.holds_details() { ArtWanted::Yes } else { ArtWanted::No };
    let opened = args.reading.open(input, &art)?;
    let Opened { loaded, imported } = &opened;
    if format != Format::Ron && !loaded.comments().is_empty() {
        output::note(format_args!("{}: its comments are not map data, and are left out", input.display()));
    }
    let map = replaced(loaded.map().clone(), &args.replace)?;
    let mut map = if args.transpose { map.transposed() } else { map };
    let suits_game = args.game.map_or(Ok(true), |game| target_game::suit(&mut map, game, output))?;
    let companions = if args.bake {
        let seed = args.seed.or(map.details().seed).unwrap_or(level::DEFAULT_SEED);
        let kit = kit_of(&opened, input, &Kits::with_images());
        let baked = bake(&map, &kit, &Art::load(assets)?, seed, output);
        let companions;
        (map, companions) = baked.with_context(|| format!("{} cannot be baked", input.display()))?;
        companions
    } else if let Some(imported) = imported {
        keep_kit_true(&mut map, input, output);
        keep_imported_art(imported, &mut map, output)?;
        Companions::found_from(&map, output, output)
    } else {
        let companions = Companions::found_from(&map, input, output);
        keep_kit_true(&mut map, input, output);
        companions
    };

    let dtype = args.dtype.unwrap_or_default();
    if output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output)) {
        save(&map, &companions, output, loaded.save_options().dtype(dtype), args.lossy)?;
    } else {
        let comments = (Format::of(input)? == Format::Ron).then(|| loaded.comments().to_vec());
        Export { map, comments, dtype, lossy: args.lossy }.save_with(&companions, output)?;
    }
    for warning in &companions.warnings {
        output::warning(format_args!("{}: {warning}", output.display()));
    }
    Ok(suits_game)
}

/// Rewrites the kit's path for the output's folder, and warns if the kit is out of bounds from there.
fn keep_kit_true(map: &mut Map, input: &Path, output: &Path) {
    // Other formats are mostly written for a game, which has no use for the kit.
    let is_ron = Format::of(output).is_ok_and(|format| format == Format::Ron);
    if map.details().kit.is_none() && is_ron {
        Project::kit_left_behind(input, output).iter().for_each(output::warning);
    }
    let Some(moved) = map.details().kit.as_deref().and_then(|kit| path_after_move(kit, input, output)) else {
        return;
    };
    map.details_mut().kit = Some(moved);
    let kit = named_kit(map, output, &Kits::without_images());
    kit.error.iter().filter(|_| is_ron && kit.file.is_none()).for_each(output::warning);
}

fn replaced(map: Map, replacements: &[(Tile, Tile)]) -> anyhow::Result<Map> {
    if replacements.is_empty() {
        return Ok(map);
    }
    let mut table = Tile::ALL;
    for &(old, new) in replacements {
        let earlier = std::mem::replace(&mut table[usize::from(old.id())], new);
        ensure!(earlier == old || earlier == new, "`--replace` gives tile {} two replacements", old.id());
    }
    let mut changed = Map::from_fn(map.width(), map.height(), |pos| table[usize::from(map.tile(pos).id())])?;
    changed.details_mut().clone_from(map.details());
    *changed.layers_mut() = map.layers().to_vec();
    changed.set_file_origin(map.file_origin());
    Ok(changed)
}
