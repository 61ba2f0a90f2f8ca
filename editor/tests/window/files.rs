//! Opening, saving, reloading and recovering.

use std::fs;

use super::*;

fn tile_on_disk(path: &Path, x: i32, y: i32) -> Tile {
    formats::load(path).unwrap().map().tile(Pos::new(x, y))
}

#[test]
fn closing_unsaved_work_asks_and_saves() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.drag(&[(6, 3)]);
    window.press(Modifiers::COMMAND, Key::W);
    window.key(Key::Escape);
    assert_eq!(tile_on_disk(&home.path("dungeon.npy"), 6, 3), Tile::Floor);
    window.press(Modifiers::COMMAND, Key::W);
    window.key(Key::Enter);
    assert_eq!(tile_on_disk(&home.path("dungeon.npy"), 6, 3), Tile::Wall);
    assert!(window.shows("RECENT MAPS") && window.shows("dungeon.npy"));
}

#[test]
fn closing_the_window_waits_for_an_answer_about_unsaved_work() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.drag(&[(6, 3)]);
    let root = egui::ViewportId::ROOT;
    window.0.input_mut().viewports.entry(root).or_default().events.push(egui::ViewportEvent::Close);
    window.0.step();
    assert!(window.0.output().viewport_output[&root].commands.contains(&egui::ViewportCommand::CancelClose));
    window.wait_for("Save dungeon.npy?");
}

#[test]
fn an_untitled_map_is_saved_to_a_typed_path_in_every_format() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.press(Modifiers::COMMAND, Key::N);
    window.drag(&[(20, 10)]);
    for format in formats::Format::ALL {
        let path = home.path(&format!("new.{}", format.extension()));
        window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.enter(&format!(" \"{}\" ", path.display()));
        assert_eq!(tile_on_disk(&path, 20, 10), Tile::Wall);
    }
}

#[test]
fn a_named_room_is_not_dropped_from_an_npy_file_in_silence() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.settle();
    window.point_at((11, 3));
    window.key(Key::F2);
    window.enter("Throne room");
    window.click("Add a slime");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows("cannot hold 1 room name, 1 encounter"));
    window.key(Key::Enter);
    let layout = level::layout::Layout::of(formats::load(home.path("dungeon.ron")).unwrap().map());
    let room = layout.room_at(Pos::new(11, 3)).unwrap();
    assert_eq!((layout.name(room), layout.enemies(room)), (Some("Throne room"), 1));
}

#[test]
fn a_failed_save_says_so_and_keeps_the_map() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    let mut permissions = fs::metadata(home.path("dungeon.npy")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path("dungeon.npy"), permissions).unwrap();
    window.drag(&[(6, 3)]);
    window.press(Modifiers::COMMAND, Key::W);
    window.key(Key::Enter);
    assert!(window.shows("the file is read-only"));
    assert_eq!((window.tile(6, 3), tile_on_disk(&home.path("dungeon.npy"), 6, 3)), (Tile::Wall, Tile::Floor));
}

#[test]
fn a_dropped_map_opens_and_a_name_typed_alone_is_saved_beside_it() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.drop_file(home.save("dropped.csv", &DUNGEON));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.enter("copy");
    assert_eq!(tile_on_disk(&home.path("copy.ron"), 4, 4), Tile::Spawn);
}

#[test]
fn a_damaged_file_gets_a_message_naming_it() {
    let home = Home::new();
    fs::write(home.path("empty.npy"), "").unwrap();
    assert!(home.open(&[&home.path("empty.npy")]).shows("empty.npy: the file is empty"));
}

#[test]
fn a_tiled_map_with_two_layers_asks_which_and_keeps_the_other() {
    let home = Home::new();
    let layer = |name, cells| {
        format!(r#"<layer name="{name}" width="3" height="1"><data encoding="csv">{cells}</data></layer>"#)
    };
    let tileset =
        r#"<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8"/>"#;
    let layers = layer("decor", "8,8,8") + &layer("dungeon", "4,4,4");
    fs::write(
        home.path("two.tmx"),
        format!(r#"<map orientation="orthogonal" width="3" height="1">{tileset}{layers}</map>"#),
    )
    .unwrap();
    let mut window = home.open(&[&home.path("two.tmx")]);
    window.enter("dungeon");
    assert_eq!(window.tile(1, 0), Tile::Floor);
    window.drag(&[(1, 0)]);
    window.press(Modifiers::COMMAND, Key::S);
    let saved = fs::read_to_string(home.path("two.tmx")).unwrap();
    assert!(saved.contains("8,8,8") && saved.contains("4,2,4"), "{saved}");
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks_if_there_are_edits() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    home.save("dungeon.npy", &["ooo"]);
    window.wait_until(|window| window.tile(0, 0) == Tile::Reserved);
    window.drag(&[(0, 0), (1, 0)]);
    home.save("dungeon.npy", &["%%%%"]);
    window.wait_for("has changed on disk");
    window.click("Keep my edits");
    assert_eq!(window.tile(0, 0), Tile::Wall);
}

#[test]
fn a_project_file_sets_the_rule_levels() {
    let home = Home::new();
    fs::write(home.path("doppelforge.ron"), r#"(version: 1, validate: (levels: {"no-boss": allow}))"#)
        .unwrap();
    let rows = DUNGEON.map(|row| row.replace('B', "."));
    let mut window = home.open(&[&home.save("map.ron", &rows.each_ref().map(String::as_str))]);
    window.wait_for("No problems");
    fs::write(home.path("doppelforge.ron"), "(version: 1)").unwrap();
    window.wait_for("Go to no-boss");
}

fn copies(home: &Home) -> usize {
    let files = fs::read_dir(home.path("data/recovery")).into_iter().flatten();
    files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|it| it == "ron")).count()
}

#[test]
fn after_a_crash_enter_brings_back_the_edits_of_titled_and_untitled_maps() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.drag(&[(6, 3)]);
    window.press(Modifiers::COMMAND, Key::N);
    window.drag(&[(40, 40)]);
    window.wait_until(|_| copies(&home) == 2);
    drop(window);

    let mut window = home.open(&[&home.path("dungeon.npy")]);
    window.key(Key::Enter);
    assert_eq!((window.tile(6, 3), tile_on_disk(&home.path("dungeon.npy"), 6, 3)), (Tile::Wall, Tile::Floor));
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(copies(&home), 1);

    let mut window = home.open(&[]);
    window.key(Key::Enter);
    assert!(window.tile(40, 40) == Tile::Wall && window.bench().document().is_modified());
}

#[test]
fn a_comparison_with_a_file_follows_the_edits() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.press(Modifiers::COMMAND, Key::P);
    window.enter("compare file");
    window.enter(&home.path("dungeon.npy").display().to_string());
    window.wait_for("Nothing has changed since dungeon.npy");
    window.drag(&[(9, 4)]);
    window.wait_for("1 tile changed");
    assert!(window.shows("NEW PROBLEMS"));
}

#[test]
fn agreeing_to_lose_one_name_does_not_cover_the_next_and_an_export_leaves_the_map_at_its_file() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.settle();
    for name in ["Throne room", "Barracks"] {
        window.point_at((11, 3));
        window.key(Key::F2);
        window.enter(name);
        window.press(Modifiers::COMMAND, Key::S);
        window.click("Save without them");
        assert!(window.bench().map().details().rooms.values().any(|room| room.name.as_deref() == Some(name)));
    }
    window.press(Modifiers::COMMAND, Key::E);
    window.enter("copy.csv");
    window.click("Export without them");
    assert_eq!(tile_on_disk(&home.path("copy.csv"), 9, 4), Tile::Door);
    assert!(window.bench().document().is_at(&home.path("dungeon.npy")));
}

#[test]
fn a_save_asks_before_replacing_a_change_that_could_not_be_read() {
    let home = Home::new();
    let mut window = home.open(&[&home.save("map.ron", &DUNGEON)]);
    fs::write(home.path("map.ron"), "<<<<<<< HEAD").unwrap();
    window.wait_for("Not reloaded");
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(home.path("map.ron")).unwrap(), "<<<<<<< HEAD");
    window.click("Replace it");
    assert_eq!(tile_on_disk(&home.path("map.ron"), 9, 4), Tile::Door);
}

#[test]
fn the_offer_to_recover_says_when_the_file_has_changed_since() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.drag(&[(6, 3)]);
    window.wait_until(|_| copies(&home) == 1);
    drop(window);
    let file = fs::File::options().write(true).open(home.path("dungeon.npy")).unwrap();
    file.set_modified(std::time::SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert!(home.open(&[&home.path("dungeon.npy")]).shows("The file has changed since"));
}
