//! `editor info`: a map's size, rooms and enemies.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use authoring::diff::total_enemies;
use authoring::enemies::count_by_species;
use authoring::import::ArtWanted;
use authoring::kits::Kits;
use authoring::naming::noun;
use authoring::room_count::RoomCount;
use authoring::words::counted;
use formats::{Map, Pos, Value};
use level::layout::{Layout, Room, RoomId};
use level::{Level, ModeKind, Setup};
use serde::{Serialize, Serializer};

use super::input::Reading;
use super::kit_input::kit_to_show;
use super::output::{self, BOLD, Format, printable};

/// In the table. JSON lists them all.
const MAX_ROOMS_SHOWN: usize = 200;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map to describe
    map: PathBuf,

    /// How to print it
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let opened = args.reading.open(&args.map, &ArtWanted::Yes)?;
    let kit = kit_to_show(&opened, &args.map, &Kits::without_images());
    // As a dungeon, since other modes pass over objects.
    let choices = Setup { mode: Some(ModeKind::Dungeon), ..Setup::default() };
    let level = Level::lenient(opened.loaded.into_map(), &kit.setup(&choices)).0;
    let kit_file = kit.file.as_ref().map(|file| file.display().to_string());
    let Level { map, layout, .. } = &level;
    match args.format {
        Format::Human => {
            output::print(table(&printable(args.map.display()), kit_file.as_deref(), map, layout))?
        }
        Format::Json => output::print_json(&Info {
            path: &args.map.to_string_lossy(),
            width: map.width(),
            height: map.height(),
            name: map.details().name.as_deref(),
            mode: map.details().mode.as_deref().unwrap_or(ModeKind::default().name()),
            kit: kit_file.as_deref(),
            doors: layout.doors().len(),
            enemies: total_enemies(layout),
            spawn: layout.spawn().map(|pos| output::json_place(map.file_pos(pos))),
            boss: layout.boss().map(|(_, pos)| output::json_place(map.file_pos(pos))),
            seed: map.details().seed,
            rooms: &level,
            objects: &level,
        })?,
    }
    Ok(ExitCode::SUCCESS)
}

fn table(path: &str, kit_file: Option<&str>, map: &Map, layout: &Layout) -> String {
    let details = map.details();
    let place = |pos: Option<Pos>| pos.map_or("none".to_owned(), |pos| map.place(pos).to_string());
    let facts = [
        ("name", details.name.as_ref().map(printable)),
        ("mode", details.mode.as_ref().map(printable)),
        ("kit", kit_file.map(printable)),
        ("size", Some(format!("{} × {}", map.width(), map.height()))),
        ("rooms", Some(rooms_in_words(RoomCount::of(map, layout)))),
        ("doors", Some(layout.doors().len().to_string())),
        ("enemies", Some(total_enemies(layout).to_string())),
        ("objects", objects_in_words(map)),
        ("seed", details.seed.map(|seed| seed.to_string())),
        ("spawn", Some(place(layout.spawn()))),
        ("boss", Some(place(layout.boss().map(|(_, spawner)| spawner)))),
    ];
    let mut lines = vec![format!("{BOLD}{path}{BOLD:#}")];
    lines.extend(facts.into_iter().filter_map(|(fact, value)| Some(format!("  {fact:8} {}", value?))));
    if layout.rooms().len() > 0 {
        lines.push(format!("\n{BOLD}  room  kind       area  centre        enemies  name{BOLD:#}"));
    }
    for (id, room) in layout.rooms().take(MAX_ROOMS_SHOWN) {
        let [x, y] = center_in_file(map, room);
        let (kind, area, centre) = (room.kind().name(), room.area(), format!("({x:.0}, {y:.0})"));
        let name = printable(layout.name(id).unwrap_or_default());
        let reach = if layout.is_reachable(id) { "" } else { " (unreachable)" };
        let row = format!(
            "  {:>4}  {kind:7} {area:>7}  {centre:12}  {:>7}  {name}{reach}",
            id.0,
            layout.enemies(id)
        );
        lines.push(row.trim_end().to_owned());
    }
    if let Some(more @ 1..) = layout.rooms().len().checked_sub(MAX_ROOMS_SHOWN) {
        lines.push(format!("  and {}; `--format json` lists them all", counted(more, "more room")));
    }
    lines.join("\n")
}

/// "10, and 9 corridors". The table numbers both.
fn rooms_in_words(RoomCount { rooms, corridors }: RoomCount) -> String {
    if corridors == 0 {
        rooms.to_string()
    } else {
        format!("{rooms}, and {}", counted(corridors, "corridor"))
    }
}

/// "1 red key, 2 levers".
fn objects_in_words(map: &Map) -> Option<String> {
    const MAX_NOUNS: usize = 40;
    let mut counts = BTreeMap::new();
    map.details().objects.values().for_each(|object| *counts.entry(noun(object)).or_default() += 1);
    let listed = counts.iter().take(MAX_NOUNS).map(|(noun, &count)| printable(counted(count, noun)));
    listed
        .chain((counts.len() > MAX_NOUNS).then(|| "and more".to_owned()))
        .reduce(|list, next| format!("{list}, {next}"))
}

fn center_in_file(map: &Map, room: Room) -> [f64; 2] {
    let ([x, y], origin) = (room.center(), map.file_pos(Pos::ZERO));
    [x + f64::from(origin.x), y + f64::from(origin.y)]
}

#[derive(Serialize)]
struct Info<'a> {
    path: &'a str,
    width: i32,
    height: i32,
    name: Option<&'a str>,
    mode: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kit: Option<&'a str>,
    doors: usize,
    enemies: u64,
    spawn: Option<[i32; 2]>,
    boss: Option<[i32; 2]>,
    seed: Option<u64>,
    #[serde(serialize_with = "stream_rooms")]
    rooms: &'a Level,
    #[serde(serialize_with = "stream_objects")]
    objects: &'a Level,
}

#[derive(Serialize)]
struct RoomInfo<'a> {
    id: u32,
    kind: &'a str,
    area: u32,
    center: [f64; 2],
    enemies: u32,
    name: Option<&'a str>,
    reachable: bool,
    /// Its first and last corners, both inside.
    bounds: [[i32; 2]; 2],
    neighbours: Vec<RoomId>,
    enemies_by_kind: BTreeMap<String, u32>,
}

fn stream_rooms<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    let (map, layout, neighbours) = (&level.map, &level.layout, level.layout.neighbours());
    serializer.collect_seq(layout.rooms().map(|(id, room)| {
        RoomInfo {
            id: id.0,
            kind: room.kind().name(),
            area: room.area(),
            center: center_in_file(map, room),
            enemies: layout.enemies(id),
            name: layout.name(id),
            reachable: layout.is_reachable(id),
            bounds: [room.bounds().min, room.bounds().max - Pos::new(1, 1)]
                .map(|pos| output::json_place(map.file_pos(pos))),
            neighbours: neighbours.of_room(id),
            enemies_by_kind: count_by_species(level, id, level.seed()),
        }
    }))
}

#[derive(Serialize)]
struct ObjectInfo<'a> {
    id: &'a str,
    kind: &'a str,
    at: [i32; 2],
    fields: BTreeMap<&'a str, serde_json::Value>,
    room: Option<RoomId>,
}

fn stream_objects<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    let objects = level.map.details().objects.iter().zip(level.layout.things().iter());
    serializer.collect_seq(objects.map(|((id, object), (_, thing))| ObjectInfo {
        id,
        kind: &object.kind,
        at: output::json_place(level.map.file_pos(object.at)),
        fields: object.fields.iter().map(|(name, value)| (name.as_str(), in_json(value))).collect(),
        room: thing.room,
    }))
}

fn in_json(value: &Value) -> serde_json::Value {
    match value {
        &Value::Bool(flag) => flag.into(),
        &Value::Number(number) if number == (number as i64) as f64 => (number as i64).into(),
        &Value::Number(number) => number.into(),
        Value::List(items) => items.iter().map(in_json).collect(),
        other => other.as_text().into(),
    }
}
