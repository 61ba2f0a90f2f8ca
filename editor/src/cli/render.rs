//! `editor render`: a picture of a map.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use art::{Art, TileStyle};
use authoring::analysis::{Analysis, AnalysisOptions};
use authoring::import::ArtWanted;
use authoring::kits::Kits;
use authoring::overlays::{self, Extent, Medium, OverlayInput};
use authoring::project::Project;
use authoring::render::{MAX_SCALE, Picture, paint, write_png};
use clap::builder::{PossibleValue, PossibleValuesParser};
use level::align::drawn_bounds;

use super::input::Reading;
use super::kit_input::kit_to_show;

/// With no `--scale`, the picture's longer side stays within this if it can.
const DEFAULT_SIDE_PIXELS: u32 = 4096;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map to draw
    map: PathBuf,

    /// The picture to write
    #[arg(value_name = "OUT.png")]
    out: PathBuf,

    /// Pixels a tile [default: 16 or what the kit's tilesets need, or fewer to stay within 4096 pixels a side]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SCALE)))]
    scale: Option<u32>,

    /// What to draw over the map, separated by commas; alone, it means rooms
    #[arg(long, value_delimiter = ',', num_args = 0..=1, default_missing_value = "rooms", ignore_case = true)]
    #[arg(value_parser = overlay_names())]
    overlay: Vec<String>,

    /// The game's seed, which places the enemies [default: the map's own, or 1]
    #[arg(long)]
    seed: Option<u64>,

    /// Draw one colour a tile instead of the art
    #[arg(long)]
    flat: bool,

    /// Leave out the void around the dungeon
    #[arg(long)]
    crop: bool,

    #[command(flatten)]
    reading: Reading,
}

fn overlay_names() -> PossibleValuesParser {
    let names = overlays::ALL
        .iter()
        .filter_map(|overlay| Some(PossibleValue::new(overlay.name).help(overlay.in_pictures?)));
    PossibleValuesParser::new(names)
}

/// `--overlay` may stand alone, and clap would take a file's name after it for its value. Every map and
/// picture has an extension, and no overlay's name has a dot.
pub(super) fn with_bare_overlay_spelt_out(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for index in 1..arguments.len() {
        if arguments[index - 1] == "--overlay" && arguments[index].as_encoded_bytes().contains(&b'.') {
            arguments[index - 1] = "--overlay=rooms".into();
        }
    }
    arguments
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    super::output::check_picture_name(&args.out, &[&args.map])?;
    let opened = args.reading.open(&args.map, &ArtWanted::Yes)?;
    let kit = kit_to_show(&opened, &args.map, &Kits::with_images());
    let map = opened.loaded.into_map();
    let drawn = args.crop.then(|| drawn_bounds(&map)).flatten();
    let area = drawn.map_or(map.bounds(), |drawn| drawn.grown(1).intersection(map.bounds()));
    let style = if args.flat { TileStyle::Flat } else { TileStyle::Art };
    let art = Art::load(assets)?.with_images(&kit.images);
    let scale = args.scale.unwrap_or(Picture::scale_to_fit(area, DEFAULT_SIDE_PIXELS, &art));
    let picture = Picture::new(&map, area, &art, style, scale);
    let mut picture = picture.with_context(|| args.map.display().to_string())?;

    if !args.overlay.is_empty() || !map.details().objects.is_empty() {
        let is_chosen = |name: &str| args.overlay.iter().any(|chosen| chosen.eq_ignore_ascii_case(name));
        let mut options = AnalysisOptions {
            setup: kit.setup(&Default::default()),
            seed: args.seed.or(map.details().seed).unwrap_or(level::DEFAULT_SEED),
            extras: overlays::extras_for(is_chosen),
            ..Default::default()
        };
        // A broken project file fails only the overlay that depends on it.
        if is_chosen("problems") {
            options.validator = Project::for_map(&args.map)?.validator().for_import(opened.imported.as_ref());
        } else {
            options.validator = options.validator.without_proof();
        }
        options.validator.lacks_kit = kit.is_stand_in;
        let analysis = Analysis::of(map, &options);
        let extent = Extent { area, points_per_tile: scale as f32, medium: Medium::Picture };
        paint(&mut picture, &overlays::draw(&OverlayInput::new(&analysis, extent), is_chosen));
    }
    formats::write_atomically(&args.out, |out| write_png(&picture.into_image(), out))?;
    Ok(ExitCode::SUCCESS)
}
