//! Exporting a map, and exporting it again with one key.

use std::fs;

use super::*;

fn export_again(window: &mut Window) {
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
}

fn run(window: &mut Window, action: &str) {
    window.click("File");
    window.0.get_by_label_contains(action).click();
    window.frames();
}

fn map_in(home: &Home, name: &str) -> Map {
    formats::load(home.path(name)).unwrap().into_map()
}

#[test]
fn one_key_writes_every_target_again_even_in_the_next_run() {
    let home = Home::new();
    let mut named = Map::from_rows(DUNGEON).unwrap();
    named.details_mut().name = Some("Crypt".to_owned());
    formats::save(&named, home.path("a.ron")).unwrap();
    let mut window = home.open(&[&home.path("a.ron")]);
    export_again(&mut window);
    window.enter("game.npy");
    window.click("Export without them");
    run(&mut window, "Export a baked copy");
    window.enter("game.tmx");
    drop(window);

    let mut window = home.open(&[&home.path("a.ron")]);
    window.drag(&[(6, 3)]);
    export_again(&mut window);
    let (array, baked) = (map_in(&home, "game.npy"), map_in(&home, "game.tmx"));
    assert_eq!([&array, &baked].map(|map| map.tile(Pos::new(6, 3))), [Tile::Wall; 2]);
    assert_eq!((baked.layers()[0].name.as_str(), &baked.details().name), ("baked", &named.details().name));
    assert_eq!(map_in(&home, "a.ron"), named);
}

#[test]
fn a_target_that_another_program_has_changed_is_replaced_only_on_a_yes() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.press(Modifiers::COMMAND, Key::E);
    window.enter("game.json");
    fs::write(home.path("game.json"), "theirs").unwrap();
    export_again(&mut window);
    window.key(Key::Escape);
    assert_eq!(fs::read_to_string(home.path("game.json")).unwrap(), "theirs");
    export_again(&mut window);
    window.click("Replace it");
    assert_eq!(&map_in(&home, "game.json"), window.bench().map());
}

#[test]
fn a_target_can_be_made_a_baked_one_or_be_forgotten() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.press(Modifiers::COMMAND, Key::E);
    window.enter("game.ldtk");
    run(&mut window, "Export targets");
    window.click("Bake");
    window.click("Export all");
    assert_eq!(map_in(&home, "game.ldtk").layers().len(), 1);
    run(&mut window, "Export targets");
    window.click("Forget game.ldtk");
    drop(window);

    let mut window = home.open(&[&home.path("dungeon.npy")]);
    export_again(&mut window);
    assert!(window.shows("Export a copy as"));
}

#[test]
fn targets_outlast_the_first_save_but_do_not_pass_to_a_copy_of_the_map() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.press(Modifiers::COMMAND, Key::N);
    window.press(Modifiers::COMMAND, Key::E);
    window.enter(&home.path("game.json").display().to_string());
    for (name, x, expected) in [("first.ron", 20, Tile::Wall), ("second.ron", 30, Tile::Void)] {
        window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.enter(&home.path(name).display().to_string());
        window.drag(&[(x, 10)]);
        export_again(&mut window);
        assert_eq!(map_in(&home, "game.json").tile(Pos::new(x, 10)), expected);
    }
}
