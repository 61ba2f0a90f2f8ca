//! Each rule finds its problem, and each fix mends it.

use authoring::validation::{MAX_LISTED, Problem, Rule, Severity, Validator};
use authoring::words::counted;
use formats::{Encounter, EnemyKind, Map, Pos, Rect, Tile};
use proptest::prelude::*;

use crate::{any_map, level, named, reframed, seeded, valid, with, with_room};

pub(crate) fn problems(map: &Map) -> Vec<Problem> {
    Validator::default().check(&level(map))
}

pub(crate) fn rules(map: &Map) -> Vec<&'static str> {
    problems(map).iter().map(|problem| problem.rule.name).collect()
}

#[track_caller]
pub(crate) fn only(map: &Map, rule: &str) -> Problem {
    let found: Vec<_> = problems(map).into_iter().filter(|problem| problem.rule.name == rule).collect();
    assert_eq!(found.len(), 1, "{found:?}");
    found[0].clone()
}

pub(crate) fn mended(map: &Map, problem: &Problem) -> Map {
    let mut mended = map.clone();
    problem.fix.as_ref().unwrap().patch(map, &level(map).layout).unwrap().apply(&mut mended).unwrap();
    mended
}

fn safely_fixed(map: &Map) -> Map {
    let mut fixed = map.clone();
    Validator::default().safe_fixes(level(map)).apply(&mut fixed).unwrap();
    fixed
}

/// A chamber of this size between a start room and a boss room, with doors at the top of its sides.
fn hall(width: i32, height: i32) -> Map {
    let mut map = Map::from_fn(width + 12, height + 4, |_| Tile::Wall).unwrap();
    map.fill(Rect::new(Pos::new(2, 2), width + 8, 1), Tile::Floor);
    map.fill(Rect::new(Pos::new(6, 2), width, height), Tile::Floor);
    with(
        map,
        &[(2, 2, Tile::Spawn), (5, 2, Tile::Door), (width + 6, 2, Tile::Door), (width + 9, 2, Tile::Boss)],
    )
}

#[test]
fn a_sound_dungeon_has_no_problems() {
    assert_eq!(rules(&valid()), [""; 0]);
    assert_eq!(rules(&with(valid(), &[(1, 1, Tile::Void)])), [""; 0], "void at a corner is no leak");
}

#[test]
fn missing_and_misplaced_markers_are_errors() {
    assert_eq!(rules(&with(valid(), &[(3, 3, Tile::Floor)])), ["no-spawn"]);
    assert_eq!(rules(&with(valid(), &[(13, 3, Tile::Floor)])), ["no-boss"]);
    assert_eq!(
        only(&with(valid(), &[(13, 3, Tile::Floor), (0, 0, Tile::Boss)]), "no-boss").tiles,
        [Pos::ZERO]
    );
    let one_room = with(valid(), &[(5, 3, Tile::Floor), (11, 3, Tile::Floor)]);
    assert_eq!(only(&one_room, "spawn-in-boss-room").tiles, [Pos::new(3, 3), Pos::new(13, 3)]);
}

#[test]
fn spare_markers_say_which_one_the_game_uses() {
    assert!(
        only(&with(valid(), &[(2, 4, Tile::Spawn)]), "multiple-spawns").message.ends_with("one at (2, 4)")
    );
    let message = only(&with(valid(), &[(8, 3, Tile::Boss)]), "multiple-boss-rooms").message;
    assert!(message.ends_with("room 3, with the boss at (13, 3)"), "{message}");
}

#[test]
fn a_sealed_boss_shows_the_thinnest_gap() {
    let map = Map::from_rows([
        "################",
        "################",
        "##S.####..###.##",
        "##..####..#.#.##",
        "##...#....#..B##",
        "################",
        "################",
    ])
    .unwrap();
    let problem = only(&map, "boss-unreachable");
    assert_eq!(problem.tiles, [Pos::new(5, 4), Pos::new(10, 4)]);
    assert_eq!(mended(&map, &problem), with(map, &[(5, 4, Tile::Door), (10, 4, Tile::Door)]));
}

#[test]
fn each_stretch_of_leak_is_one_problem_with_its_own_fix() {
    let map = with(valid(), &[(2, 1, Tile::Void), (3, 1, Tile::Void), (8, 5, Tile::Void)]);
    let found = problems(&map);
    let tiles: Vec<_> = found.iter().map(|problem| problem.tiles.clone()).collect();
    assert_eq!(tiles, [vec![Pos::new(2, 2), Pos::new(3, 2)], vec![Pos::new(8, 4)]]);
    assert_eq!(mended(&map, &found[0]), with(valid(), &[(8, 5, Tile::Void)]));
    assert_eq!(safely_fixed(&map), valid());
}

#[test]
fn a_leak_on_the_edge_is_mended_only_when_asked_because_the_map_must_grow() {
    let map = reframed(&valid(), 2, 0, 15, 7);
    assert_eq!(safely_fixed(&map), map);
    let grown = mended(&map, &only(&map, "leak"));
    assert_eq!((grown.width(), rules(&grown)), (17, vec![]));
}

#[test]
fn an_unreachable_room_is_filled_with_its_door_and_its_name() {
    let rows = [(8, 6, Tile::Floor), (9, 6, Tile::Floor), (10, 6, Tile::Door)];
    let map = named(with(reframed(&valid(), 0, 0, 17, 10), &rows), (9, 6), "Cell");
    let problem = only(&map, "unreachable-room");
    assert!(problem.message.starts_with("passage 3 (\"Cell\")"), "{}", problem.message);
    let fill = Problem { fix: problem.other_fix.clone(), ..problem };
    assert_eq!(rules(&mended(&map, &fill)), [""; 0]);
}

#[test]
fn a_boss_that_is_cut_off_with_its_lock_is_connected_in_front_of_the_lock() {
    let rows = [
        "                        ",
        " #######   ############ ",
        " #.....#   #..........# ",
        " #..S..#   #.....B....# ",
        " #.....#   #..........# ",
        " #######   ######+##### ",
        "              #.......# ",
        "              #.......# ",
        "              #.......# ",
        "              #.......# ",
        "              #.......# ",
        "              ######### ",
        "                        ",
    ];
    let mut map = Map::from_rows(rows).unwrap();
    map.details_mut().add_object(formats::Object::new("lock", Pos::new(17, 5)));
    map.details_mut().add_object(formats::Object::new("key", Pos::new(20, 9)));
    let mended = mended(&map, &only(&map, "boss-unreachable"));
    assert_eq!(rules(&mended), [""; 0], "{mended:?}");
}

#[test]
fn the_first_fix_for_a_room_or_a_boss_that_is_cut_off_connects_it_and_leaves_no_problem() {
    let crypt =
        formats::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/crypt.ron")).unwrap().into_map();
    let walled = |tiles: [(i32, i32); 3]| with(crypt.clone(), &tiles.map(|(x, y)| (x, y, Tile::Wall)));
    let cases = [
        ("unreachable-room", walled([(25, 13), (25, 14), (25, 15)])),
        ("boss-unreachable", walled([(78, 47), (79, 47), (80, 47)])),
    ];
    for (rule, map) in cases {
        let problem = only(&map, rule);
        assert_eq!(problem.fix.as_ref().unwrap().label, "Connect");
        assert_eq!(rules(&mended(&map, &problem)), [""; 0]);
    }
    let mut far_off = reframed(&crypt, 0, 0, 170, 72);
    far_off.fill(formats::Rect::new(Pos::new(155, 30), 8, 8), Tile::Wall);
    far_off.fill(formats::Rect::new(Pos::new(156, 31), 6, 6), Tile::Floor);
    assert_eq!(rules(&mended(&far_off, &only(&far_off, "unreachable-room"))), [""; 0]);
}

#[test]
fn a_door_that_leaves_a_gap_is_extended_across_the_room() {
    let map = with(valid(), &[(8, 3, Tile::Door)]);
    let expected = with(map.clone(), &[(8, 2, Tile::Door), (8, 4, Tile::Door)]);
    assert_eq!(mended(&map, &only(&map, "useless-door")), expected);
    let dead_end = reframed(&with(valid(), &[(8, 5, Tile::Door), (8, 6, Tile::Wall)]), 0, 0, 17, 9);
    assert!(only(&dead_end, "useless-door").fix.is_none());
}

#[test]
fn floor_in_the_margin_is_mended_by_growing_just_enough() {
    let map = reframed(&valid(), 1, 1, 16, 6);
    assert_eq!(mended(&map, &only(&map, "floor-in-margin")), valid());
}

#[test]
fn chambers_are_judged_by_their_enemies() {
    let with_slimes = |map, count| {
        with_room(map, (7, 3), |room| {
            room.encounter = Some(Encounter::default().with(EnemyKind::Slime, count))
        })
    };
    assert_eq!(rules(&hall(17, 7)), ["empty-chamber"]);
    assert_eq!(rules(&hall(12, 10)), [""; 0]);
    assert_eq!(rules(&with_slimes(hall(17, 7), 0)), [""; 0]);
    assert_eq!(rules(&with_slimes(hall(12, 10), 64)), [""; 0]);
    assert_eq!(rules(&with_slimes(hall(12, 10), 65)), ["crowded-chamber"]);
    assert_eq!(rules(&hall(100, 78)), ["crowded-chamber", "late-wake"]);
}

#[test]
fn a_chamber_wakes_late_from_30_tiles_or_what_the_map_sets() {
    assert_eq!(rules(&hall(60, 3)), [""; 0]);
    let mut map = hall(61, 3);
    assert_eq!(only(&map, "late-wake").tiles, [Pos::new(6, 2)]);
    map.details_mut().rules.set("chamber.wake_distance", 31.0);
    assert_eq!(rules(&map), [""; 0]);
}

#[test]
fn reserved_tiles_are_noted_once() {
    assert_eq!(rules(&with(valid(), &[(7, 2, Tile::Reserved), (9, 4, Tile::Reserved)])), ["reserved-tile"]);
}

#[test]
fn details_that_the_game_would_ignore_are_reported() {
    let hall = named(valid(), (7, 3), "Hall");
    for anchor in [(9, 3), (1, 1), (-5, 99)] {
        let map = named(hall.clone(), anchor, "Stray");
        assert_eq!(mended(&map, &only(&map, "stray-room-details")), hall);
    }
    let mut map = valid();
    map.details_mut().mode = Some("chess".to_owned());
    map.details_mut().rules.set("player.helth", 5.0);
    assert_eq!(rules(&map), ["unknown-mode", "bad-override"]);
}

#[test]
fn a_rule_that_is_turned_off_neither_reports_nor_fixes() {
    let level = level(&with(valid(), &[(2, 1, Tile::Void), (7, 2, Tile::Reserved)]));
    let mut validator = Validator::default();
    validator.set_level(Rule::named("LEAK").unwrap(), None);
    validator.set_level(Rule::named("reserved_tile").unwrap(), Some(Severity::Error));
    let found = validator.check(&level);
    assert_eq!(
        found.iter().map(|problem| (problem.rule.name, problem.severity)).collect::<Vec<_>>(),
        [("reserved-tile", Severity::Error)]
    );
    assert!(validator.safe_fixes(&level).is_empty());
    assert!(Rule::adjustable("unreadable").is_err());
}

#[test]
fn a_flood_of_problems_is_counted_not_listed_and_still_all_fixed() {
    let dots =
        Map::from_fn(63, 63, |pos| if pos.x % 3 == 1 && pos.y % 3 == 1 { Tile::Floor } else { Tile::Void })
            .unwrap();
    let leaks: Vec<_> = problems(&dots).into_iter().filter(|problem| problem.rule.name == "leak").collect();
    assert_eq!((leaks.len(), leaks.iter().map(|problem| problem.count).sum()), (MAX_LISTED + 1, 21 * 21));
    assert!(!rules(&safely_fixed(&dots)).contains(&"leak"));
    let checkerboard =
        Map::from_fn(64, 64, |pos| [Tile::Floor, Tile::Void][(pos.x + pos.y) as usize % 2]).unwrap();
    let leak = only(&checkerboard, "leak");
    assert_eq!((leak.tiles.len(), leak.has_unlisted_tiles), (MAX_LISTED, true));
}

#[test]
fn counts_are_written_as_people_read_them() {
    let written = [1, 999, 1000, 123_456, 8_372_001].map(|count| counted(count, "room"));
    assert_eq!(written, ["1 room", "999 rooms", "1,000 rooms", "123,456 rooms", "8,372,001 rooms"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn safe_fixes_only_wall_the_void_beside_leaks_and_converge(map in any_map()) {
        let (fixed, layout) = (safely_fixed(&map), level(&map).layout);
        for pos in map.bounds().positions() {
            let is_gap = map.tile(pos) == Tile::Void && pos.neighbours().iter().any(|&pos| layout.leaks().contains(pos));
            prop_assert_eq!(fixed.tile(pos), if is_gap { Tile::Wall } else { map.tile(pos) });
        }
        prop_assert_eq!(safely_fixed(&fixed), fixed);
    }

    #[test]
    fn every_message_gives_places_as_the_file_counts_them(mut map in any_map()) {
        map.set_file_origin(Some(formats::FilePos::new(9000, -9000)));
        let mut validator = Validator::default();
        validator.game = Some(authoring::validation::TargetGame::Original);
        for problem in validator.check(&level(&map)) {
            let places = problem.message.split(" (").filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            prop_assert!(places.into_iter().all(|place| place.starts_with("90")), "{}", problem.message);
        }
    }

    #[test]
    fn every_fix_changes_the_map_and_the_sweeping_ones_end_their_rule(map in any_map()) {
        for problem in problems(&map).iter().filter(|problem| problem.fix.is_some()) {
            let after = mended(&map, problem);
            prop_assert_ne!(&after, &map);
            match (problem.rule.name, level(&map).layout.boss()) {
                ("boss-unreachable", Some((_, spawner))) => prop_assert!(level(&after).layout.reachable().contains(spawner)),
                ("floor-in-margin", _) => prop_assert!(level(&after).layout.margin_floor().is_empty()),
                _ => {}
            }
        }
    }
}
