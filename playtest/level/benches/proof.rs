//! How long the proof takes, from a map to its verdict, on ordinary dungeons and on the worst that we know.

#[expect(dead_code, reason = "the random maps are for the tests")]
#[path = "../tests/support/puzzles.rs"]
mod puzzles;

use std::time::Instant;

use formats::{Map, Object, Pos, Value};
use level::proof::Verdict;
use level::{Level, Setup};
use puzzles::{Grid, Room};

const RUNS: usize = 5;

fn main() {
    let bundled = ["1-gatehouse", "2-undercroft", "3-throne"].map(|name| {
        let path = format!("{}/../../maps/campaign/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        (name, 16, formats::load(path).expect("the map is bundled").into_map())
    });
    let built = [
        ("60 rooms, 8 small keys, 3 named", 50, wings(8, 6, 3)),
        ("210 rooms, 30 small keys, each wing repays", 1000, wings(30, 6, 1)),
        ("20 levers, each with a gate", 5000, levers(20, 1)),
        ("20 levers, each with three gates", 5000, levers(20, 3)),
        ("30 small keys, 30 alike side rooms", 5000, free_choice(30, 30)),
        ("30 small keys, a mesh of 84 locks", 5000, mesh(7, 30)),
    ];
    println!("{:44} {:>10} {:>10}  verdict", "map", "median", "target");
    for (name, target, map) in bundled.into_iter().chain(built) {
        let mut runs: Vec<_> = (0..RUNS).map(|_| prove(&map)).collect();
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (milliseconds, verdict) = runs[RUNS / 2];
        println!("{name:44} {milliseconds:>7.2} ms {target:>7} ms  {verdict}");
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter(|line| line.starts_with("VmHWM"))
        .for_each(|line| println!("peak memory {}", &line[6..].trim()));
}

fn prove(map: &Map) -> (f64, &'static str) {
    let began = Instant::now();
    let level = Level::lenient(map.clone(), &Setup::default()).0;
    let verdict = match level.proof().verdict {
        Verdict::Safe => "safe",
        Verdict::Unwinnable(_) => "unwinnable",
        Verdict::SoftLock { .. } => "soft-lock",
        Verdict::Unproven => "unproven",
        Verdict::NothingToProve => "nothing to prove",
    };
    (began.elapsed().as_secs_f64() * 1000.0, verdict)
}

fn beside_middle(room: Room) -> Pos {
    Grid::middle(room) + Pos::new(1, 1)
}

/// A hall of `length` rooms between the start and the boss, with no door to the boss yet.
fn hall(length: i32, rows: i32) -> Grid {
    let mut grid = Grid::new(length + 2, rows, (0, 0), (length + 1, 0));
    (0..length).for_each(|x| _ = grid.door((x, 0), (x + 1, 0)));
    grid
}

fn lock(grid: &mut Grid, a: Room, b: Room, name: &str) {
    let door = grid.door(a, b);
    grid.add(Object::new("lock", door).with("name", name));
}

/// Each wing costs a small key and holds the next. The first few hold the named keys of the boss's doors too.
fn wings(count: i32, depth: i32, named: i32) -> Map {
    let mut grid = hall(count + named - 1, depth + 1);
    grid.add(Object::new("key", beside_middle((0, 0))));
    for x in 1..=count {
        lock(&mut grid, (x, 0), (x, 1), "");
        (1..depth).for_each(|y| _ = grid.door((x, y), (x, y + 1)));
        grid.add(Object::new("key", beside_middle((x, depth))));
    }
    for number in 0..named {
        let name = format!("rune {number}");
        grid.add(Object::new("key", Grid::middle((number + 1, depth))).with("name", name.as_str()));
        lock(&mut grid, (count + number, 0), (count + number + 1, 0), &name);
    }
    grid.map
}

/// A row of gates, and in the start's wing levers that each flip `each` of them.
fn levers(count: i32, each: usize) -> Map {
    let mut grid = Grid::new(count + 1, count + 1, (0, 0), (count, 0));
    let mut gate = |x| {
        let door = grid.door((x, 0), (x + 1, 0));
        Value::Text(grid.add(Object::new("gate", door)))
    };
    let gates: Vec<_> = (0..count).map(&mut gate).collect();
    for y in 0..count {
        grid.door((0, y), (0, y + 1));
        let targets = gates.iter().skip(y as usize).take(each).cloned().collect();
        grid.add(Object::new("lever", Grid::middle((0, y + 1))).with("targets", Value::List(targets)));
    }
    grid.map
}

fn hand_out_keys(grid: &mut Grid, count: i32) {
    (0..count).for_each(|_| _ = grid.add(Object::new("key", beside_middle((0, 0)))));
}

/// One key too few for every side room and the boss.
fn free_choice(keys: i32, rooms: i32) -> Map {
    let mut grid = hall(rooms, 2);
    hand_out_keys(&mut grid, keys);
    (1..=rooms).for_each(|x| lock(&mut grid, (x, 0), (x, 1), ""));
    lock(&mut grid, (rooms, 0), (rooms + 1, 0), "");
    grid.map
}

/// A square of rooms with a lock in every wall.
fn mesh(side: i32, keys: i32) -> Map {
    let mut grid = Grid::new(side, side, (0, 0), (side - 1, side - 1));
    hand_out_keys(&mut grid, keys);
    for (along, across) in (0..side - 1).flat_map(|along| (0..side).map(move |across| (along, across))) {
        lock(&mut grid, (along, across), (along + 1, across), "");
        lock(&mut grid, (across, along), (across, along + 1), "");
    }
    grid.map
}
