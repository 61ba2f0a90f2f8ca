//! Validation, diffs, merges and project files.

mod art_layers;
mod diff;
mod kit_objects;
mod merge;
mod notes;
mod object_changes;
mod object_rules;
mod original_game;
mod overlays;
mod project;
mod species;
mod validation;

use formats::{Map, Object, Pos, Rect, RoomDetails, Tile};
use level::{Level, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A valid dungeon: the start room, a passage and the boss room.
const VALID: [&str; 7] = [
    "                 ",
    " ############### ",
    " #...#.....#...# ",
    " #.S.+.....+.B.# ",
    " #...#.....#...# ",
    " ############### ",
    "                 ",
];

fn valid() -> Map {
    Map::from_rows(VALID).unwrap()
}

/// The start room, with the Pantry below it and the Hall to its right, and then the boss room.
fn keep() -> Map {
    let map = Map::from_rows([
        "                 ",
        " ############### ",
        " #...#.....#...# ",
        " #.S.+.....+.B.# ",
        " #...#.....#...# ",
        " ##+############ ",
        " #...#           ",
        " #...#           ",
        " #####           ",
        "                 ",
    ]);
    named(named(map.unwrap(), (3, 7), "Pantry"), (8, 3), "Hall")
}

fn object(kind: &str, x: i32, y: i32) -> Object {
    Object::new(kind, Pos::new(x, y))
}

fn holding<const N: usize>(mut map: Map, objects: [(&str, Object); N]) -> Map {
    map.details_mut().objects.extend(objects.map(|(id, object)| (id.to_owned(), object)));
    map
}

fn with(mut map: Map, tiles: &[(i32, i32, Tile)]) -> Map {
    tiles.iter().for_each(|&(x, y, tile)| map.set(Pos::new(x, y), tile));
    map
}

fn with_room(mut map: Map, (x, y): (i32, i32), set: impl FnOnce(&mut RoomDetails)) -> Map {
    set(map.details_mut().rooms.entry(Pos::new(x, y)).or_default());
    map
}

fn named(map: Map, at: (i32, i32), name: &str) -> Map {
    with_room(map, at, |room| room.name = Some(name.to_owned()))
}

fn reframed(map: &Map, x: i32, y: i32, width: i32, height: i32) -> Map {
    map.reframed(Rect::new(Pos::new(x, y), width, height)).unwrap()
}

fn level(map: &Map) -> Level {
    Level::lenient(map.clone(), &Setup::default()).0
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Mostly floor and wall, with every tile somewhere.
fn noise(width: i32, height: i32) -> impl Strategy<Value = Map> {
    let tile = prop_oneof![5 => Just(Tile::Floor), 3 => Just(Tile::Wall), 2 => prop::sample::select(Tile::ALL.to_vec())];
    prop::collection::vec(tile, (width * height) as usize).prop_map(move |tiles| {
        Map::from_fn(width, height, |pos| tiles[(pos.x * height + pos.y) as usize]).unwrap()
    })
}

fn any_map() -> impl Strategy<Value = Map> {
    (1..16, 1..16).prop_flat_map(|(width, height)| noise(width, height))
}
