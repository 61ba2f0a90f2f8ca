//! Validating the objects of a kit's own kinds, and the rules that a team declares there.

use std::sync::Arc;

use authoring::validation::Validator;
use formats::{Map, Value};
use level::kit::{Kit, KitSource};
use level::{Level, Setup};

use crate::{holding, keep, object};

/// Each problem's rule and message, but for those of the bare map.
fn said(objects: &str, map: Map) -> Vec<String> {
    let kit = Kit::read(KitSource::of_text(format!("(version: 1, objects: {{{objects}}})"))).unwrap();
    let level = Level::lenient(map, &Setup { kit: Arc::new(kit), ..Setup::default() }).0;
    let problems = Validator::default().check(&level);
    problems.iter().map(|problem| format!("{}: {}", problem.rule.name, problem.message)).collect()
}

#[test]
fn a_crystal_that_behaves_as_a_key_is_in_the_proof() {
    let kinds = r#""crystal": (behaves_as: "key", fields: {"name": "shard"}),
                   "seal": (behaves_as: "lock", fields: {"name": "shard"})"#;
    let sealed = |x| holding(keep(), [("c", object("crystal", x, 2)), ("s", object("seal", 5, 3))]);
    assert_eq!(said(kinds, sealed(2)), [""; 0]);
    let behind = said(kinds, sealed(8));
    assert!(
        behind[0].starts_with("unwinnable") && behind[0].contains("the seal to the Hall (5, 3)"),
        "{behind:?}"
    );
}

#[test]
fn a_lever_works_what_behaves_as_a_gate() {
    let lever = object("lever", 3, 1).with("targets", Value::List(vec!["b".into()]));
    let map = holding(keep(), [("b", object("bars", 5, 3)), ("l", lever)]);
    assert_eq!(said(r#""bars": (behaves_as: "gate")"#, map), [""; 0]);
}

#[test]
fn a_map_and_its_rooms_must_have_as_many_as_the_kit_asks() {
    let kinds = r#""shrine": (per_map: 1), "torch": (per_room: (min: 1, max: 2, rooms: ["start", "boss"]))"#;
    let torches = [("a", object("torch", 2, 2)), ("b", object("torch", 3, 1)), ("c", object("torch", 4, 4))];
    assert_eq!(
        said(kinds, holding(keep(), torches)),
        [
            "object-count: the map has no shrine, and the kit asks for exactly 1",
            "object-count: the start room at (2, 3) has 3 torches, and the kit asks for 1 to 2",
            "object-count: the boss room at (12, 3) has no torch, and the kit asks for 1 to 2",
        ]
    );
    let enough = [("a", object("torch", 2, 2)), ("b", object("torch", 14, 2)), ("s", object("shrine", 8, 2))];
    assert_eq!(said(kinds, holding(keep(), enough)), [""; 0]);
}

#[test]
fn a_required_field_needs_a_value_that_it_can_hold() {
    let kinds = r#""npc": (fields: {"says": (type: "text", required: true), "age": (min: 0, max: 99)})"#;
    let with =
        |field, value: Value| said(kinds, holding(keep(), [("n", object("npc", 2, 2).with(field, value))]));
    let missing = "missing-field: the npc in the start room (2, 2) has no `says`, which the kit requires";
    assert_eq!(with("Says", "Hello".into()), [""; 0]);
    assert_eq!(with("says", " ".into()), [missing]);
    let too_old = with("age", 120.0.into());
    assert_eq!(too_old[0], missing);
    assert!(too_old[1].starts_with("unknown-object: the `age` of `npc` cannot be 120"));
}

#[test]
fn a_kind_stands_only_where_the_kit_says() {
    let kinds = r#""torch": (stands: "wall", only_in: "start"), "mat": (stands: "door")"#;
    let torch_at = |x, y| said(kinds, holding(keep(), [("t", object("torch", x, y))]));
    assert_eq!(torch_at(3, 1), [""; 0]);
    assert_eq!(torch_at(2, 2), ["misplaced-object: the torch in the start room (2, 2) is not on a wall"]);
    assert!(torch_at(8, 1)[0].ends_with("(8, 1) is in a room where the kit does not allow it"));
    let two_on_a_door = holding(keep(), [("a", object("mat", 5, 3)), ("b", object("mat", 5, 3))]);
    assert_eq!(said(kinds, two_on_a_door), [""; 0]);
}

#[test]
fn a_link_field_takes_only_the_kind_that_it_asks_for() {
    let kinds = r#""guard": (fields: {"post": (to: "flag")}), "flag": ()"#;
    let posted = |id: &str| {
        let guard = object("guard", 2, 2).with("post", id);
        said(
            kinds,
            holding(keep(), [("g", guard), ("f", object("flag", 8, 2)), ("p", object("potion", 4, 2))]),
        )
    };
    assert_eq!(posted("f"), [""; 0]);
    assert!(posted("p")[0].ends_with("is linked to \"p\", which is not a flag"));
    assert!(posted("gone")[0].starts_with("broken-link"));
}
