//! What the published Infinite Doppelganger needs of a map.

use authoring::validation::{Rule, Severity, TargetGame, Validator};
use formats::{Map, Pos, Tile};
use proptest::prelude::*;

use crate::{any_map, level, reframed, seeded, valid, with};

fn for_original() -> Validator {
    let mut validator = Validator::default();
    validator.game = Some(TargetGame::Original);
    validator
}

fn errors(map: &Map) -> Vec<&'static str> {
    let problems = for_original().check(&level(map)).into_iter();
    problems.filter(|problem| problem.severity == Severity::Error).map(|problem| problem.rule.name).collect()
}

fn fixed(map: &Map) -> Map {
    let mut fixed = map.clone();
    for_original().safe_fixes(level(map)).apply(&mut fixed).unwrap();
    fixed
}

fn cornered() -> Map {
    with(valid(), &[(3, 3, Tile::Floor), (2, 2, Tile::Spawn)])
}

#[test]
fn an_inner_wall_becomes_the_obstacle_that_the_game_draws() {
    let map = with(valid(), &[(8, 3, Tile::InnerWall)]);
    assert_eq!(errors(&map), ["original-inner-wall"]);
    assert_eq!(fixed(&map), with(valid(), &[(8, 3, Tile::Reserved)]));
}

#[test]
fn a_wall_on_the_last_row_or_column_matters_only_within_sight() {
    // The reachable tile nearest to both edges is (14, 4).
    for (width, height, wall, is_seen) in [
        (37, 30, (36, 18), true),
        (38, 30, (37, 4), false),
        (37, 30, (36, 19), false),
        (60, 19, (36, 18), true),
        (60, 20, (14, 19), false),
        (60, 19, (37, 18), false),
    ] {
        let map = with(reframed(&valid(), 0, 0, width, height), &[(wall.0, wall.1, Tile::Wall)]);
        assert_eq!(errors(&map) == ["original-edge"], is_seen, "{wall:?}");
    }
    let no_last_row = reframed(&valid(), 0, 0, 17, 6);
    assert_eq!(fixed(&no_last_row), valid());
}

#[test]
fn a_spawn_in_the_top_left_corner_moves_into_the_open() {
    assert_eq!(errors(&cornered()), ["original-spawn"]);
    assert_eq!(fixed(&cornered()), valid());
    assert_eq!(errors(&with(valid(), &[(3, 3, Tile::Floor), (2, 4, Tile::Spawn)])), [""; 0]);
}

#[test]
fn unless_asked_for_the_rules_are_one_note_on_npy_files_and_fix_nothing() {
    let level = level(&with(cornered(), &[(8, 3, Tile::InnerWall)]));
    let mut validator = Validator::default();
    assert!(validator.check(&level).is_empty());

    validator.is_for_npy_file = true;
    let [note] = validator.check(&level).try_into().unwrap();
    assert_eq!((note.severity, note.tiles), (Severity::Note, vec![Pos::new(8, 3), Pos::new(2, 2)]));
    assert!(validator.safe_fixes(&level).is_empty());

    validator.set_level(Rule::named("original-spawn").unwrap(), None);
    validator.set_level(Rule::named("original-inner-wall").unwrap(), Some(Severity::Warning));
    let [warning] = validator.check(&level).try_into().unwrap();
    assert_eq!((warning.rule.name, warning.severity), ("original-inner-wall", Severity::Warning));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_safe_fixes_converge_and_leave_no_inner_wall_or_wall_on_the_edge(map in any_map()) {
        let once = fixed(&map);
        prop_assert!(!errors(&once).iter().any(|&rule| rule == "original-inner-wall" || rule == "original-edge"));
        prop_assert_eq!(fixed(&once), once);
    }
}
