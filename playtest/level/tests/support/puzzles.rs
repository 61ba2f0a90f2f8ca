//! Maps of small rooms in rows and columns, with keys, locks and the rest thrown in.

use formats::{Map, Object, Pos, Rect, Tile, Value};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) type Room = (i32, i32);

/// Rooms of 3 × 3 tiles, at first with no doors.
pub(crate) struct Grid {
    pub(crate) map: Map,
}

impl Grid {
    pub(crate) fn new(columns: i32, rows: i32, spawn: Room, boss: Room) -> Grid {
        let mut map = Map::new(4 * columns + 5, 4 * rows + 5).unwrap();
        map.fill(map.bounds().grown(-2), Tile::Wall);
        for room in Rect::new(Pos::ZERO, columns, rows).positions() {
            map.fill(Rect::new(Grid::middle((room.x, room.y)), 1, 1).grown(1), Tile::Floor);
        }
        map.set(Grid::middle(spawn), Tile::Spawn);
        map.set(Grid::middle(boss), Tile::Boss);
        Grid { map }
    }

    pub(crate) fn middle((x, y): Room) -> Pos {
        Pos::new(4 * x + 4, 4 * y + 4)
    }

    pub(crate) fn door(&mut self, a: Room, b: Room) -> Pos {
        let at = Grid::middle(a) + Pos::new(2 * (b.0 - a.0), 2 * (b.1 - a.1));
        self.map.set(at, Tile::Door);
        at
    }

    /// Its id is its kind and a number.
    pub(crate) fn add(&mut self, object: Object) -> String {
        let id = format!("{}-{}", object.kind, self.map.details().objects.len());
        self.map.details_mut().objects.insert(id.clone(), object);
        id
    }
}

/// Up to twelve rooms with every kind that decides progress, placed at random.
pub(crate) fn tangle(seed: u64) -> Map {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (columns, rows) = (rng.random_range(3..=4), 3);
    let mut grid = Grid::new(columns, rows, (0, 0), (columns - 1, rows - 1));
    let rooms: Vec<Room> = (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))).collect();
    let mut doors = dig_doors(&mut grid, &rooms, rng);
    doors.shuffle(rng);
    let floor = rooms[..rooms.len() - 1]
        .iter()
        .flat_map(|&room| Rect::new(Grid::middle(room), 1, 1).grown(1).positions());
    let mut free: Vec<_> = floor.filter(|&tile| grid.map.tile(tile) == Tile::Floor).collect();
    free.shuffle(rng);

    // Each map has only some of the kinds, or the shortcuts that a lever or a one-way rules out would go untested.
    let mut kinds = vec!["small", "small", "small", "named", "switch", "lever", "one-way", "one-way"];
    for kind in ["lever", "one-way", "small"] {
        if rng.random_bool(0.35) {
            kinds.retain(|&other| other != kind);
        }
    }
    let mut gates: Vec<Value> = Vec::new();
    for &(at, across) in doors.iter().take(rng.random_range(2..8)) {
        let mut place = |kind: &str| Object::new(kind, free.pop().unwrap());
        match *kinds.choose(rng).unwrap() {
            "one-way" => {
                let towards = Value::of_direction(if rng.random() { across } else { -across }).unwrap();
                grid.add(Object::new("one-way", at).with("towards", towards));
            }
            kind @ ("small" | "named") => {
                let name = if kind == "named" { *["red", "blue"].choose(rng).unwrap() } else { "" };
                grid.add(Object::new("lock", at).with("name", name));
                for _ in 0..*[0, 1, 1, 1, 1, 2].choose(rng).unwrap() {
                    grid.add(place("key").with("name", name).with("on_clear", rng.random_bool(0.3)));
                }
            }
            kind => {
                let starts_open = kind == "lever" && rng.random();
                gates.push(grid.add(Object::new("gate", at).with("open", starts_open)).as_str().into());
                let targets = gates.iter().rev().take(rng.random_range(1..3)).cloned().collect();
                let mut opener = place(kind).with("targets", Value::List(targets));
                let wall = opener.at.neighbours().into_iter().find(|&tile| grid.map.tile(tile) == Tile::Wall);
                match wall.filter(|_| rng.random_bool(0.3)) {
                    Some(wall) => opener.at = wall,
                    None if kind == "switch" => opener = opener.with("on_clear", rng.random_bool(0.3)),
                    None => {}
                }
                grid.add(opener);
            }
        }
    }
    if rng.random_bool(0.3) {
        let [first, second] = [(); 2].map(|()| free.pop().unwrap());
        let landing = grid.add(Object::new("teleporter", first));
        let pad = grid.add(Object::new("teleporter", second).with("to", landing.as_str()));
        if rng.random() {
            grid.map
                .details_mut()
                .objects
                .get_mut(&landing)
                .unwrap()
                .fields
                .insert("to".into(), pad.as_str().into());
        }
    }
    for _ in 0..*[0, 0, 2, 6].choose(rng).unwrap() {
        grid.add(Object::new("pit", free.pop().unwrap()));
    }
    grid.map
}

/// Joins all the rooms, with some loops. Gives each door's middle tile and a step through it.
fn dig_doors(grid: &mut Grid, rooms: &[Room], rng: &mut ChaCha8Rng) -> Vec<(Pos, Pos)> {
    let pairs = (0..rooms.len()).flat_map(|a| (a + 1..rooms.len()).map(move |b| (a, b)));
    let mut walls: Vec<_> = pairs
        .filter(|&(a, b)| (rooms[a].0 - rooms[b].0).abs() + (rooms[a].1 - rooms[b].1).abs() == 1)
        .collect();
    walls.shuffle(rng);
    let (mut groups, mut doors): (Vec<_>, _) = ((0..rooms.len()).collect(), Vec::new());
    for (a, b) in walls {
        let (kept, joined) = (groups[a], groups[b]);
        if kept != joined || rng.random_bool(0.25) {
            groups.iter_mut().filter(|group| **group == joined).for_each(|group| *group = kept);
            let (at, across) =
                (grid.door(rooms[a], rooms[b]), Pos::new(rooms[b].0 - rooms[a].0, rooms[b].1 - rooms[a].1));
            if rng.random_bool(0.3) {
                grid.map.set(at + Pos::new(across.y, across.x), Tile::Door);
            }
            doors.push((at, across));
        }
    }
    doors
}
