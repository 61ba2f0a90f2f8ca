//! No edit of rooms leaves a leak, and none cuts a connection, opens a way round a barrier or loses an object
//! without saying so. Each is held to a plain walk over the tiles, between signs that stand in every room.

use std::collections::{BTreeSet, HashSet};

use authoring::editing::{Concern, RoomMode};
use formats::{Object, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sim::generator::{DungeonRequest, DungeonStyle, generate};

use super::random_gestures::seeded;
use super::*;

#[derive(Clone, Debug)]
enum Deed {
    /// From a tile of this kind.
    Drag(Tile, Index, Pos, Keys),
    Between(Tool, RoomMode, Keys, [Index; 2]),
    Click(RoomMode, Tile, Index),
    Turn(Index, Transform),
    Delete(Tile, Index),
    Duplicate(Index),
}

fn deed() -> impl Strategy<Value = Deed> {
    let (index, plain) = (any::<Index>, Keys::default());
    let by = || (-14..15, -14..15).prop_map(|(x, y)| at(x, y));
    let grip = || select(&[Tile::Floor, Tile::Floor, Tile::Wall, Tile::Door][..]);
    let joining = vec![
        (Tool::EditRooms, RoomMode::Connect, plain),
        (Tool::EditRooms, RoomMode::Merge, plain),
        (Tool::Corridor, RoomMode::Move, plain),
        (Tool::Corridor, RoomMode::Move, SHIFT),
        (Tool::Corridor, RoomMode::Move, CONTROL),
    ];
    let turns = &[Transform::CLOCKWISE, Transform::FLIP_LEFT_RIGHT, Transform::FLIP_UP_DOWN][..];
    prop_oneof![
        10 => (grip(), index(), by(), select(vec![plain, plain, plain, plain, CONTROL])).prop_map(|(tile, from, by, keys)| Deed::Drag(tile, from, by, keys)),
        3 => (select(joining), [index(), index()]).prop_map(|((tool, mode, keys), ends)| Deed::Between(tool, mode, keys, ends)),
        3 => (select(vec![RoomMode::Split, RoomMode::Merge]), grip(), index()).prop_map(|(mode, tile, at)| Deed::Click(mode, tile, at)),
        2 => (index(), select(turns)).prop_map(|(room, turn)| Deed::Turn(room, turn)),
        2 => (grip(), index()).prop_map(|(tile, at)| Deed::Delete(tile, at)),
        1 => index().prop_map(Deed::Duplicate),
    ]
}

fn act(desk: &mut Desk, deed: &Deed) {
    let map = desk.bench.map().clone();
    let pick = |tile: Tile, index: &Index| {
        let tiles: Vec<Pos> = map.bounds().positions().filter(|&pos| map.tile(pos) == tile).collect();
        let pos = if tiles.is_empty() { Pos::ZERO } else { *index.get(&tiles) };
        (pos.x, pos.y)
    };
    desk.bench.select(Default::default());
    desk.bench.dismiss_remarks();
    desk.toolbox.room_mode = match deed {
        Deed::Between(_, mode, ..) | Deed::Click(mode, ..) => *mode,
        _ => RoomMode::Move,
    };
    let (tool, keys, path) = match deed {
        Deed::Drag(tile, from, by, keys) => {
            let (x, y) = pick(*tile, from);
            (Tool::EditRooms, *keys, vec![(x, y), (x + by.x, y + by.y)])
        }
        Deed::Between(tool, _, keys, ends) => {
            (*tool, *keys, ends.iter().map(|end| pick(Tile::Floor, end)).collect())
        }
        Deed::Click(_, tile, index) | Deed::Delete(tile, index) => {
            (Tool::EditRooms, Keys::default(), vec![pick(*tile, index)])
        }
        Deed::Turn(index, _) | Deed::Duplicate(index) => {
            (Tool::EditRooms, Keys::default(), vec![pick(Tile::Floor, index)])
        }
    };
    desk.drag_with(keys, tool, &path);
    match deed {
        Deed::Turn(_, turn) => desk.bench.turn_selection(*turn, &desk.toolbox),
        Deed::Delete(..) => desk.bench.delete_selection(),
        Deed::Duplicate(_) => desk.bench.duplicate_selection(&desk.toolbox),
        _ => {}
    }
}

/// Adds a sign to every room and corridor, and barriers to some doors.
fn furnished(mut map: Map, barriers: &[(Index, usize)]) -> Map {
    let layout = Layout::of(&map);
    let objects = &mut map.details_mut().objects;
    for (room, _) in layout.rooms().filter(|&(id, room)| room.area() > 60 || id.0 % 3 == 0) {
        objects.insert(format!("sign {room}"), Object::new("sign", layout.central_tile(room)));
    }
    let doors: Vec<_> = layout.doors().filter(|door| door.rooms().len() == 2).collect();
    for (door, kind) in barriers.iter().filter(|_| !doors.is_empty()) {
        let (door, tile) = (door.get(&doors), door.get(&doors).tiles().next().unwrap());
        let through = if door.bounds().width() > door.bounds().height() {
            ["south", "north"]
        } else {
            ["east", "west"]
        };
        let is_straight = door.bounds().width().min(door.bounds().height()) == 1 && door.tiles().count() > 1;
        let barrier = match kind {
            0 | 1 if is_straight => Object::new("one-way", tile).with("towards", through[*kind]),
            _ => Object::new("lock", tile),
        };
        objects.insert(format!("barrier {}", door.index()), barrier);
    }
    map
}

/// The signs that a player can walk to, with one barrier shut and the rest open.
fn signs_in_reach(map: &Map, shut: Option<&str>) -> BTreeSet<String> {
    let (layout, objects) = (Layout::of(map), &map.details().objects);
    let barrier_at = |pos: Pos| layout.things().barrier_at(pos).map(|barrier| &layout.things()[barrier].id);
    let forbids = |pos: Pos, step: Pos| {
        let towards =
            barrier_at(pos).and_then(|id| objects[id].field("towards")).and_then(Value::as_direction);
        towards == Some(-step)
    };
    let mut seen: HashSet<Pos> = layout.spawn().into_iter().collect();
    let mut waiting: Vec<Pos> = seen.iter().copied().collect();
    while let Some(pos) = waiting.pop() {
        for next in pos.neighbours().into_iter().filter(|&next| map.tile(next).is_walkable()) {
            let is_shut = barrier_at(next).is_some_and(|id| Some(id.as_str()) == shut);
            if !is_shut && !forbids(pos, next - pos) && !forbids(next, next - pos) && seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    objects
        .iter()
        .filter(|(id, sign)| id.starts_with("sign") && seen.contains(&sign.at))
        .map(|(id, _)| id.clone())
        .collect()
}

fn leaks(map: &Map) -> usize {
    let is_leak = |pos: &Pos| {
        map.tile(*pos).is_walkable() && pos.neighbours().iter().any(|&it| map.tile(it) == Tile::Void)
    };
    map.bounds().positions().filter(is_leak).count()
}

fn blemishes(desk: &Desk) -> Vec<&'static str> {
    let mut faults = desk.faults();
    faults.retain(|rule| {
        ["useless-door", "misplaced-object", "floor-in-margin", "stray-room-details"].contains(rule)
    });
    faults
}

fn keeps_its_promises(map: Map, deeds: &[Deed]) -> Result<(), TestCaseError> {
    let mut desk = Desk::of(map);
    for deed in deeds {
        let (before, steps, blemishes_before) = (desk.bench.map().clone(), desk.steps(), blemishes(&desk));
        act(&mut desk, deed);
        let after = desk.bench.map().clone();
        if desk.steps() == steps {
            prop_assert_eq!(&after, &before);
            continue;
        }
        let says = |concern: Concern| desk.bench.remarks().iter().any(|remark| remark.concern == concern);
        let drawn = |map: &Map| {
            format!(
                "{}\n{:?}",
                map.rows().collect::<Vec<_>>().join("\n"),
                map.details()
                    .objects
                    .iter()
                    .map(|(id, it)| format!("{id} {} {:?}", it.at, it.fields))
                    .collect::<Vec<_>>()
            )
        };
        let story = format!("{deed:?} {:?}\n{}\n{}", desk.bench.remarks(), drawn(&before), drawn(&after));
        prop_assert!(leaks(&after) <= leaks(&before), "a leak after {story}");

        let (old, new) = (&before.details().objects, &after.details().objects);
        let is_deletion = matches!(deed, Deed::Delete(..) | Deed::Between(_, _, CONTROL, _));
        let lost = old.keys().find(|id| !(new.contains_key(*id) || is_deletion && old[*id].kind == "sign"));
        prop_assert!(lost.is_none() || says(Concern::Loss), "{lost:?} is lost after {story}");

        let (could_reach, can_reach) = (signs_in_reach(&before, None), signs_in_reach(&after, None));
        let cut_off = could_reach.difference(&can_reach).find(|id| new.contains_key(*id));
        let has_spawn = Layout::of(&after).spawn().is_some();
        let concern = if has_spawn { Concern::CutConnection } else { Concern::Loss };
        prop_assert!(cut_off.is_none() || says(concern), "{cut_off:?} is cut off after {story}");

        for barrier in old.keys().filter(|id| id.starts_with("barrier") && !says(Concern::WayRound)) {
            let guarded = &could_reach - &signs_in_reach(&before, Some(barrier));
            let exposed = &guarded & &signs_in_reach(&after, Some(barrier));
            prop_assert!(exposed.is_empty(), "{barrier} no longer guards {exposed:?} after {story}");
        }
        // The corridor tool digs wherever it is told to, and the rest leave nothing to tidy up.
        if !matches!(deed, Deed::Between(Tool::Corridor, ..)) && desk.bench.remarks().is_empty() {
            let now = blemishes(&desk);
            prop_assert!(
                now.len() <= blemishes_before.len(),
                "{blemishes_before:?} became {now:?} after {story}"
            );
        }
        prop_assert_eq!(desk.steps(), steps + 1);
        desk.bench.undo();
        prop_assert_eq!(desk.bench.map(), &before);
        desk.bench.redo();
    }
    Ok(())
}

/// Rooms, caves and corridors that overlap as they fall, and then scribbles of wall and door.
fn scrawled_map() -> impl Strategy<Value = Map> {
    let place = || (4..60, 4..48);
    let rooms = prop::collection::vec((place(), 3..13, 3..11, 0..4), 4..9);
    let scribbles = prop::collection::vec(
        (place(), -6..7, -6..7, select(&[Tile::Door, Tile::Door, Tile::Wall, Tile::InnerWall][..])),
        0..8,
    );
    (rooms, scribbles, 1..5).prop_map(|(rooms, scribbles, width)| {
        let mut desk = Desk::empty(76, 62);
        desk.toolbox.corridor_width = width;
        for &((x, y), across, down, shape) in &rooms {
            desk.toolbox.round_room = shape == 0;
            desk.drag(if shape == 1 { Tool::Cave } else { Tool::Room }, &[(x, y), (x + across, y + down)]);
        }
        let middles: Vec<_> =
            rooms.iter().map(|&((x, y), across, down, _)| (x + across / 2, y + down / 2)).collect();
        for (index, pair) in middles.windows(2).enumerate() {
            desk.drag_with(if index % 3 == 2 { SHIFT } else { Keys::default() }, Tool::Corridor, pair);
        }
        let mut map = desk.bench.map().clone();
        for ((x, y), across, down, tile) in scribbles {
            for pos in (0..=8).map(|step| at(x + across * step / 8, y + down * step / 8)) {
                if map.tile(pos) == Tile::Floor {
                    map.set(pos, tile);
                }
            }
        }
        map.set(at(middles[0].0, middles[0].1) + desk.shift(), Tile::Spawn);
        map
    })
}

fn barriers() -> impl Strategy<Value = Vec<(Index, usize)>> {
    prop::collection::vec((any::<Index>(), 0..5_usize), 1..4)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(40) })]

    #[test]
    fn on_generated_maps(seed in 0..1000_u64, style in select(&DungeonStyle::ALL[..]), barriers in barriers(), deeds in prop::collection::vec(deed(), 5)) {
        let map = generate(&DungeonRequest { seed, rooms: 5, style, ..DungeonRequest::default() }).unwrap();
        keeps_its_promises(furnished(map, &barriers), &deeds)?;
    }

    #[test]
    fn on_scrawled_maps(map in scrawled_map(), barriers in barriers(), deeds in prop::collection::vec(deed(), 8)) {
        keeps_its_promises(furnished(map, &barriers), &deeds)?;
    }
}
