//! Time and peak memory of the commands on the maps that have the most rooms, doors and changes. Needs GNU `time`.
//!
//! `cargo bench --bench worst -- [SIDE]`

#[path = "support/programs.rs"]
mod programs;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Context;
use formats::{Map, Pos, Tile};

use programs::programs;

const USUAL_SIDE: i32 = 4096;
const TARGET_MEGABYTES: f64 = 400.0;
const COMMANDS: [&str; 6] = [
    "validate a.npy",
    "validate --fix copy.npy",
    "info a.npy --format json",
    "diff a.npy b.npy",
    "diff a.npy b.npy --png diff.png",
    "merge a.npy copy.npy c.npy",
];

/// The tile at a place in one of three versions, which differ all over.
type Pattern = fn(Pos, i32) -> Tile;

const PATTERNS: [(&str, Pattern); 3] = [
    ("noise", |pos, version| {
        Tile::ALL[art::scatter(pos + Pos::new(version * 9000, 0)) as usize % Tile::ALL.len()]
    }),
    ("floor and wall", |pos, version| checkered(pos, version, Tile::Wall)),
    ("floor and door", |pos, version| checkered(pos, version, Tile::Door)),
];

fn checkered(pos: Pos, version: i32, other: Tile) -> Tile {
    match pos {
        Pos { x: 9, y: 9 } => Tile::Spawn,
        _ if (pos.x + pos.y + version) % 2 == 0 => Tile::Floor,
        _ if version == 2 => Tile::InnerWall,
        _ => other,
    }
}

/// Seconds and megabytes.
fn measure(program: &Path, line: &str, folder: &Path) -> anyhow::Result<(f64, f64)> {
    std::fs::copy(folder.join("b.npy"), folder.join("copy.npy"))?;
    let mut command = Command::new("time");
    command.args(["--quiet", "--format", "%e %M"]).arg(program).args(line.split(' '));
    let output = command.current_dir(folder).stdout(Stdio::null()).output().context("cannot run GNU time")?;
    let log = String::from_utf8_lossy(&output.stderr);
    anyhow::ensure!(matches!(output.status.code(), Some(0 | 1)), "{}", log.trim().replace('\n', " "));
    let (seconds, kibibytes) =
        log.lines().last().and_then(|line| line.split_once(' ')).context("no figures")?;
    Ok((seconds.parse()?, kibibytes.parse::<f64>()? * 1024.0 / 1e6))
}

fn main() -> anyhow::Result<ExitCode> {
    let side = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(USUAL_SIDE);
    let target = TARGET_MEGABYTES * (f64::from(side) / f64::from(USUAL_SIDE)).powi(2);
    let (folder, mut holds) = (tempfile::tempdir()?, true);
    for (name, pattern) in PATTERNS {
        for (version, file) in (0..).zip(["a.npy", "b.npy", "c.npy"]) {
            formats::save(&Map::from_fn(side, side, |pos| pattern(pos, version))?, folder.path().join(file))?;
        }
        println!("{name}, {side} × {side}");
        for line in COMMANDS {
            print!("  {line:32}");
            let mut is_within = false;
            for (which, program) in programs() {
                let figures = measure(&program, line, folder.path());
                is_within = figures.as_ref().is_ok_and(|&(_, megabytes)| megabytes < target);
                match figures {
                    Ok((seconds, megabytes)) => print!("  {which} {seconds:5.1} s {megabytes:5.0} MB"),
                    Err(error) => print!("  {which} failed: {error}"),
                }
            }
            println!();
            holds &= is_within;
        }
    }
    println!("target: under {target:.0} MB: {}", if holds { "met" } else { "missed" });
    Ok(ExitCode::from(u8::from(!holds)))
}
