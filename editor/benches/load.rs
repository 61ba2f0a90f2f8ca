//! A server under load: `editor serve` and `editor join --bots` as two processes on this machine.
//!
//! `cargo bench -p doppelforge --bench load -- [MAP] [CASE...]`, where a case is a number of players or
//! `modes`. Memory and processor time are read from `/proc`, so they show on Linux only.

#[path = "support/programs.rs"]
mod programs;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;

use serde_json::Value;

const SECONDS: u64 = 30;

fn main() {
    let mut cases: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let named_map = cases.iter().position(|case| case.contains('.')).map(|index| cases.remove(index));
    let map = named_map.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/fortress.npy").into());
    if cases.is_empty() {
        cases = ["32", "256", "modes"].map(String::from).into();
    }
    for case in cases {
        match case.as_str() {
            "modes" => in_every_mode(&map),
            players => measure(
                &map,
                players.parse().expect("a number of players or `modes`"),
                &["--mode", "dungeon"],
            ),
        }
    }
}

fn editor(program: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).args(["--format", "json"]).stdout(Stdio::piped());
    command
}

/// The server, and its invite.
fn serve(program: &Path, map: &str, seconds: u64, options: &[&str]) -> (Child, String) {
    let mut command = editor(
        program,
        &["serve", map, "--bind", "127.0.0.1:0", "--max-players", "4096", "--seconds", &seconds.to_string()],
    );
    let mut server = command.args(options).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(server.stderr.take().unwrap()).lines().map_while(Result::ok);
    let invite = log.find(|line| line.contains("doppelforge://")).expect("the server starts");
    thread::spawn(|| log.for_each(drop));
    (server, invite)
}

fn bots(program: &Path, invite: &str, count: u32, seconds: u64) -> Child {
    editor(program, &["join", invite, "--bots", &count.to_string(), "--seconds", &seconds.to_string()])
        .spawn()
        .unwrap()
}

fn report(process: Child) -> Value {
    serde_json::from_slice(&process.wait_with_output().unwrap().stdout).unwrap()
}

fn megabytes(process: &Child, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}

fn processor_seconds(process: &Child) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap_or_default();
    stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

fn measure(map: &str, players: u32, options: &[&str]) {
    for (which, program) in programs::programs() {
        print!("{which}: ");
        measure_program(&program, map, players, options);
    }
}

fn measure_program(program: &Path, map: &str, players: u32, options: &[&str]) {
    let (server, invite) = serve(program, map, SECONDS + 3 + u64::from(players) / 200, options);
    let clients = report(bots(program, &invite, players, SECONDS));
    let (peak, cores) = (megabytes(&server, "VmHWM:"), processor_seconds(&server) / SECONDS as f64);
    let server = report(server);
    let number = |value: &Value| value.as_f64().unwrap();
    println!(
        "{}, {players} players: {} joined, {} dropped; each {:.1} snapshots/s, {:.1} kB/s; \
         {:.1} ticks/s, tick p50 {} ms, p99 {} ms; server {peak:.0} MB, {cores:.2} cores",
        options[1],
        clients["joined"],
        clients["dropped"],
        number(&clients["snapshots_per_second"]),
        number(&clients["bytes_per_second"]) / 1000.0,
        number(&server["ticks"]) / number(&server["seconds"]),
        server["tick_ms"]["p50"],
        server["tick_ms"]["p99"],
    );
}

fn in_every_mode(map: &str) {
    let rules = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rules, "(arena: (food_per_100_tiles: 100, max_food: 2000))").unwrap();
    for mode in ["arena", "duel", "endless"] {
        measure(map, 32, &["--mode", mode, "--rules", rules.path().to_str().unwrap()]);
    }
}
