//! Objects and campaigns on the command line.

use formats::{Map, Object, Pos};
use serde_json::json;

use crate::{Folder, dungeon};

fn holding(objects: &[(&str, &str, i32, i32)]) -> Map {
    let mut map = dungeon(&[]);
    for &(id, kind, x, y) in objects {
        map.details_mut().objects.insert(id.to_owned(), Object::new(kind, Pos::new(x, y)));
    }
    map
}

fn leading_to(next: &str) -> Map {
    let mut map = dungeon(&[]);
    map.details_mut().objects.insert("e".to_owned(), Object::new("exit", Pos::new(14, 2)).with("to", next));
    map
}

#[test]
fn validate_follows_exits_once_round_a_loop() {
    let folder = Folder::new();
    folder.write("doppelforge.ron", "(version: 1)");
    folder
        .save("maps/one.ron", &leading_to("..\\more/two.ron"))
        .save("more/two.ron", &leading_to("../maps/one.ron"));
    let files = folder.editor("validate maps/one.ron --format json").json()["files"].clone();
    let verdicts = files
        .as_array()
        .unwrap()
        .iter()
        .map(|file| (std::path::Path::new(file["path"].as_str().unwrap()), file["passed"] == true));
    assert_eq!(Vec::from_iter(verdicts), [("maps/one.ron".as_ref(), true), ("more/two.ron".as_ref(), true)]);
}

#[test]
fn an_exit_never_leads_out_of_the_project() {
    let folder = Folder::new();
    folder.save("secret.ron", &dungeon(&[]));
    let absolute = folder.path("secret.ron").display().to_string();
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut targets = vec!["../secret.ron", "../no-such.ron", &absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.ron", folder.path("game/link.ron")).unwrap();
        targets.push("link.ron");
    }
    for to in targets {
        let done = folder.save("game/one.ron", &leading_to(to)).editor("validate game/one.ron");
        done.exits(1).says("is outside the project's folder").says("1 of 1 map failed");
    }
}

#[test]
fn a_merge_that_makes_a_soft_lock_out_of_two_sound_maps_warns() {
    let base = [("k", "key", 7, 2), ("l", "lock", 11, 3)];
    let (mut ours, mut theirs) = (holding(&base), holding(&base));
    ours.details_mut().objects.get_mut("k").unwrap().at = Pos::new(2, 2);
    theirs.details_mut().objects.insert("w".to_owned(), Object::new("one-way", Pos::new(5, 3)));
    let folder = Folder::new();
    folder.save("base.ron", &holding(&base)).save("ours.ron", &ours).save("theirs.ron", &theirs);
    let done = folder.editor("merge base.ron ours.ron theirs.ron");
    done.exits(0).says("both sides were valid").says("[soft-lock]");
    let found = folder.editor("validate ours.ron --format json").json();
    assert_eq!(found["files"][0]["diagnostics"][0]["steps"], json!(["w"]));
}

#[test]
fn info_lists_objects_and_each_rooms_bounds_neighbours_and_enemies() {
    let mut map = holding(&[]);
    let knight = Object::new("enemy", Pos::new(7, 2)).with("species", "knight").with("wave", 2.0);
    map.details_mut().objects.insert("n".to_owned(), knight);
    let folder = Folder::new();
    let info = folder.save("map.ron", &map).editor("info map.ron --format json").json();
    let fields = json!({"species": "knight", "wave": 2});
    assert_eq!(
        info["objects"],
        json!([{"id": "n", "kind": "enemy", "at": [7, 2], "fields": fields, "room": 2}])
    );
    let hall = ["bounds", "neighbours", "enemies_by_kind"].map(|field| info["rooms"][1][field].clone());
    assert_eq!(hall, [json!([[6, 2], [10, 4]]), json!([1, 3]), json!({"knight": 1})]);
}

#[test]
fn formats_that_cannot_hold_objects_need_lossy() {
    let folder = Folder::new();
    folder.save("map.ron", &holding(&[("k", "key", 2, 2)]));
    folder.editor("convert map.ron map.npy").exits(2).says("1 object");
    folder.editor("convert map.ron map.npy --lossy").exits(0);
    assert_eq!(folder.load("map.npy"), dungeon(&[]));
}
