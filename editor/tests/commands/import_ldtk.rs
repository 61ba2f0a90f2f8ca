//! LDtk projects in every command.

use serde_json::{Value, json};

use crate::Folder;
use crate::ldtk::{level, project};

const WEST: [&str; 5] = ["########", "#.k.b.##", "#.S...G.", "#.....##", "########"];
const EAST: [&str; 5] = ["########", "#...#..#", "....L.X#", "#...#..#", "########"];

fn with_project(project: &Value) -> Folder {
    let folder = Folder::with_cellar();
    folder.write("keep.ldtk", &project.to_string()).editor("import-setup keep.ldtk").exits(0);
    folder
}

fn world(west: &[&str], east: &[&str]) -> Value {
    project("GridVania", vec![level("West", [-8, 3], west), level("East", [0, 3], east)])
}

#[test]
fn a_world_is_one_map_that_is_proved_and_that_bots_finish() {
    let folder = with_project(&world(&WEST, &EAST));
    folder.editor("validate keep.ldtk").exits(0).says("1 map passed: no problems");
    let info = folder.editor("info keep.ldtk --format json").exits(0).json();
    assert_eq!(info["spawn"], json!([-6, 5]));
    let kinds: Vec<_> =
        info["objects"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["lock", "exit", "gate", "switch", "key"]);
    folder.editor("simulate keep.ldtk --runs 3").exits(0);
}

#[test]
fn a_key_behind_its_own_door_is_told_by_level_and_cell() {
    let folder = with_project(&world(&WEST, &EAST));
    let (west, east) = (WEST.map(|row| row.replace('k', ".")), EAST.map(|row| row.replace("L.X", "LkX")));
    let broken = world(&west.each_ref().map(String::as_str), &east.each_ref().map(String::as_str));
    folder.write("broken.ldtk", &broken.to_string());
    folder.editor("validate broken.ldtk").exits(1).says("error[unwinnable]").says("(4, 2) of East");
    folder
        .editor("validate broken.ldtk --format github")
        .exits(1)
        .says("::error file=broken.ldtk")
        .says("of East");
    let found = &folder.editor("validate broken.ldtk --format json").json()["files"][0]["diagnostics"][0];
    assert_eq!((&found["level"], &found["cell"]), (&json!("East"), &json!([4, 2])));
    folder.editor("diff keep.ldtk broken.ldtk").exits(1).says("(5, 2) of East");
}

#[test]
fn with_no_goal_a_key_behind_its_own_door_still_fails_and_git_says_what_moved() {
    let folder = Folder::repository();
    let with_row =
        |row| project("Free", vec![level("Hall", [0, 0], &["#######", row, "#######"])]).to_string();
    folder
        .write("a.ldtk", &with_row("#SkL..#"))
        .editor("import-setup a.ldtk")
        .exits(0)
        .says("a boss or an exit");
    folder.editor("git-setup --also *.ldtk").exits(0);
    folder.commit().editor("validate a.ldtk").exits(0);
    folder
        .write("a.ldtk", &with_row("#S.Lk.#"))
        .editor("validate a.ldtk")
        .exits(1)
        .says("error[unobtainable]");
    folder.git("diff").says("new problems").says("(4, 1) of Hall");
}

#[test]
fn levels_in_files_of_their_own_read_the_same() {
    let mut split = world(&WEST, &EAST);
    let folder = with_project(&split);
    for level in split["levels"].as_array_mut().unwrap() {
        let name = format!("split/{}.ldtkl", level["identifier"].as_str().unwrap());
        folder.write(&name, &level.to_string());
        (level["layerInstances"], level["externalRelPath"]) = (json!(null), json!(name));
    }
    folder.write("split.ldtk", &split.to_string()).editor("diff keep.ldtk split.ldtk").exits(0);
    std::fs::remove_file(folder.path("split/East.ldtkl")).unwrap();
    folder.editor("validate split.ldtk").exits(1).says("\"split/East.ldtkl\" does not exist");
}

#[test]
fn each_level_of_a_linear_layout_is_a_map() {
    let sound = level("First", [-1, -1], &["#######", "#SkL.X#", "#######"]);
    let stuck = level("Second", [-1, -1], &["#######", "#S.LkX#", "#######"]);
    let folder = with_project(&project("LinearHorizontal", vec![sound, stuck]));
    folder.editor("validate keep.ldtk").exits(1).says("keep.ldtk (level Second)").says("1 of 2 maps failed");
    folder.editor("validate keep.ldtk --level first").exits(0);
    folder.editor("info keep.ldtk").exits(2).says("choose one from First, Second, with `--level`");
    folder
        .editor("info keep.ldtk --level Third")
        .exits(2)
        .says("there is no level \"Third\", only First, Second");
    folder.editor("info keep.ldtk --level Second").exits(0).says("(1, 1) of Second");
}

#[test]
fn worlds_and_depths_are_maps_of_their_own() {
    let rows = ["#####", "#S.X#", "#####"];
    let mut below = level("Below", [0, 0], &rows);
    below["worldDepth"] = json!(-1);
    let mut several = project("Free", Vec::new());
    several["worlds"] = json!([
        {"identifier": "Castle", "worldLayout": "Free", "levels": [level("Above", [0, 0], &rows), below]},
        {"identifier": "Cave", "worldLayout": "Free", "levels": [level("Mouth", [0, 0], &rows)]},
    ]);
    let files =
        with_project(&several).editor("validate keep.ldtk --format json").exits(0).json()["files"].take();
    let names: Vec<_> =
        files.as_array().unwrap().iter().map(|file| file["level"].as_str().unwrap()).collect();
    assert_eq!(names, ["Castle@-1", "Castle@0", "Cave"]);
}

#[test]
fn art_that_cannot_be_loaded_is_a_note() {
    let mut keep = world(&WEST, &EAST);
    keep["defs"]["tilesets"][0]["relPath"] = json!("stone.aseprite");
    let folder = with_project(&keep);
    folder.editor("render keep.ldtk out.png").exits(0).says("note:").says("does not exist");
    folder.write("stone.aseprite", "\u{e0}\u{a5} sprites");
    folder.editor("render keep.ldtk out.png").exits(0).says("is not a PNG file");
    folder.editor("validate keep.ldtk").exits(0).says("no problems");
}

#[test]
fn sizes_are_refused_before_anything_is_made_of_them() {
    let folder = with_project(&world(&WEST, &EAST));
    let changes = [
        ("/levels/1/worldX", json!(2_000_000_000), "the limit is 8192 tiles a side; choose one level"),
        ("/levels/0/pxHei", json!(4_000_000_000u32), "the limit is 8192"),
        ("/levels/0/layerInstances/1/__cWid", json!(9), "has 40 cells, and its size is 9 × 5"),
        ("/levels/0/layerInstances/1/__gridSize", json!(0), "a side must be 1 to 4096"),
        ("/jsonVersion", json!("0.9.3"), "only those of LDtk 1.x"),
    ];
    for (pointer, value, cause) in changes {
        let mut bad = world(&WEST, &EAST);
        *bad.pointer_mut(pointer).unwrap() = value;
        folder.write("bad.ldtk", &bad.to_string()).editor("validate bad.ldtk").exits(1).says(cause);
    }
}

#[test]
fn the_shipped_mapping_reads() {
    let mapping = include_str!("../../../docs/examples/ldtk-top-down/doppelforge.ron");
    let text = world(&WEST, &EAST).to_string().replace("RedKey", "KeyA");
    let mut sample: Value = serde_json::from_str(&text).unwrap();
    let goal = &mut sample["levels"][1]["layerInstances"][0]["entityInstances"][1];
    (goal["__identifier"], goal["fieldInstances"]) =
        (json!("Item"), json!([{"__identifier": "type", "__value": "Rifle"}]));
    let folder = Folder::new();
    folder.write("doppelforge.ron", mapping).write("sample.ldtk", &sample.to_string());
    folder.editor("validate sample.ldtk").exits(0).says("no problems");
}
