//! Generated dungeons, with and without locks and prefabs, and locks that are added to any map.

mod added_locks;
mod missions;
mod plain;
mod prefabs;

use formats::Map;
use level::layout::{Layout, RoomId, RoomKind};
use level::proof::Verdict;
use level::{Level, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim::generator::{DungeonRequest, DungeonStyle};

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn requests(rooms: std::ops::Range<u32>) -> impl Strategy<Value = DungeonRequest> {
    (any::<u64>(), rooms, prop::sample::select(&DungeonStyle::ALL[..]))
        .prop_map(|(seed, rooms, style)| DungeonRequest { seed, rooms, size: None, style })
}

fn counted_rooms(layout: &Layout) -> impl Iterator<Item = RoomId> {
    layout.rooms().filter(|(_, room)| room.kind() != RoomKind::Passage).map(|(id, _)| id)
}

fn assert_sound(map: &Map, rooms: u32) {
    let layout = Layout::of(map);
    assert_eq!(counted_rooms(&layout).count() as u32, rooms, "{map:?}");
    let of_kind = |kind| layout.rooms().filter(move |(_, room)| room.kind() == kind);
    assert_eq!((of_kind(RoomKind::Start).count(), of_kind(RoomKind::Boss).count()), (1, 1));
    assert!(layout.rooms().all(|(id, _)| layout.is_reachable(id)), "{map:?}");
    assert!(layout.doors().all(|door| door.rooms().len() == 2), "{map:?}");
    assert!(layout.leaks().is_empty() && layout.margin_floor().is_empty(), "{map:?}");
}

fn level_of(map: &Map) -> Level {
    Level::lenient(map.clone(), &Setup::default()).0
}

fn is_safe(map: &Map) -> bool {
    matches!(level_of(map).proof().verdict, Verdict::Safe)
}

fn ids_of(map: &Map, kinds: &[&str]) -> Vec<String> {
    let objects = map.details().objects.iter();
    objects.filter(|(_, object)| kinds.contains(&object.kind.as_str())).map(|(id, _)| id.clone()).collect()
}

/// Safe as it is, and not to be won without any one of its keys and switches.
fn assert_every_key_matters(map: &Map) {
    assert!(is_safe(map), "{map:?}");
    for id in ids_of(map, &["key", "switch"]) {
        let mut robbed = map.clone();
        robbed.details_mut().objects.remove(&id);
        assert!(matches!(level_of(&robbed).proof().verdict, Verdict::Unwinnable(_)), "{id} in {map:?}");
    }
}
