//! A lock that is added to a finished map matters, and is safe.

use formats::{Map, Object, Pos};
use proptest::prelude::*;
use sim::generator::{LockError, MissionRequest, add_lock_and_key, generate_mission};

use crate::{assert_every_key_matters, cases, ids_of, level_of, requests};

/// Two ways lead to the boss, and the room at the bottom left is a dead end.
const KEEP: [&str; 15] = [
    "                         ",
    "                         ",
    "  #####################  ",
    "  #....#.......#......#  ",
    "  #.S..+.......+......#  ",
    "  #....#.......#......#  ",
    "  ##+#######+###..B...#  ",
    "  #......#.....#......#  ",
    "  #......#.....+......#  ",
    "  #......#.....#......#  ",
    "  #......##############  ",
    "  #......#               ",
    "  ########               ",
    "                         ",
    "                         ",
];

fn keep() -> Map {
    Map::from_rows(KEEP).unwrap()
}

fn locked(map: &Map, door: Option<(i32, i32)>) -> Result<Map, LockError> {
    add_lock_and_key(&level_of(map), door.map(|(x, y)| Pos::new(x, y))).map(|added| added.level.map)
}

fn places_of(map: &Map, kind: &str) -> Vec<(i32, i32)> {
    let mut places: Vec<_> = ids_of(map, &[kind]).iter().map(|id| map.details().objects[id].at).collect();
    places.sort();
    places.into_iter().map(|at| (at.x, at.y)).collect()
}

#[test]
fn where_two_doors_lead_on_both_are_locked_with_one_key() {
    let mut map = keep();
    map.details_mut().add_object(Object::new("one-way", Pos::new(7, 4)).with("towards", "east"));
    let map = locked(&map, None).unwrap();
    assert_eq!(places_of(&map, "lock"), [(15, 4), (15, 8)]);
    assert_every_key_matters(&map);
    assert!(places_of(&map, "key")[0].0 > 7, "a key before the one-way door could be left behind");
}

#[test]
fn a_chosen_door_is_locked_if_that_shuts_something_off() {
    let map = locked(&keep(), Some((7, 4))).unwrap();
    assert_eq!(places_of(&map, "lock"), [(7, 4)]);
    assert!(places_of(&map, "key")[0].1 > 6, "the key lies in the dead end");
    assert_eq!(locked(&map, Some((7, 4))), Err(LockError::Barred));
    assert_eq!(locked(&map, Some((15, 4))), Err(LockError::WayRound));
}

#[test]
fn a_map_that_cannot_be_finished_is_left_alone() {
    assert_eq!(locked(&Map::new(9, 9).unwrap(), None), Err(LockError::NoGoal));
    let mut map = keep();
    map.details_mut().add_object(Object::new("gate", Pos::new(7, 4)));
    assert_eq!(locked(&map, None), Err(LockError::NotSafe));
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn locks_can_be_added_until_no_door_is_left_and_all_of_them_matter(dungeon in requests(5..16), locks in 0..2_u32) {
        let mut map = generate_mission(&MissionRequest { dungeon, locks, ..MissionRequest::default() }).unwrap();
        while let Ok(more) = locked(&map, None) {
            assert_every_key_matters(&more);
            map = more;
        }
        prop_assert_eq!(locked(&map, None), Err(LockError::NoSite));
        prop_assert!(!ids_of(&map, &["key"]).is_empty());
    }
}
