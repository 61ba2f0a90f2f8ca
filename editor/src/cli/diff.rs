//! `editor diff`: what changed between two maps.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use art::Art;
use authoring::diff::{Diff, before_and_after};
use authoring::import::ArtWanted;
use authoring::kits::{Kits, is_same_kit};
use authoring::project::Project;
use authoring::reading::Opened;
use authoring::render::write_png;
use authoring::validation::Problem;
use authoring::words::{counted, tile_name};
use formats::{Map, Pos, Rect};
use level::Setup;
use serde_json::{Value, json};

use super::input::Reading;
use super::kit_input::kit_to_show;
use super::output::{self, BOLD, Format, GREEN, RED, printable};
use crate::git;

/// Of each part of the report. JSON lists more.
const MAX_SHOWN: usize = 30;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The old map. Given alone, it is compared with its last commit
    #[arg(value_name = "A")]
    old: PathBuf,

    /// The new map, in any format
    #[arg(value_name = "B")]
    new: Option<PathBuf>,

    /// Also draw the changed part, before and after, into this picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// How to print the changes
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    crate::allocator::give_back_at_once();
    let new_path = args.new.as_ref().unwrap_or(&args.old);
    let before = match args.new {
        Some(_) => args.reading.open(&args.old, &ArtWanted::Yes)?,
        None => git::committed_map(&args.old, &args.reading.choices(), &ArtWanted::Yes)?,
    };
    let after = args.reading.open(new_path, &before.art_like_its())?;
    let kits = if args.png.is_some() { Kits::with_images() } else { Kits::without_images() };
    let kit = kit_to_show(&after, new_path, &kits);
    let validator = Project::for_map(new_path)?.validator().for_import(after.imported.as_ref());
    let [mut before, after] = comparable([before, after]);
    if is_same_kit([(&before, &args.old), (&after, new_path)]) {
        before.details_mut().kit.clone_from(&after.details().kit);
    }
    let diff = Diff::of_maps(&before, &after, &kit.setup(&Setup::default()), &validator);
    if let Some(png) = &args.png {
        output::check_picture_name(png, &[&args.old, new_path])?;
        let art = Art::load(assets)?.with_images(&kit.images);
        let picture = before_and_after([&before, &after], diff.patch.shift(), diff.area, &diff.layers, &art)?;
        formats::write_atomically(png, |out| write_png(&picture, out))?;
    }
    match args.format {
        Format::Human => output::print(text(&diff))?,
        Format::Json => output::print_json(&to_json(&diff))?,
    }
    Ok(output::exit_code(!diff.is_empty()))
}

/// A copy of an imported map names a kit for its art, where the original has that art in itself.
fn comparable(opened: [Opened; 2]) -> [Map; 2] {
    let has_imported = opened.iter().any(|opened| opened.imported.is_some());
    opened.map(|opened| {
        let mut map = opened.loaded.into_map();
        map.details_mut().kit.take_if(|_| has_imported);
        map
    })
}

pub(super) fn text(diff: &Diff) -> String {
    if diff.is_empty() {
        return "no differences".to_owned();
    }
    let mut lines = Vec::new();
    let mut section = |heading: String, items: Vec<String>, has_more: bool| {
        if !items.is_empty() {
            lines.push(heading);
            lines.extend(items.iter().take(MAX_SHOWN).map(|item| format!("  {}", printable(item))));
            lines.extend((has_more || items.len() > MAX_SHOWN).then(|| "  and more".to_owned()));
        }
    };
    let changed = counted(diff.changed_tiles(), "tile");
    let [first, last] = [diff.area.min, diff.area.max - Pos::new(1, 1)].map(|pos| diff.places.of(pos));
    let place = if first == last { format!("at {last}") } else { format!("from {first} to {last}") };
    let tiles = diff
        .tiles
        .iter()
        .map(|(before, after, count)| format!("{count:>7} {} → {}", tile_name(*before), tile_name(*after)));
    let rooms = diff.rooms.iter().map(|room| format!("{:7} {}", room.kind, room.message));
    let [old_enemies, enemies] = diff.enemies;
    let totals = (old_enemies != enemies).then(|| format!("enemies {old_enemies} → {enemies}"));
    let problems = |problems: &[Problem]| {
        problems
            .iter()
            .map(|problem| format!("{}[{}]: {}", problem.severity.name(), problem.rule.name, problem.message))
            .collect()
    };
    section(format!("{BOLD}map{BOLD:#}"), diff.details.iter().cloned().chain(totals).collect(), false);
    section(format!("{BOLD}{changed} changed{BOLD:#}, {place}"), tiles.collect(), false);
    section(format!("{BOLD}rooms{BOLD:#}"), rooms.collect(), diff.has_unlisted_rooms);
    let objects = diff.objects.iter().map(|change| change.message.clone()).collect();
    section(format!("{BOLD}objects{BOLD:#}"), objects, diff.has_unlisted_objects);
    section(
        format!("{BOLD}art{BOLD:#}"),
        diff.layers.iter().map(|layer| layer.message.clone()).collect(),
        false,
    );
    section(format!("{RED}new problems{RED:#}"), problems(&diff.new_problems), false);
    section(format!("{GREEN}mended problems{GREEN:#}"), problems(&diff.mended_problems), false);
    if lines.is_empty() {
        "only the entries of `rooms` changed, in ways that do not affect play".to_owned()
    } else {
        lines.join("\n")
    }
}

fn to_json(diff: &Diff) -> Value {
    let point = |pos: Pos| output::json_place(diff.places.file_pos(pos));
    let corners =
        |area: Rect| (!area.is_empty()).then(|| [point(area.min), point(area.max - Pos::new(1, 1))]);
    let problems = |problems: &[Problem]| {
        Value::from_iter(problems.iter().map(|Problem { rule, severity, message, tiles, count, .. }| {
            let tiles: Vec<_> = tiles.iter().copied().map(point).collect();
            json!({ "rule": rule.name, "severity": severity.name(), "message": message, "tiles": tiles, "count": count })
        }))
    };
    let tiles = diff
        .tiles
        .iter()
        .map(|(before, after, count)| json!({ "before": before.id(), "after": after.id(), "count": count }));
    let rooms = diff
        .rooms
        .iter()
        .map(|room| json!({ "change": room.kind, "message": room.message, "bounds": corners(room.area) }));
    let objects = diff.objects.iter().map(|change| {
        json!({ "change": change.kind, "ids": change.ids, "message": change.message, "bounds": corners(change.area) })
    });
    let layers = diff.layers.iter().map(|layer| {
        json!({ "change": layer.kind, "name": layer.name, "message": layer.message, "cells": layer.count, "bounds": corners(layer.area) })
    });
    json!({
        "same": diff.is_empty(),
        "shift": [diff.patch.shift().x, diff.patch.shift().y],
        "bounds": corners(diff.area),
        "tile_changes": Value::from_iter(tiles),
        "details": diff.details,
        "rooms": Value::from_iter(rooms),
        "all_rooms_listed": !diff.has_unlisted_rooms,
        "objects": Value::from_iter(objects),
        "all_objects_listed": !diff.has_unlisted_objects,
        "layers": Value::from_iter(layers),
        "enemies": { "before": diff.enemies[0], "after": diff.enemies[1] },
        "new_problems": problems(&diff.new_problems),
        "mended_problems": problems(&diff.mended_problems),
    })
}
