//! The start page, the command palette, keys, settings and the other dialogs.

use std::fs;

use super::*;

#[test]
fn the_start_page_opens_the_example_on_enter() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.key(Key::Enter);
    window.wait_for("No problems");
    assert!(window.bench().document().path().is_none());
}

#[test]
fn every_menu_page_and_tool_can_be_shown() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    for (menu, entry) in [
        ("File", "Open recent"),
        ("Edit", "Nudge left"),
        ("Tools", "Larger tool"),
        ("Map", "Crop"),
        ("View", "Pan up"),
    ] {
        window.click(menu);
        assert!(window.shows(entry), "{menu} lacks {entry}");
        window.key(Key::Escape);
    }
    for (button, shown) in [
        ("History", "Start"),
        ("Play-test", "Watch a bot play"),
        ("Stamp", "Pillared hall"),
        ("Corridor", "Width"),
    ] {
        window.click(button);
        assert!(window.shows(shown), "{button} does not show {shown}");
    }
}

#[test]
fn the_history_list_goes_back_to_any_step() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.drag(&[(6, 3)]);
    window.key(Key::E);
    window.drag(&[(7, 3)]);
    window.click("History");
    window.0.get_by_label_contains("Brush: wall").click();
    window.frames();
    assert_eq!([window.tile(6, 3), window.tile(7, 3)], [Tile::Wall, Tile::Floor]);
}

#[test]
fn a_rebound_key_and_the_theme_are_remembered() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::F1);
    window.click("Light");
    window.click("Key for New map");
    window.key(Key::J);
    window.click("Done");

    let mut window = home.open(&[]);
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
    window.press(Modifiers::COMMAND, Key::N);
    assert!(window.0.state().workbench().is_none());
    window.key(Key::J);
    assert!(window.0.state().workbench().is_some());
}

#[test]
fn version_1_settings_are_read() {
    let home = Home::new();
    fs::write(home.path("settings.ron"), include_str!("../fixtures/settings-v1.ron")).unwrap();
    let mut window = home.open(&[]);
    assert!(window.shows("crypt.npy") && window.0.ctx.theme() == egui::Theme::Light);
    window.press(Modifiers::COMMAND, Key::N);
    window.key(Key::Q);
    window.drag(&[(5, 5), (-1, 9)]);
    assert_eq!((window.tile(3, 7), window.bench().map().width()), (Tile::Floor, 128));
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_left_alone() {
    let home = Home::new();
    for text in ["(version: 2)".to_owned(), "(theme: Drak)".to_owned(), " ".repeat(2 << 20)] {
        fs::write(home.path("settings.ron"), &text).unwrap();
        assert!(home.open_dungeon().shows("Settings are not being kept"));
        assert_eq!(fs::read_to_string(home.path("settings.ron")).unwrap(), text);
    }
}

#[test]
fn a_selection_saved_as_a_stamp_is_on_the_shelf_next_time() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::W);
    window.drag(&[(11, 3)]);
    window.press(Modifiers::SHIFT, Key::S);
    window.enter("Lair");

    let mut window = home.open(&[]);
    window.press(Modifiers::COMMAND, Key::N);
    window.key(Key::S);
    window.0.get_by_label_contains("Lair").click();
    window.frames();
    window.drag(&[(40, 40)]);
    assert_eq!(window.tile(41, 40), Tile::Boss);
}

#[test]
fn the_generator_opens_what_it_previews() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    window.wait_for(" tiles");
    window.key(Key::Enter);
    let previewed = sim::generator::generate(&Default::default()).unwrap();
    assert_eq!(window.bench().map(), &authoring::new_map::with_starting_numbers(previewed));
}

#[test]
fn the_resize_dialog_keeps_the_anchored_side() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::R);
    window.0.get_by(|node| node.numeric_value() == Some(20.0)).set_value_accesskit(30.0);
    window.click("Right");
    window.key(Key::Enter);
    assert_eq!((window.bench().map().width(), window.tile(14, 4)), (30, Tile::Spawn));
}

#[test]
fn the_history_opens_at_the_step_in_effect_and_follows_it() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    for stroke in 0..40 {
        window.key([Key::Num1, Key::Num3][stroke % 2]);
        window.drag(&[(6, 3)]);
    }
    window.key(Key::Num7);
    window.drag(&[(6, 3)]);
    window.click("History");
    window.wait_for("Brush: inner wall Start 1");
    let shows_start = |window: &Window| window.0.query_by_label("Start ").is_some();
    assert!(!shows_start(&window));
    (0..41).for_each(|_| window.press(Modifiers::COMMAND, Key::Z));
    assert!(shows_start(&window) && !window.shows("Brush: inner wall"));
}

#[test]
fn the_play_controls_never_cover_the_menus_at_any_scale() {
    for scale in [1.0, 1.5, 2.0, 2.5] {
        let home = Home::new();
        std::fs::write(home.path("settings.ron"), format!("(version: 1, scale: {scale:?})")).unwrap();
        let mut window = home.open_dungeon();
        window.0.set_size(egui::vec2(1280.0, 800.0) / scale);
        window.frames();
        let [redo, seed] = ["Redo", "Seed"].map(|label| window.0.get_by_label(label).rect());
        assert!(seed.left() > redo.right() || seed.top() > redo.bottom(), "at {scale}: {redo:?} {seed:?}");
        assert!(scale > 1.0 || seed.top() < redo.bottom(), "one row is enough at {scale}");
    }
}
