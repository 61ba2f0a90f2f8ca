//! The proof, held to a plain search on random maps, and to what it should say on drawn ones.

mod plain_search;
#[path = "../support/puzzles.rs"]
mod puzzles;

use std::collections::BTreeMap;

use formats::{Map, Object, Pos, Value};
use level::proof::{Cause, Goal, Need, Plan, Verdict};
use level::{Level, Setup};
use plain_search::PlainSearch;
use puzzles::{Grid, tangle};

fn level(map: Map) -> Level {
    Level::lenient(map, &Setup::default()).0
}

/// `PUZZLES=100000` tries more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PUZZLES").map_or(400, |count| count.parse().unwrap())
}

#[test]
fn the_verdict_is_that_of_a_plain_search_and_a_soft_locks_steps_lead_into_one() {
    let mut counts = BTreeMap::new();
    for seed in seeds() {
        let level = level(tangle(seed));
        let plain = PlainSearch::of(&level, None);
        let expected = match plain.winning.len() {
            0 => "unwinnable",
            count if count == plain.reachable.len() => "safe",
            _ => "soft-lock",
        };
        let verdict = match &level.proof().verdict {
            Verdict::Safe => "safe",
            Verdict::Unwinnable(_) => "unwinnable",
            Verdict::SoftLock { route, end, blocker } => {
                let lost = (*end, route.flags(level.layout.things()));
                assert!(
                    plain.reachable.contains(&lost) && !plain.winning.contains(&lost),
                    "seed {seed}: {route:?}"
                );
                assert!(blocker.is_some() && !route.steps.is_empty(), "seed {seed}");
                "soft-lock"
            }
            other => panic!("seed {seed}: {other:?}"),
        };
        assert_eq!(verdict, expected, "seed {seed}: {:?}", level.map);
        *counts.entry(verdict).or_insert(0) += 1;
    }
    assert!(counts.len() == 3 && counts.values().all(|&count| count >= 25), "{counts:?}");
}

#[test]
fn plans_reach_and_needs_agree_with_a_plain_search() {
    for seed in seeds().step_by(4) {
        let level = level(tangle(seed));
        let (plain, puzzle) = (PlainSearch::of(&level, None), level.puzzle());
        for state @ (tile, flags) in plain.reachable.iter().take(30).chain([&plain.start]) {
            let has_way = matches!(puzzle.plan(*tile, flags, Goal::Boss), Plan::Way(_));
            assert_eq!(has_way, plain.winning.contains(state), "seed {seed}: from {state:?}");
        }
        let reach = puzzle.reach().unwrap();
        for (room, _) in level.layout.rooms() {
            let is_reached =
                plain.reachable.iter().any(|&(tile, _)| level.layout.room_at(tile) == Some(room));
            assert_eq!(reach.has_room(room, &level.layout), is_reached, "seed {seed}: room {room}");
        }
        for (&barrier, &need) in
            puzzle.progression(&level.layout).unwrap().needs.iter().filter(|_| !plain.winning.is_empty())
        {
            let is_needed = PlainSearch::of(&level, Some(barrier)).winning.is_empty();
            assert_eq!(
                need,
                if is_needed { Need::Needed } else { Need::Optional },
                "seed {seed}: {barrier:?}"
            );
        }
    }
}

/// A row of rooms from the spawn to the boss, and a room below each, which has a door only where it is given one.
fn row(rooms: i32) -> (Grid, Vec<Pos>) {
    let mut grid = Grid::new(rooms, 2, (0, 0), (rooms - 1, 0));
    let doors = (1..rooms).map(|x| grid.door((x - 1, 0), (x, 0))).collect();
    (grid, doors)
}

fn ids(level: &Level, things: &[level::things::ThingIndex]) -> Vec<String> {
    things.iter().map(|&thing| level.layout.things()[thing].id.clone()).collect()
}

#[test]
fn a_soft_locks_steps_leave_out_what_does_not_matter() {
    let (mut grid, doors) = row(3);
    let side = grid.door((1, 0), (1, 1));
    grid.door((0, 0), (0, 1));
    grid.add(Object::new("key", Grid::middle((0, 1))).with("name", "unused"));
    let wrong_way =
        [Object::new("key", Grid::middle((1, 0))), Object::new("lock", side)].map(|it| grid.add(it));
    let last = grid.add(Object::new("lock", doors[1]));
    let level = level(grid.map);
    let Verdict::SoftLock { route, blocker: Some(blocker), .. } = &level.proof().verdict else { panic!() };
    assert_eq!(ids(&level, &route.steps), wrong_way);
    assert_eq!((ids(&level, &[blocker.thing]), blocker.cause), (vec![last], Cause::TooFewKeys));
}

#[test]
fn a_key_behind_its_own_lock_is_named_as_the_cause() {
    let (mut grid, doors) = row(3);
    grid.add(Object::new("key", Grid::middle((1, 0))).with("name", " Red"));
    grid.add(Object::new("LOCK", doors[0]).with("Name", "red"));
    let level = level(grid.map);
    let Verdict::Unwinnable(Some(blocker)) = level.proof().verdict else { panic!() };
    let key = level.layout.things().with_id("key-0").unwrap();
    assert_eq!(blocker.cause, Cause::OpenerBehind { opener: key, barrier: blocker.thing });
}

#[test]
fn with_no_boss_an_exit_is_the_goal_and_a_player_may_walk_past_it() {
    let (mut grid, doors) = row(3);
    grid.map.set(Grid::middle((2, 0)), formats::Tile::Floor);
    grid.add(Object::new("exit", Grid::middle((1, 0))));
    assert!(matches!(level(grid.map.clone()).proof().verdict, Verdict::Safe));
    grid.add(Object::new("one-way", doors[1]));
    assert!(matches!(level(grid.map).proof().verdict, Verdict::SoftLock { .. }));
}

#[test]
fn forty_locks_that_each_give_a_key_back_are_proved_safe() {
    let (mut grid, _) = row(42);
    grid.add(Object::new("key", Grid::middle((0, 0)) + Pos::new(1, 1)));
    for x in 1..=40 {
        let door = grid.door((x, 0), (x, 1));
        grid.add(Object::new("lock", door));
        grid.add(Object::new("key", Grid::middle((x, 1))));
    }
    assert!(matches!(level(grid.map).proof().verdict, Verdict::Safe));
}

#[test]
fn the_way_to_a_tile_gives_only_what_it_takes_to_get_there() {
    let (mut grid, doors) = row(4);
    let gate = grid.add(Object::new("gate", doors[0]));
    let lever = grid.add(
        Object::new("lever", Grid::middle((0, 0)) - Pos::new(0, 2))
            .with("targets", Value::from(gate.as_str())),
    );
    grid.add(Object::new("key", Grid::middle((1, 0)) + Pos::new(1, 1)));
    let level = level(grid.map);
    let route = level.puzzle().route_to(Grid::middle((2, 0))).unwrap();
    assert_eq!(ids(&level, &route.flags(level.layout.things()).iter().collect::<Vec<_>>()), [gate, lever]);
}
