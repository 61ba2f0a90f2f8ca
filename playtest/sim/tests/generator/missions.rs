//! A dungeon with locks is safe, needs all its keys, and rewards whoever leaves the way.

use formats::Map;
use level::grid::Distances;
use level::layout::{RoomId, RoomKind};
use proptest::prelude::*;
use sim::generator::{
    DungeonRequest, DungeonStyle, GenerateError, MissionRequest, Prefab, generate, generate_mission,
    most_locks,
};

use crate::{assert_every_key_matters, assert_sound, cases, ids_of, is_safe, level_of, requests};

/// With one lock for every so many rooms at most.
fn missions(rooms: std::ops::Range<u32>, rooms_per_lock: u32) -> impl Strategy<Value = MissionRequest> {
    (requests(rooms), any::<u32>(), any::<bool>()).prop_map(move |(dungeon, locks, has_prefabs)| {
        let most = most_locks(dungeon.rooms).min(dungeon.rooms / rooms_per_lock);
        let prefabs = if has_prefabs { Prefab::built_in() } else { &[] };
        MissionRequest {
            dungeon,
            locks: 1 + locks % most,
            prefabs: prefabs.into(),
            ..MissionRequest::default()
        }
    })
}

fn assert_as_asked(map: &Map, request: &MissionRequest) {
    assert_sound(map, request.dungeon.rooms);
    assert_eq!(ids_of(map, &["lock", "gate"]).len() as u32, request.locks);
    assert_eq!(ids_of(map, &["key", "switch"]).len() as u32, request.locks);
}

/// Whether the boss can be got to, with every lock open, without setting foot in this room.
fn can_be_skipped(map: &Map, room: RoomId) -> bool {
    let layout = level_of(map).layout;
    let is_open = |pos| map.tile(pos).is_walkable() && layout.room_at(pos) != Some(room);
    Distances::from(map.bounds(), layout.spawn(), is_open).get(layout.boss().unwrap().1).is_some()
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn every_lock_matters_and_no_order_of_play_gets_stuck(request in missions(3..36, 1)) {
        let map = generate_mission(&request).unwrap();
        assert_as_asked(&map, &request);
        assert_every_key_matters(&map);
    }

    #[test]
    fn a_few_locks_among_many_rooms_matter_too(request in missions(12..40, 10)) {
        assert_every_key_matters(&generate_mission(&request).unwrap());
    }

    #[test]
    fn there_is_a_shortcut_back_and_every_dead_end_holds_something(request in missions(8..24, 4)) {
        let map = generate_mission(&request).unwrap();
        prop_assert!(!ids_of(&map, &["one-way"]).is_empty());
        let layout = level_of(&map).layout;
        prop_assert!(layout.doors().len() >= layout.rooms().len(), "a tree has fewer doors than rooms");
        let prizes = ids_of(&map, &["key", "switch", "chest", "potion"]);
        let has_prize = |room| prizes.iter().any(|id| layout.room_at(map.details().objects[id].at) == Some(room));
        let neighbours = layout.neighbours();
        for (id, _) in layout.rooms().filter(|(_, room)| room.kind() == RoomKind::Chamber) {
            prop_assert!(has_prize(id) || neighbours.of_room(id).len() > 1, "room {id} of {map:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_size_is_met_or_a_size_that_works_is_named(request in missions(3..12, 3), size in (1..170, 1..170)) {
        let sized = |size| MissionRequest { dungeon: DungeonRequest { size: Some(size), ..request.dungeon }, ..request.clone() };
        let (size, map) = match generate_mission(&sized(size)) {
            Err(GenerateError::TooSmall { enough, .. }) => (enough, generate_mission(&sized(enough)).unwrap()),
            made => (size, made.unwrap()),
        };
        prop_assert_eq!((map.width(), map.height()), size);
        assert_as_asked(&map, &request);
    }
}

fn request(seed: u64, rooms: u32, locks: u32) -> MissionRequest {
    let dungeon = DungeonRequest { seed, rooms, ..DungeonRequest::default() };
    MissionRequest { dungeon, locks, ..MissionRequest::default() }
}

#[test]
fn where_the_only_ring_is_a_circuit_every_room_that_can_be_skipped_has_a_reward() {
    for seed in 0..8 {
        let map = generate_mission(&request(seed, 7, 1)).unwrap();
        let (layout, prizes) = (level_of(&map).layout, ids_of(&map, &["key", "switch", "chest", "potion"]));
        for (room, _) in layout.rooms().filter(|(_, room)| room.kind() == RoomKind::Chamber) {
            let has_prize =
                prizes.iter().any(|id| layout.room_at(map.details().objects[id].at) == Some(room));
            assert_eq!(has_prize, can_be_skipped(&map, room), "room {room} of {map:?}");
        }
    }
}

#[test]
fn the_largest_dungeon_is_safe() {
    for (style, locks) in DungeonStyle::ALL.into_iter().zip([30, 1, most_locks(200)]) {
        let mut request = request(1, 200, locks);
        request.dungeon.style = style;
        let map = generate_mission(&request).unwrap();
        assert_as_asked(&map, &request);
        assert!(is_safe(&map));
    }
}

#[test]
fn the_seed_alone_decides_the_dungeon_and_its_ids() {
    let made = |seed| {
        generate_mission(&MissionRequest { prefabs: Prefab::built_in().into(), ..request(seed, 12, 3) })
            .unwrap()
    };
    assert_eq!(made(7), made(7));
    assert_ne!(made(7), made(8));
}

#[test]
fn with_no_locks_a_seed_gives_the_plain_dungeon() {
    let request = request(5, 12, 0);
    assert_eq!(generate_mission(&request), generate(&request.dungeon));
}

#[test]
fn too_many_locks_are_refused_with_the_most_that_fit() {
    let refusal = generate_mission(&request(1, 6, 5)).unwrap_err().to_string();
    assert!(refusal.ends_with("so 6 rooms hold at most 4, not 5"), "{refusal}");
}
