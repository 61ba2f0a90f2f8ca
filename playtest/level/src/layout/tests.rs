//! The analysis works on bit columns and spans; these tests hold it to a tile-by-tile flood fill.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use formats::Format;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::Distances;

fn noise(seed: u64, width: i32, height: i32) -> Map {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (floor_share, stickiness) = (random.random_range(0.0..1.0), random.random_range(0.0..0.98));
    let mut last = Tile::Floor;
    let tile = |_| {
        if !random.random_bool(stickiness) {
            last = if random.random_bool(floor_share) {
                Tile::Floor
            } else {
                Tile::ALL[random.random_range(0..8)]
            };
        }
        last
    };
    let map = Map::from_fn(width, height, tile).unwrap();
    // Columns that repeat take a path of their own.
    let repeats = 1 + (seed % 3) as i32;
    let map = Map::from_fn(width, height, |pos| map.tile(Pos::new(pos.x / repeats, pos.y))).unwrap();
    // And another if they share their memory, as they do in a map that is read from an array.
    let file = formats::encode(&map, Format::Npy, &Default::default()).unwrap();
    if seed.is_multiple_of(2) {
        map
    } else {
        formats::decode(&file, Format::Npy, &Default::default()).unwrap().into_map()
    }
}

/// Heights on both sides of a word's 64 tiles.
fn any_map() -> impl Strategy<Value = Map> {
    let heights = prop_oneof![1..12, 62..68, 126..131];
    (any::<u64>(), 1..14, heights).prop_map(|(seed, width, height)| noise(seed, width, height))
}

fn flood<const N: usize>(
    start: Pos,
    around: fn(Pos) -> [Pos; N],
    inside: impl Fn(Pos) -> bool,
) -> BTreeMap<Pos, u32> {
    let (mut steps, mut queue) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(pos) = queue.pop_front() {
        for next in around(pos) {
            if inside(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&pos] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

fn regions<const N: usize>(
    map: &Map,
    around: fn(Pos) -> [Pos; N],
    inside: impl Fn(Pos) -> bool,
) -> Vec<Vec<Pos>> {
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    for pos in map.bounds().positions() {
        if inside(pos) && !seen.contains(&pos) {
            let region: Vec<_> = flood(pos, around, &inside).into_keys().collect();
            seen.extend(region.iter().copied());
            found.push(region);
        }
    }
    found
}

fn assert_agrees_with_flood_fill(map: &Map) {
    let layout = Layout::of(map);
    let all = |wanted: &dyn Fn(Pos) -> bool| {
        map.bounds().positions().filter(|&pos| wanted(pos)).collect::<Vec<_>>()
    };
    let is_beside = |pos: Pos, tile| pos.neighbours().iter().any(|&beside| map.tile(beside) == tile);
    let is_inner = |pos| map.bounds().grown(-2).contains(pos);

    let rooms = regions(map, Pos::neighbours, |pos| map.tile(pos) == Tile::Floor && is_inner(pos));
    let room_of: BTreeMap<_, _> =
        (1..).zip(&rooms).flat_map(|(id, tiles)| tiles.iter().map(move |&pos| (pos, RoomId(id)))).collect();
    assert_eq!(layout.rooms().len(), rooms.len());
    assert!(map.bounds().grown(1).positions().all(|pos| layout.room_at(pos) == room_of.get(&pos).copied()));
    let mut last_boss_room = None;
    for ((id, room), tiles) in layout.rooms().zip(&rooms) {
        let touches = |tile| tiles.iter().any(|&pos| is_beside(pos, tile));
        let kind = match (touches(Tile::Boss), touches(Tile::Spawn), tiles.len()) {
            (true, ..) => RoomKind::Boss,
            (_, true, _) => RoomKind::Start,
            (.., 50..) => RoomKind::Chamber,
            _ => RoomKind::Passage,
        };
        let mean = |of: fn(&Pos) -> i32| {
            tiles.iter().map(|pos| f64::from(of(pos))).sum::<f64>() / tiles.len() as f64
        };
        assert_eq!((room.kind(), room.area() as usize, room.first_tile()), (kind, tiles.len(), tiles[0]));
        assert_eq!(room.center(), [mean(|pos| pos.x), mean(|pos| pos.y)]);
        assert_eq!(Some(room.bounds()), tiles.iter().map(|&pos| Rect::new(pos, 1, 1)).reduce(Rect::union));
        assert_eq!(&layout.tiles_of(id).collect::<Vec<_>>(), tiles);
        assert_eq!(layout.room_at(layout.central_tile(id)), Some(id));
        if kind == RoomKind::Boss {
            let beside = tiles.iter().flat_map(|pos| pos.neighbours());
            last_boss_room =
                beside.filter(|&pos| map.tile(pos) == Tile::Boss).min().map(|spawner| (id, spawner));
        }
    }
    assert_eq!(layout.boss(), last_boss_room);

    let doors = regions(map, Pos::surroundings, |pos| map.tile(pos) == Tile::Door);
    assert_eq!(layout.doors().len(), doors.len());
    for (door, tiles) in layout.doors().zip(&doors) {
        let joined: BTreeSet<_> = tiles
            .iter()
            .flat_map(|pos| pos.neighbours())
            .filter_map(|pos| room_of.get(&pos).copied())
            .collect();
        assert_eq!(
            (&door.tiles().collect::<Vec<_>>(), door.rooms()),
            (tiles, Vec::from_iter(joined).as_slice())
        );
    }

    let is_walkable = |pos| map.tile(pos).is_walkable();
    let spawn = all(&|pos| map.tile(pos) == Tile::Spawn).first().copied();
    let reachable = spawn.map_or_else(
        || all(&is_walkable),
        |spawn| flood(spawn, Pos::neighbours, is_walkable).into_keys().collect(),
    );
    let leaks: Vec<_> = reachable.iter().copied().filter(|&pos| is_beside(pos, Tile::Void)).collect();
    assert_eq!(layout.spawn(), spawn);
    for (mask, expected) in [
        (layout.reachable(), reachable),
        (layout.leaks(), leaks),
        (layout.spawns(), all(&|pos| map.tile(pos) == Tile::Spawn)),
        (layout.reserved(), all(&|pos| map.tile(pos) == Tile::Reserved)),
        (layout.margin_floor(), all(&|pos| map.tile(pos) == Tile::Floor && !is_inner(pos))),
    ] {
        assert_eq!((mask.count(), mask.is_empty()), (expected.len(), expected.is_empty()));
        assert_eq!(mask.positions().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_map_large_enough_for_several_threads_agrees_too() {
    let (patch, mut map) = (noise(3, 40, 200), Map::from_fn(1100, 1000, |_| Tile::Void).unwrap());
    patch.bounds().positions().for_each(|pos| map.set(pos + Pos::new(530, 700), patch.tile(pos)));
    assert!(BitPlanes::of(&map).is_large());
    assert_agrees_with_flood_fill(&map);
}

#[test]
fn columns_that_share_their_memory_agree_too() {
    let (patch, mut map) = (noise(4, 6, 70), Map::new(30, 70).unwrap());
    patch.bounds().positions().for_each(|pos| map.set(pos + Pos::new(10, 0), patch.tile(pos)));
    assert_agrees_with_flood_fill(&map);
}

#[test]
fn a_door_with_more_contacts_than_are_kept_has_all_its_rooms() {
    let checkerboard = |pos: Pos| if (pos.x + pos.y) % 2 == 0 { Tile::Floor } else { Tile::Door };
    let layout = Layout::of(&Map::from_fn(804, 804, checkerboard).unwrap());
    let doors: Vec<_> = layout.doors().collect();
    assert_eq!((doors.len(), layout.rooms().len()), (1, 800 * 800 / 2));
    assert!(doors[0].rooms().iter().copied().eq(layout.rooms().map(|(id, _)| id)));
}

#[test]
fn a_chamber_starts_at_50_tiles_and_gets_an_enemy_for_every_120() {
    for (area, kind, enemies) in [
        (49, RoomKind::Passage, 0),
        (50, RoomKind::Chamber, 0),
        (239, RoomKind::Chamber, 1),
        (240, RoomKind::Chamber, 2),
    ] {
        let layout = Layout::of(&Map::from_fn(5, area + 4, |_| Tile::Floor).unwrap());
        assert_eq!((layout.room(RoomId(1)).kind(), layout.enemies(RoomId(1))), (kind, enemies));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rooms_doors_reach_and_leaks_agree_with_a_flood_fill(map in any_map()) {
        assert_agrees_with_flood_fill(&map);
    }

    #[test]
    fn masks_hold_the_wanted_tiles(map in any_map(), ids in any::<u8>(), corners in [-3..15, -3..135, -3..15, -3..135]) {
        let wanted = |tile: Tile| ids >> tile.id() & 1 == 1;
        let area = Rect::spanning(Pos::new(corners[0], corners[1]), Pos::new(corners[2], corners[3]));
        let expected = map.bounds().positions().filter(|&pos| wanted(map.tile(pos)) && area.contains(pos));
        let others = map.bounds().positions().filter(|&pos| wanted(map.tile(pos)) && !area.contains(pos));
        prop_assert!(Mask::of(&map, wanted).outside(area).positions().eq(others));
        prop_assert!(Mask::of(&map, wanted).within(area).positions().eq(expected));
    }

    #[test]
    fn inserting_into_a_mask_adds_those_tiles_alone(map in any_map(), corners in [-3..15, -3..135, -3..15, -3..135]) {
        let area = Rect::spanning(Pos::new(corners[0], corners[1]), Pos::new(corners[2], corners[3]));
        let mut mask = Mask::of(&map, |tile| tile == Tile::Floor);
        mask.insert(area);
        let expected = map.bounds().positions().filter(|&pos| map.tile(pos) == Tile::Floor || area.contains(pos));
        prop_assert!(mask.positions().eq(expected));
    }

    #[test]
    fn distances_are_the_shortest_walks(map in any_map()) {
        let (start, is_open) = (Pos::new(map.width() / 2, map.height() / 2), |pos| map.tile(pos).is_walkable());
        let (distances, expected) = (Distances::from(map.bounds(), [start], is_open), flood(start, Pos::neighbours, is_open));
        for pos in map.bounds().positions() {
            prop_assert_eq!(distances.get(pos), expected.get(&pos).copied());
            prop_assert_eq!(distances.walk_from(pos).count(), expected.get(&pos).map_or(0, |&steps| steps as usize + 1));
        }
    }
}
