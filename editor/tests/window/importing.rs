//! Opening a Tiled or LDtk file that has its own art.

use std::path::Path;

use egui::{Key, Modifiers};
use formats::Tile;

use crate::ldtk::{level, project};
use crate::{Home, Window};

fn home_with_cellar() -> Home {
    let home = Home::new();
    for file in
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import").read_dir().unwrap().flatten()
    {
        std::fs::copy(file.path(), home.0.path().join(file.file_name())).unwrap();
    }
    home
}

fn open_cellar(home: &Home) -> Window {
    let mut window = home.open(&[&home.path("cellar.tmx")]);
    window.wait_for("no problems");
    window.key(Key::Enter);
    window.settle();
    window
}

#[test]
fn a_click_on_a_tile_changes_the_preview_and_the_mapping_that_is_kept() {
    let home = home_with_cellar();
    let mut window = home.open(&[&home.path("cellar.tmx")]);
    window.wait_for("no problems");
    window.click("Tile 1 of Walls: wall");
    assert!(window.shows("Tile 1 of Walls: floor"));
    window.wait_until(|window| !window.shows("no problems"));
    window.click("Open");
    window.settle();
    assert_eq!(window.tile(2, 2), Tile::Floor);
    assert!(std::fs::read_to_string(home.path("doppelforge.ron")).unwrap().contains("tiles: {1: \"floor\"}"));
    assert_eq!(home.open(&[&home.path("cellar.tmx")]).tile(2, 2), Tile::Floor);
}

#[test]
fn saving_asks_for_a_new_file_and_takes_the_art_along() {
    let home = home_with_cellar();
    let original = std::fs::read(home.path("cellar.tmx")).unwrap();
    let mut window = open_cellar(&home);
    window.press(Modifiers::COMMAND, Key::S);
    window.key(Key::Enter);
    window.wait_for("Saved cellar.ron");
    let saved = formats::load(home.path("cellar.ron")).unwrap().into_map();
    assert_eq!((saved.layers().len(), saved.details().kit.as_deref()), (2, Some("cellar-kit.ron")));
    assert!(home.path("cellar-art/Stone.png").exists());
    assert_eq!(std::fs::read(home.path("cellar.tmx")).unwrap(), original);
}

#[test]
fn the_map_follows_its_mapping_as_that_changes_on_disk() {
    let home = home_with_cellar();
    let mut window = open_cellar(&home);
    let mapping = std::fs::read_to_string(home.path("doppelforge.ron")).unwrap();
    std::fs::write(home.path("doppelforge.ron"), mapping.replace("any: \"wall\"", "any: \"inner wall\""))
        .unwrap();
    window.wait_until(|window| window.tile(2, 2) == Tile::InnerWall);
}

#[test]
fn a_project_of_several_maps_asks_which() {
    let home = home_with_cellar();
    let levels = vec![
        level("First", [0, 0], &["#####", "#S.X#", "#####"]),
        level("Second", [0, 0], &["#####", "#X.S#", "#####"]),
    ];
    std::fs::write(home.path("keep.ldtk"), project("LinearVertical", levels).to_string()).unwrap();
    let mut window = home.open(&[&home.path("keep.ldtk")]);
    window.wait_for("no problems");
    window.key(Key::Enter);
    window.wait_for("Which level?");
    window.enter("sec");
    assert_eq!(window.tile(5, 3), Tile::Spawn);
}
