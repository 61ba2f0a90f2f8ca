//! `editor convert`: write maps in another format, optionally transposed or with tiles replaced.

use std::collections::HashMap;
use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use formats::{Dtype, ErrorKind, Format, Map, SaveOptions, Tile};

use super::input::{Reading, find_maps};
use super::output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// IN, then OUT: the map to read, and the file to write or replace in the format of its extension. If OUT is a folder, any number of maps, folders and patterns may come before it
    // One list, because clap takes no flag between two positionals of which the first repeats.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The format to write into the folder OUT: npy, ron, tmx, tmj, csv or png [default: each map's own]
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

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let jobs = jobs(&args)?;
    let mut failed = false;
    for (input, output) in &jobs {
        if let Err(error) = convert(input, output, &args) {
            output::error(&error);
            failed = true;
        }
    }
    Ok(if failed { ExitCode::from(2) } else { ExitCode::SUCCESS })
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

fn convert(input: &Path, output: &Path, args: &Args) -> anyhow::Result<()> {
    let format = Format::of(output)?;
    ensure!(
        args.dtype.is_none() || format == Format::Npy,
        "{}: `--dtype` is only for .npy files",
        output.display()
    );
    let loaded = args.reading.load(input)?;
    if format != Format::Ron && !loaded.comments().is_empty() {
        output::note(format_args!("{}: its comments are not map data, and are left out", input.display()));
    }
    let options = loaded.save_options().dtype(args.dtype.unwrap_or_default());
    let map = replaced(loaded.into_map(), &args.replace)?;
    save(&if args.transpose { map.transposed() } else { map }, output, options, args.lossy)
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
    Ok(changed)
}

/// Saves a map, and says what is lost whether or not `--lossy` allows it.
pub(super) fn save(map: &Map, path: &Path, options: SaveOptions, lossy: bool) -> anyhow::Result<()> {
    match formats::save_with(map, path, &options) {
        Err(loss) if loss.kind() == ErrorKind::Lossy => {
            ensure!(lossy, "{loss}; pass `--lossy` to go ahead");
            formats::save_with(map, path, &options.lossy(true))?;
            output::warning(format_args!("{loss}; dropped"));
            Ok(())
        }
        saved => Ok(saved?),
    }
}
