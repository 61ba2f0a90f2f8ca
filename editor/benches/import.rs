//! `editor validate` on LDtk projects of 200 and 2,000 levels, as one world and as a map each.
//!
//! `cargo bench -p doppelforge --bench import`

#[path = "../tests/support/ldtk.rs"]
mod ldtk;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: usize = 5;
const WIDTH: usize = 32;
const HEIGHT: usize = 16;
const LEVELS_IN_ROW: usize = 50;

fn main() {
    for layout in ["GridVania", "LinearHorizontal"] {
        for count in [200, 2000] {
            let folder = tempfile::tempdir().unwrap();
            let levels = (0..count).map(|index| level(index, count, layout != "GridVania")).collect();
            let text = ldtk::project(layout, levels).to_string();
            std::fs::write(folder.path().join("world.ldtk"), &text).unwrap();
            run(folder.path(), "import-setup");
            let mut times: Vec<Duration> = (0..RUNS).map(|_| run(folder.path(), "validate")).collect();
            times.sort();
            println!("{layout}, {count} levels, {} MB: {:.0?}", text.len() / 1_000_000, times[RUNS / 2]);
        }
    }
}

/// Two rooms with a gate between them and its button, open to the neighbours on all sides.
fn level(index: usize, count: usize, stands_alone: bool) -> serde_json::Value {
    let symbol = |x: usize, y: usize| match (x, y) {
        (3, 3) if index == 0 || stands_alone => 'S',
        (20, 3) if index == count - 1 || stands_alone => 'X',
        (5, 5) => 'b',
        (16, 8) => 'G',
        (8, _) | (_, 8) => '.',
        _ if [0, 16, WIDTH - 1].contains(&x) || [0, HEIGHT - 1].contains(&y) => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..HEIGHT).map(|y| (0..WIDTH).map(|x| symbol(x, y)).collect()).collect();
    let corner = [index % LEVELS_IN_ROW * WIDTH, index / LEVELS_IN_ROW * HEIGHT].map(|cell| cell as i32);
    ldtk::level(&format!("Level_{index}"), corner, &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

fn run(folder: &Path, command: &str) -> Duration {
    let began = Instant::now();
    let mut editor = Command::new(env!("CARGO_BIN_EXE_editor"));
    let output = editor.args([command, "world.ldtk"]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    began.elapsed()
}
