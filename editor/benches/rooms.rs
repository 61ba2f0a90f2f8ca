//! How long the preview takes to follow the pointer while a room is dragged, with its corridors and its warnings.
//!
//! `cargo bench -p doppelforge --bench rooms -- [MAP]`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use authoring::editing::{Document, Keys, Tool, Toolbox, Workbench};
use formats::{Map, Pos, Rect};
use level::layout::{Layout, RoomKind};
use sim::generator::{DungeonRequest, generate};

const MOST_ROOMS: usize = 20;
/// The pointer goes round a square that reaches this far from where the drag began.
const REACH: i32 = 10;
/// One frame at 60 a second.
const TARGET_MILLISECONDS: f64 = 16.7;

/// The time of each move of the pointer, shortest first.
fn drag_rooms(map: Map) -> Vec<Duration> {
    let layout = Layout::of(&map);
    let mut bench = Workbench::new(Document::untitled(map));
    let toolbox = Toolbox { tool: Tool::EditRooms, ..Toolbox::default() };
    let square = Rect::new(Pos::ZERO, 1, 1).grown(REACH);
    let mut times = Vec::new();
    for (room, _) in layout.rooms().filter(|(_, room)| room.kind() != RoomKind::Passage).take(MOST_ROOMS) {
        let start = layout.central_tile(room);
        bench.press(&toolbox, start, Keys::default());
        for offset in square.positions().filter(|&offset| !square.grown(-1).contains(offset)) {
            let began = Instant::now();
            bench.drag(start + offset, Keys::default());
            times.push(began.elapsed());
        }
        bench.cancel();
    }
    times.sort();
    times
}

fn main() -> anyhow::Result<ExitCode> {
    let named = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let path = named.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/fortress.npy").into());
    let map = formats::load(path)?.into_map();
    let cases = [
        ("the map", map.clone()),
        ("the map, in 4096 × 4096", map.reframed(Rect::new(Pos::new(-1024, -1024), 4096, 4096))?),
        ("200 generated rooms", generate(&DungeonRequest { rooms: 200, ..DungeonRequest::default() })?),
    ];
    let mut holds = true;
    println!("{:24} median ms   p99 ms   longest ms", "");
    for (name, map) in cases {
        let times = drag_rooms(map);
        anyhow::ensure!(!times.is_empty(), "{name} has no room to drag");
        let [median, p99, longest] = [0.5, 0.99, 1.0]
            .map(|share| times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0);
        println!("{name:24} {median:9.2} {p99:8.2} {longest:12.2}");
        holds &= p99 < TARGET_MILLISECONDS;
    }
    println!("target: p99 under {TARGET_MILLISECONDS} ms: {}", if holds { "met" } else { "missed" });
    Ok(ExitCode::from(u8::from(!holds)))
}
