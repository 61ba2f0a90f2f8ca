//! What makes a prefab, and what becomes of one in a dungeon.

use std::collections::BTreeSet;

use formats::{ArtLayer, ArtTile, Map, Object, Pos, RoomDetails};
use level::kit::Kit;
use sim::generator::{DungeonRequest, MissionRequest, Prefab, PrefabError, generate_mission};

use crate::{assert_every_key_matters, assert_sound, ids_of, level_of};

const CELL: [&str; 11] = [
    "#############",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#############",
];

fn with_objects(rows: &[&str], objects: impl IntoIterator<Item = Object>) -> Map {
    let mut map = Map::from_rows(rows).unwrap();
    objects.into_iter().for_each(|object| _ = map.details_mut().add_object(object));
    map
}

fn built_with(prefabs: &[Prefab], seed: u64) -> Map {
    let dungeon = DungeonRequest { seed, rooms: 10, ..DungeonRequest::default() };
    generate_mission(&MissionRequest {
        dungeon,
        locks: 2,
        prefabs: prefabs.into(),
        ..MissionRequest::default()
    })
    .unwrap()
}

#[test]
fn every_built_in_prefab_is_whole_and_gets_used() {
    assert!(Prefab::built_in().iter().all(|prefab| prefab.left_out.is_empty()));
    let rooms = (0..48).flat_map(|seed| built_with(Prefab::built_in(), seed).details().rooms.clone());
    let names: BTreeSet<_> = rooms.filter_map(|(_, room)| room.name).collect();
    assert_eq!(names.len(), 12, "{names:?}");
}

#[test]
fn a_room_comes_with_its_name_objects_and_art_and_gets_doors() {
    let mut cell = with_objects(&CELL, [Object::new("sign", Pos::new(2, 2)).with("text", "Hello")]);
    let (mut details, mut rug) = (RoomDetails::default(), ArtLayer::new("Rugs"));
    details.name = Some("Cell".to_owned());
    cell.details_mut().rooms.insert(Pos::new(5, 5), details);
    rug.cells.set(Pos::new(2, 2), ArtTile::new("rugs", 3));
    cell.layers_mut().push(rug);

    let map = built_with(&[Prefab::of(&cell, &Kit::built_in()).unwrap()], 1);
    assert_sound(&map, 10);
    let (layout, signs) = (level_of(&map).layout, ids_of(&map, &["sign"]));
    assert!(signs.len() > 1 && signs.len() < 8, "one prefab is used again, but not for every room");
    assert_eq!(map.layers()[0].cells.count(), signs.len());
    for at in signs.iter().map(|id| map.details().objects[id].at) {
        assert_eq!(layout.name(layout.room_at(at).unwrap()), Some("Cell"));
        assert_eq!(map.layers()[0].cells.get(at).map(ArtTile::number), Some(3));
    }
}

#[test]
fn what_would_decide_progress_is_left_out_and_named() {
    let objects = [Object::new("exit", Pos::new(2, 2)), Object::new("key", Pos::new(3, 3))];
    let prefab = Prefab::of(&with_objects(&CELL, objects), &Kit::built_in()).unwrap();
    assert_eq!(prefab.left_out, ["its exit"]);
    let map = built_with(&[prefab], 2);
    assert!(ids_of(&map, &["exit"]).is_empty());
    assert_every_key_matters(&map);
}

#[test]
fn a_map_that_cannot_be_built_with_says_why() {
    let refusal = |map: Map| Prefab::of(&map, &Kit::built_in()).unwrap_err();
    let drawn = |rows: &[&str]| with_objects(rows, []);
    assert_eq!(refusal(drawn(&["###"])), PrefabError::NoFloor);
    assert_eq!(refusal(drawn(&["####", "#..#", "#..#", "####"])), PrefabError::NoDoorway);
    assert_eq!(refusal(drawn(&["#####", "#S.B#", "#...#", "#####"])), PrefabError::SpawnAndBoss);
    assert_eq!(refusal(drawn(&[".".repeat(101).as_str()])), PrefabError::TooLarge(101, 1));
    let pits = (1..4).map(|y| Object::new("pit", Pos::new(3, y)));
    let chasm = with_objects(&["#######", "+.....+", "+.....+", "+.....+", "#######"], pits);
    assert_eq!(refusal(chasm), PrefabError::Divided);
}
