//! `editor convert` of a generated dungeon to each format for an engine, and `editor info` of the result.
//!
//! `cargo bench -p doppelforge --bench export`

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: usize = 5;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for rooms in [13, 200] {
        let map = format!("{rooms}.ron");
        run(folder, &format!("generate {map} --rooms {rooms} --seed 1"));
        let size = formats::load(folder.join(&map)).unwrap().map().bounds();
        println!("{rooms} rooms, {} x {}", size.width(), size.height());
        for extension in ["tmx", "tmj", "ldtk", "json"] {
            let export = format!("{rooms}.{extension}");
            let write = median(|| {
                std::fs::remove_file(folder.join(&export)).ok();
                run(folder, &format!("convert {map} {export} --bake"))
            });
            let read = median(|| run(folder, &format!("info {export}")));
            let kilobytes = folder.join(&export).metadata().unwrap().len() / 1000;
            println!("  {extension}: {kilobytes} kB, baked in {write:.0?}, read in {read:.0?}");
        }
    }
}

fn median(measure: impl Fn() -> Duration) -> Duration {
    let mut times: Vec<Duration> = (0..RUNS).map(|_| measure()).collect();
    times.sort();
    times[RUNS / 2]
}

fn run(folder: &Path, arguments: &str) -> Duration {
    let began = Instant::now();
    let mut editor = Command::new(env!("CARGO_BIN_EXE_editor"));
    let output = editor.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    began.elapsed()
}
