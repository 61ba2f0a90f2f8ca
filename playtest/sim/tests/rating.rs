//! A room played alone: who comes in where and with what, and how far its figure can be trusted.

#[allow(dead_code)]
#[path = "support/scene.rs"]
mod scene;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::{Encounter, EnemyKind, Map, Object, Pos, Rect, Tile};
use level::{Level, Setup};
use scene::{a, scene, strip};
use sim::Harm;
use sim::bots::Persona;
use sim::rating::{Approaches, Lineup, Rating, RoomTrial, Stop, order_of_play};
use sim::trial::Trial;

static NEVER: AtomicBool = AtomicBool::new(false);

/// A ring of four rooms. The letters are doors.
const RING: [&str; 15] = [
    "#####################",
    "#.........#.........#",
    "#.........#.........#",
    "#...S.....a.........#",
    "#.........#.........#",
    "#.........#.........#",
    "#.........#.........#",
    "#####b#########c#####",
    "#.........#.........#",
    "#.........#.........#",
    "#.........d.........#",
    "#.........#.........#",
    "#....x....#.........#",
    "#.........#.........#",
    "#####################",
];
const NORTH_EAST: Pos = Pos::new(17, 5);
const SOUTH_WEST: Pos = Pos::new(5, 12);
const SOUTH_EAST: Pos = Pos::new(17, 12);
const A: Pos = Pos::new(12, 5);
const C: Pos = Pos::new(17, 9);
const D: Pos = Pos::new(12, 12);

/// Doors with no barrier in the legend are plain, and `x` is floor.
fn ring(legend: &[(char, Object)]) -> Map {
    let plain = |symbol| match symbol {
        _ if legend.iter().any(|&(letter, _)| letter == symbol) => symbol,
        'a'..='d' => '+',
        'x' => '.',
        _ => symbol,
    };
    let rows = RING.map(|row| row.chars().map(plain).collect::<String>());
    let mut map = scene(&rows.each_ref().map(String::as_str), legend);
    for room in [NORTH_EAST, SOUTH_WEST, SOUTH_EAST] {
        map.details_mut().rooms.entry(room).or_default().encounter = Some(skeletons(2));
    }
    map
}

fn skeletons(count: u16) -> Encounter {
    Encounter::default().with(EnemyKind::Skeleton, count)
}

fn level(map: Map) -> Arc<Level> {
    Arc::new(Level::playable(map, &Setup::default()).unwrap())
}

fn trial(map: Map, inside: Pos, persona: Persona) -> RoomTrial {
    let level = level(map);
    RoomTrial::new(&Approaches::of(&level), level.layout.room_at(inside).unwrap(), Lineup::one(persona))
}

fn rated(trial: &RoomTrial, runs: u32) -> Rating {
    let mut rating = Rating::default();
    rating.play(trial, runs, &NEVER).unwrap();
    rating
}

fn doors(map: Map, inside: Pos, persona: Persona) -> Vec<Pos> {
    trial(map, inside, persona).entrances().collect()
}

#[test]
fn explorers_also_come_the_long_way_round_and_rushers_do_not() {
    assert_eq!(doors(ring(&[]), NORTH_EAST, Persona::Explorer), [A, C]);
    assert_eq!(doors(ring(&[]), NORTH_EAST, Persona::Rusher), [A]);
    assert_eq!(doors(ring(&[]), SOUTH_EAST, Persona::Rusher), [D, C]);
}

#[test]
fn nobody_comes_in_against_a_one_way_door_or_by_one_that_is_still_locked() {
    let outwards = a("one-way").with("towards", "south");
    assert_eq!(doors(ring(&[('c', outwards)]), NORTH_EAST, Persona::Explorer), [A]);
    let locked = ring(&[('a', a("lock")), ('x', a("key"))]);
    assert_eq!(doors(locked, NORTH_EAST, Persona::Explorer), [C]);
}

/// A tile of each stop after the start, whether it is optional, and the index of the stop that it follows.
fn stops(map: Map) -> Vec<(Pos, bool, Option<usize>)> {
    let level = level(map);
    let described = |stop: Stop| {
        let mut tiles = [NORTH_EAST, SOUTH_WEST, SOUTH_EAST].into_iter();
        (
            tiles.find(|&tile| level.layout.room_at(tile) == Some(stop.room)).unwrap(),
            stop.is_optional,
            stop.follows,
        )
    };
    order_of_play(&Approaches::of(&level)).into_iter().map(described).collect()
}

#[test]
fn the_order_of_play_fetches_the_key_first_and_has_its_room_on_the_main_line() {
    let mut map = ring(&[('a', a("lock")), ('d', a("gate")), ('x', a("key"))]);
    map.set(SOUTH_EAST + Pos::new(1, 1), Tile::Boss);
    assert_eq!(
        stops(map),
        [(SOUTH_WEST, false, None), (NORTH_EAST, false, Some(0)), (SOUTH_EAST, false, Some(1))]
    );
}

#[test]
fn rooms_off_the_way_are_a_branch_and_come_before_the_boss_however_far_they_are() {
    let mut map = ring(&[]);
    map.set(NORTH_EAST + Pos::new(1, 1), Tile::Boss);
    assert_eq!(
        stops(map),
        [(SOUTH_WEST, true, None), (SOUTH_EAST, true, Some(0)), (NORTH_EAST, false, None)]
    );
}

#[test]
fn a_party_carries_what_the_chests_before_a_room_gave() {
    let map = || ring(&[('x', a("chest").with("gives", "damage").with("amount", 300.0))]);
    let bonus = |room, persona| trial(map(), room, persona).upgrades().damage;
    assert_eq!(bonus(SOUTH_EAST, Persona::Explorer), 300);
    assert_eq!((bonus(SOUTH_WEST, Persona::Explorer), bonus(SOUTH_EAST, Persona::Rusher)), (0, 0));
    let ticks = |map| {
        let trial = trial(map, SOUTH_EAST, Persona::Explorer);
        rated(&trial, 8).tally(&trial).ticks()
    };
    assert!(ticks(map()) < ticks(ring(&[])) * 2 / 3);
}

#[test]
fn an_edit_elsewhere_changes_no_run() {
    let before = trial(ring(&[]), NORTH_EAST, Persona::Explorer);
    let mut map = ring(&[('x', a("spikes"))]);
    map.details_mut().rooms.entry(SOUTH_EAST).or_default().encounter = Some(skeletons(9));
    map.details_mut().rooms.entry(NORTH_EAST).or_default().name = Some("Nave".to_owned());
    map.set(Pos::new(11, 4), Tile::InnerWall);
    let grown = map.reframed(Rect::new(Pos::new(-1000, -7), 1100, 40)).unwrap();
    let after = trial(grown, NORTH_EAST + Pos::new(1000, 7), Persona::Explorer);
    assert!(after.plays_like(&before));
    assert_eq!(rated(&after, 8), rated(&before, 8));
}

#[test]
fn an_edit_of_the_room_or_of_the_rules_is_noticed() {
    let before = trial(ring(&[]), NORTH_EAST, Persona::Explorer);
    let edits: [fn(&mut Map); 3] = [
        |map| map.set(Pos::new(19, 7), Tile::InnerWall),
        |map| map.details_mut().rules.set("bow.damage", 11.0),
        |map| _ = map.details_mut().objects.insert("p".to_owned(), Object::new("potion", NORTH_EAST)),
    ];
    for edit in edits {
        let mut map = ring(&[]);
        edit(&mut map);
        assert!(!trial(map, NORTH_EAST, Persona::Explorer).plays_like(&before));
    }
}

#[test]
fn a_trial_encounter_plays_as_it_would_on_the_map_and_a_large_change_is_real() {
    let own = trial(ring(&[]), NORTH_EAST, Persona::Novice);
    let mut map = ring(&[]);
    map.details_mut().rooms.entry(NORTH_EAST).or_default().encounter = Some(skeletons(6));
    let tried = own.with_encounter(skeletons(6));
    assert!(tried.plays_like(&trial(map, NORTH_EAST, Persona::Novice)));
    let (easy, hard) = (rated(&own, 24), rated(&tried, 24));
    assert!(hard.change_from(&easy).is_real() && hard.change_from(&easy).mean > 0.0);
    assert!(!easy.change_from(&easy).is_real());
    assert!(hard.cost_of(hard.worst_run().unwrap()) > hard.cost_of(hard.typical_run().unwrap()));
}

#[test]
fn a_settled_rating_is_narrow_and_agrees_with_whole_runs() {
    let alone = trial(ring(&[]), SOUTH_EAST, Persona::Novice);
    let estimate = Rating::settled(&alone, &NEVER).unwrap().estimate();
    let level = level(ring(&[]));
    let whole = Trial::new(Arc::clone(&level), Persona::Novice).tally(0..48, &NEVER).unwrap();
    let whole = whole.rooms[&alone.room()].estimate(&level.rules);
    assert!(estimate.margin <= Rating::MARGIN && estimate.mean > 0.1, "{estimate}");
    assert!((estimate.mean - whole.mean).abs() < estimate.margin + whole.margin, "{estimate} and {whole}");
}

#[test]
fn damage_is_put_down_to_its_cause_and_its_place() {
    let trial = trial(ring(&[]), NORTH_EAST, Persona::Novice);
    let (tally, level) = (rated(&trial, 8).tally(&trial), level(ring(&[])));
    let skeleton = level.rules.species.named("skeleton").unwrap().id;
    assert_eq!(tally.rooms[&trial.room()].harms(), [(Harm::Enemy(skeleton), 1.0)]);
    let mut wounds = tally.tiles.iter().filter(|(_, stats)| stats.damage() > 0.0);
    assert!(wounds.all(|(&tile, _)| level.layout.room_at(tile) == Some(trial.room())));
}

#[test]
fn a_room_with_only_traps_is_crossed() {
    let map = strip("S.+..^^^^^^^^^^^^..+.", &[('^', a("spikes").with("period", 0.0))]);
    for persona in Persona::ALL {
        let trial = trial(map.clone(), Pos::new(6, 3), persona);
        let tally = rated(&trial, 2).tally(&trial);
        assert_eq!((tally.cleared(), tally.rooms[&trial.room()].harms()), (2, vec![(Harm::Spikes, 1.0)]));
    }
}

#[test]
fn a_fight_that_cannot_be_won_settles_soon_and_says_so() {
    let mut map = ring(&[]);
    for weapon in ["bow", "sword", "boomerang"] {
        map.details_mut().rules.set(format!("{weapon}.damage"), 0.0);
    }
    let trial = trial(map, NORTH_EAST, Persona::Explorer);
    let rating = Rating::settled(&trial, &NEVER).unwrap();
    assert_eq!((rating.runs(), rating.tally(&trial).cleared()), (Rating::BATCH, 0));
}

#[test]
fn cover_is_what_stands_free_of_the_walls_round_the_room() {
    let mut map = ring(&[]);
    map.set(Pos::new(21, 3), Tile::InnerWall);
    let bare = trial(map.clone(), NORTH_EAST, Persona::Rusher);
    assert!(bare.without_cover().is_none());
    map.fill(Rect::new(Pos::new(15, 4), 2, 3), Tile::InnerWall);
    assert!(trial(map, NORTH_EAST, Persona::Rusher).without_cover().unwrap().plays_like(&bare));
}
