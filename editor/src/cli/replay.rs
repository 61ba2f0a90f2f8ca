//! `editor replay`: watch recordings, or print what happened in them.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use authoring::recordings;
use authoring::words::{clock, counted};
use glam::Vec2;
use level::grid::tile_at;
use level::{Level, ModeKind, Rules};
use serde::Serialize;
use sim::recording::{Recording, Stage};
use sim::time::{Tick, seconds};
use sim::trial::Tally;

use super::output::{self, Format, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Recordings, as `serve --record` and the editor write them. Those of one map are shown together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print statistics instead of opening a window
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

pub(super) fn run(args: Args, assets: Option<&Path>) -> anyhow::Result<ExitCode> {
    let Some(format) = args.format else { return watch(&args.files, assets).map(|()| ExitCode::SUCCESS) };
    let read = |path: &PathBuf| Ok(FileReport::of(path, &recordings::load(path)?));
    let files = args.files.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
    match format {
        Format::Json => output::print_json(&ReplayReport { files })?,
        Format::Human => files.iter().try_for_each(|file| output::print(file.in_words()?.trim_end()))?,
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(feature = "gui")]
fn watch(files: &[PathBuf], assets: Option<&Path>) -> anyhow::Result<()> {
    let recordings = recordings::NamedRecording::load_all(files)?;
    crate::window::run(assets, |editor| editor.show_recordings(recordings))
}

#[cfg(not(feature = "gui"))]
fn watch(_: &[PathBuf], _: Option<&Path>) -> anyhow::Result<()> {
    anyhow::bail!("this build has no windows; `--format human` or `--format json` prints the statistics")
}

#[derive(Serialize)]
struct ReplayReport {
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    path: String,
    ticks: Tick,
    seconds: f32,
    cut_short: bool,
    player_names: Vec<String>,
    wins: usize,
    deaths: usize,
    stages: Vec<StageReport>,
}

#[derive(Serialize)]
struct StageReport {
    mode: &'static str,
    width: i32,
    height: i32,
    damage: f64,
    death_tiles: Vec<[i32; 2]>,
    rooms: Vec<RoomReport>,
    notes: Vec<NoteReport>,
}

#[derive(Serialize)]
struct RoomReport {
    id: u32,
    kind: &'static str,
    name: Option<String>,
    seconds: f64,
    damage: f64,
    deaths: u64,
}

#[derive(Serialize)]
struct NoteReport {
    author: String,
    text: String,
    tile: [i32; 2],
    seconds: f32,
}

fn tile(point: Vec2) -> [i32; 2] {
    [tile_at(point).x, tile_at(point).y]
}

impl StageReport {
    fn of(stage: &Stage) -> StageReport {
        let layout = Level::new(stage.map.clone(), ModeKind::Dungeon, Rules::of(stage.kit.read())).layout;
        let tally = Tally::of_recorded(stage, &layout);
        let rooms = tally.rooms.iter().map(|(&id, room)| RoomReport {
            id: id.0,
            kind: layout.room(id).kind().name(),
            name: layout.name(id).map(str::to_owned),
            seconds: room.stats.seconds(),
            damage: room.stats.damage(),
            deaths: room.stats.deaths,
        });
        let notes = stage.notes.iter().map(|note| NoteReport {
            author: note.author.clone(),
            text: note.text.clone(),
            tile: tile(note.pos),
            seconds: seconds(note.tick),
        });
        StageReport {
            mode: stage.mode.name(),
            width: stage.map.width(),
            height: stage.map.height(),
            damage: tally.stats.damage(),
            death_tiles: stage.deaths.iter().map(|death| tile(death.pos)).collect(),
            rooms: rooms.collect(),
            notes: notes.collect(),
        }
    }
}

impl FileReport {
    fn of(path: &Path, recording: &Recording) -> FileReport {
        FileReport {
            path: path.display().to_string(),
            ticks: recording.ticks,
            seconds: seconds(recording.ticks),
            cut_short: recording.is_cut_short,
            player_names: recording.names.values().cloned().collect(),
            wins: recording.stages.iter().map(|stage| stage.wins.len()).sum(),
            deaths: recording.stages.iter().map(|stage| stage.deaths.len()).sum(),
            stages: recording.stages.iter().map(StageReport::of).collect(),
        }
    }

    fn in_words(&self) -> Result<String, std::fmt::Error> {
        let counts = [(self.player_names.len(), "player"), (self.wins, "win"), (self.deaths, "death")];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        let ending = if self.cut_short { ", cut short" } else { "" };
        let mut text = format!("{}: {}, {counts}{ending}\n", printable(&self.path), clock(self.seconds));
        for stage in &self.stages {
            writeln!(text, "  {}, {} × {}", stage.mode, stage.width, stage.height)?;
            writeln!(text, "  room  kind       time  damage  deaths")?;
            for RoomReport { id, kind, name, seconds, damage, deaths } in &stage.rooms {
                let (time, name) = (clock(*seconds as f32), printable(name.as_deref().unwrap_or_default()));
                writeln!(
                    text,
                    "{}",
                    format!("{id:6}  {kind:8}{time:>7}{damage:8.0}{deaths:8}  {name}").trim_end()
                )?;
            }
            for NoteReport { author, text: words, tile: [x, y], seconds } in &stage.notes {
                writeln!(
                    text,
                    "  {} at ({x}, {y}), {}: {}",
                    clock(*seconds),
                    printable(author),
                    printable(words)
                )?;
            }
        }
        Ok(text)
    }
}
