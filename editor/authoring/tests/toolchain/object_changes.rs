//! Objects in diffs and merges.

use authoring::diff::Diff;
use authoring::merge::Side;
use authoring::overwrite::inherit_details;
use authoring::validation::Validator;
use formats::{Map, Object, Value};

use crate::merge::merge;
use crate::{holding, keep, level, object, reframed};

fn key(x: i32, y: i32, name: &str) -> Object {
    object("key", x, y).with("name", name)
}

fn lever(targets: &[&str]) -> Object {
    object("lever", 3, 1).with("targets", Value::List(targets.iter().map(|&id| id.into()).collect()))
}

fn changes(before: &Map, after: &Map) -> Vec<String> {
    let diff = Diff::between(&level(before), &level(after), &Validator::default());
    diff.objects.into_iter().map(|change| change.message).collect()
}

#[test]
fn a_diff_speaks_of_objects_and_rooms() {
    let before = holding(
        keep(),
        [("k", key(2, 7, "red")), ("l", object("lock", 5, 3)), ("p", object("potion", 2, 2))],
    );
    let after = holding(
        keep(),
        [
            ("k", key(9, 2, "red")),
            ("l", object("lock", 5, 3).with("name", "red")),
            ("s", object("pit", 7, 4)),
            ("t", object("pit", 8, 4)),
        ],
    );
    assert_eq!(
        changes(&before, &after),
        [
            "the potion was removed from the start room (2, 2)",
            r#"the lock changed: name none → "red", in the door of the Hall (5, 3)"#,
            "2 pits were added to the Hall",
            "the red key moved from the Pantry to the Hall (9, 2)",
        ]
    );
    assert_eq!(changes(&before, &reframed(&before, -4, -3, 30, 30)), [""; 0]);
}

#[test]
fn one_objects_place_and_fields_merge_apart_even_if_the_map_grew() {
    let grown = |map: &Map| reframed(map, -5, -2, 25, 14);
    let base =
        holding(keep(), [("k", key(2, 2, "red")), ("l", lever(&["a", "b"])), ("p", object("potion", 2, 4))]);
    let ours =
        holding(keep(), [("k", key(2, 7, "red")), ("l", lever(&["b", "c"])), ("c", object("chest", 8, 2))]);
    let mut theirs = holding(base.clone(), [("k", key(2, 2, "blue")), ("l", lever(&["a", "b", "d"]))]);
    theirs.details_mut().seed = Some(7);
    let mut expected = holding(ours.clone(), [("k", key(2, 7, "blue")), ("l", lever(&["b", "c", "d"]))]);
    expected.details_mut().seed = Some(7);
    assert_eq!(merge(&base, &ours, &grown(&theirs), Side::Ours), (grown(&expected), vec![]));
}

#[test]
fn two_changes_to_one_field_conflict_and_so_does_deleting_what_was_changed() {
    let [base, ours, theirs] = ["red", "blue", "green"].map(|name| holding(keep(), [("k", key(2, 2, name))]));
    let conflict = r#"`name` of the blue key "k": ours has "blue", theirs has "green""#.to_owned();
    assert_eq!(merge(&base, &ours, &theirs, Side::Theirs), (theirs.clone(), vec![conflict]));
    let conflict = r#"the green key "k": ours has none, theirs has the green key at (2, 2)"#.to_owned();
    assert_eq!(merge(&base, &keep(), &theirs, Side::Ours), (keep(), vec![conflict]));
}

#[test]
fn an_object_outside_the_map_survives_a_merge() {
    let base = holding(keep(), [("far", key(90, 90, "red"))]);
    let theirs = holding(base.clone(), [("k", key(2, 2, "red"))]);
    assert_eq!(merge(&base, &base, &theirs, Side::Ours).0, theirs);
}

#[test]
fn tiles_written_over_a_map_keep_its_objects_wherever_they_stand() {
    let old = holding(keep(), [("g", object("gate", 5, 3)), ("l", lever(&["g"]))]);
    let mut new = reframed(&old, -2, 0, 19, 10);
    let expected = std::mem::take(new.details_mut());
    inherit_details(&mut new, &old);
    assert_eq!(new.details(), &expected);
}
