//! The rules about objects and the proof.

use authoring::validation::{Rule, Severity, TargetGame, Validator};
use formats::{Map, Object, Pos, Tile, Value};

use crate::validation::{mended, only, problems, rules};
use crate::{holding, keep, level, object, with};

fn lever(targets: &[&str]) -> Object {
    object("lever", 3, 1).with("targets", Value::List(targets.iter().map(|&id| id.into()).collect()))
}

fn red(object: Object) -> Object {
    object.with("name", "red")
}

fn one_key_two_locks() -> Map {
    holding(
        keep(),
        [("k", object("key", 2, 2)), ("pantry", object("lock", 3, 5)), ("hall", object("lock", 5, 3))],
    )
}

#[test]
fn a_key_before_its_lock_is_no_problem() {
    let map =
        holding(keep(), [("k", red(object("key", 2, 7))), ("l", object("Lock", 5, 3).with("Name", " RED"))]);
    assert_eq!(rules(&map), [""; 0]);
}

#[test]
fn a_key_behind_its_own_lock_is_named_as_the_cause() {
    let map = holding(keep(), [("k", red(object("key", 8, 2))), ("l", red(object("lock", 5, 3)))]);
    let message = "players can never reach the boss: the red key lies behind the red lock to the Hall (5, 3)";
    assert_eq!(only(&map, "unwinnable").message, message);
    assert!(!rules(&map).contains(&"soft-lock"));
}

#[test]
fn so_it_is_when_that_lock_only_shuts_in_the_key_that_the_way_needs() {
    let blue = |object: Object| object.with("name", "blue");
    let pantry = [("k", red(object("key", 2, 7))), ("l", red(object("lock", 3, 5)))];
    let map = holding(
        holding(keep(), pantry),
        [("j", blue(object("key", 4, 7))), ("m", blue(object("lock", 5, 3)))],
    );
    let message =
        "players can never reach the boss: the red key lies behind the red lock to the Pantry (3, 5)";
    assert_eq!(only(&map, "unwinnable").message, message);
}

#[test]
fn a_soft_lock_tells_its_steps_and_what_would_mend_it() {
    let problem = only(&one_key_two_locks(), "soft-lock");
    assert_eq!(Vec::from_iter(problem.steps.iter().map(|step| &step.object)), ["k", "pantry"]);
    assert_eq!(
        problem.story(),
        [
            "1. take the small key in the start room (2, 2)",
            "2. open the lock to the Pantry (3, 5)",
            "then the lock to the Hall (5, 3) needs a small key, and none is left"
        ]
    );
    assert_eq!(problem.help.unwrap(), "add a small key in the Pantry, or give one of the locks a named key");
    assert_eq!(rules(&holding(one_key_two_locks(), [("spare", object("key", 2, 7))])), [""; 0]);
}

#[test]
fn a_gap_in_the_wall_bypasses_a_lock() {
    let locked = holding(keep(), [("k", object("key", 2, 2)), ("l", object("lock", 5, 3))]);
    let gap = [(4, 5, Tile::Floor), (5, 6, Tile::Floor), (6, 6, Tile::Floor), (6, 5, Tile::Floor)];
    assert!(!rules(&locked).contains(&"bypassed-lock"));
    assert_eq!(only(&with(locked, &gap), "bypassed-lock").tiles, [Pos::new(5, 3)]);
}

#[test]
fn what_lies_behind_a_gate_that_never_opens_is_unobtainable() {
    let map = holding(keep(), [("g", object("gate", 3, 5)), ("c", object("chest", 2, 7))]);
    let messages: Vec<_> = problems(&map).into_iter().map(|problem| problem.message).collect();
    assert_eq!(messages[0], "the chest in the Pantry (2, 7) can never be reached");
    assert!(messages[1].contains("Pantry") && messages[1].ends_with("can never be entered"));
    assert_eq!(rules(&holding(map, [("l", lever(&["g"]))])), [""; 0]);
}

#[test]
fn links_must_name_what_fits_and_the_fix_removes_only_the_bad_one() {
    let gated = |targets| {
        holding(keep(), [("g", object("gate", 5, 3)), ("p", object("potion", 2, 2)), ("l", lever(targets))])
    };
    for (targets, fault) in [(&["g", "p"], "not a gate"), (&["g", "gone"], "the id of no object")] {
        let problem = only(&gated(targets), "broken-link");
        assert!(problem.message.ends_with(fault), "{}", problem.message);
        assert_eq!(mended(&gated(targets), &problem), gated(&["g"]));
    }
    assert_eq!(only(&gated(&[]), "broken-link").severity, Severity::Warning);
}

#[test]
fn a_teleporter_needs_no_link_of_its_own_where_another_leads_to_it() {
    let landing = holding(keep(), [("b", object("teleporter", 8, 2))]);
    assert!(only(&landing, "broken-link").message.ends_with("leads nowhere"));
    assert_eq!(rules(&holding(landing, [("a", object("teleporter", 2, 2).with("to", "b"))])), [""; 0]);
}

#[test]
fn a_lock_whose_key_is_misspelt_is_told_so() {
    let map =
        holding(keep(), [("k", red(object("key", 2, 2))), ("l", object("lock", 3, 5).with("name", "rde"))]);
    assert_eq!(only(&map, "broken-link").help.unwrap(), r#"did you mean "red"?"#);
}

#[test]
fn every_misplaced_object_has_a_fix_that_ends_the_problem() {
    let open = |x, y| object("gate", x, y).with("open", true);
    let cases = [
        (open(4, 3), "is not on a door"),
        (open(11, 3), "shares its door with another barrier"),
        (object("potion", 5, 2), "is in a wall"),
        (object("potion", 9, 4), "is in a pit"),
        (object("enemy", 5, 3), "is not on a room's floor"),
        (object("sign", 1, 1), "is buried in a wall"),
        (object("statue", 9, 8), "is in the void"),
        (object("chest", -40, 900), "is outside the map"),
    ];
    for (misplaced, fault) in cases {
        let map = holding(keep(), [("a", open(11, 3)), ("b", object("pit", 9, 4)), ("x", misplaced)]);
        let problem = only(&map, "misplaced-object");
        assert!(problem.message.ends_with(fault), "{}", problem.message);
        assert!(!rules(&mended(&map, &problem)).contains(&"misplaced-object"), "{fault}");
    }
}

#[test]
fn the_users_own_kinds_are_one_note_and_near_misses_are_warnings() {
    let rocks = holding(keep(), [("a", object("rock", 2, 2)), ("b", object("rock", 1, 2))]);
    assert_eq!(only(&rocks, "unknown-object").severity, Severity::Note);
    let right = holding(keep(), [("k", red(object("key", 2, 2)))]);
    for slip in [object("key", 2, 2).with("nmae", "red"), red(object("kye", 2, 2))] {
        let map = holding(keep(), [("k", slip)]);
        let problem = only(&map, "unknown-object");
        assert_eq!((problem.severity, mended(&map, &problem)), (Severity::Warning, right.clone()));
    }
    let wrong_type = holding(keep(), [("p", object("potion", 2, 2).with("heal", "lots"))]);
    assert_eq!(only(&wrong_type, "unknown-object").help.unwrap(), "it takes a number from 1 to 10000");

    let mut strict = Validator::default();
    strict.set_level(Rule::named("unknown-object").unwrap(), Some(Severity::Error));
    assert_eq!(strict.check(&level(&wrong_type))[0].severity, Severity::Error);
}

#[test]
fn an_exit_stands_in_for_a_boss_except_in_the_original_game() {
    let map = holding(with(keep(), &[(13, 3, Tile::Floor)]), [("e", object("exit", 13, 3))]);
    assert_eq!(rules(&map), [""; 0]);
    let mut validator = Validator::default();
    validator.game = Some(TargetGame::Original);
    assert!(validator.check(&level(&map)).iter().any(|problem| problem.rule.name == "no-boss"));
}

#[test]
fn an_archer_beyond_pits_must_be_within_the_bows_range() {
    let pits = [("a", object("pit", 2, 6)), ("b", object("pit", 3, 7))];
    let mut map = holding(holding(keep(), pits), [("archer", object("enemy", 2, 7))]);
    assert_eq!(rules(&map), [""; 0]);
    map.details_mut().rules.set("bow.range", 1.0);
    assert_eq!(rules(&map), ["enemy-out-of-reach"]);
}
