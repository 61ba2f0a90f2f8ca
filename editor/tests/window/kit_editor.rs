//! The kit editor and the game numbers.

use std::fs;

use egui::accesskit::Role;

use super::*;

impl Window {
    fn fill_in(&mut self, role: Role, label: &str, text: &str) {
        self.0.get_by_role_and_label(role, label).focus();
        self.frames();
        self.enter(text);
    }

    fn make_a_bat(&mut self) {
        self.settle();
        self.key(Key::F3);
        self.enter("Bat");
        self.settle();
    }
}

fn kit_text(home: &Home) -> String {
    fs::read_to_string(home.path("kit.ron")).unwrap()
}

#[test]
fn an_enemy_is_made_tuned_fought_and_put_on_the_map() {
    let home = Home::new();
    let mut window = home.open(&[&home.save("dungeon.ron", &DUNGEON)]);
    window.make_a_bat();
    window.fill_in(Role::SpinButton, "Health", "30");
    window.settle();
    assert!(
        kit_text(&home).contains("like: \"skeleton\",\n            health: 30,\n        ),"),
        "{}",
        kit_text(&home)
    );
    window.wait_for("The bot wins 20 of 20 fights");
    assert!(window.shows("Pattern of arrow"));

    window.click("Put it on the map");
    window.drag(&[(12, 3)]);
    let details = window.bench().map().details();
    assert_eq!(details.kit.as_deref(), Some("kit.ron"));
    assert_eq!(details.objects.values().next().unwrap().field("species"), Some(&"bat".into()));
}

#[test]
fn changes_keep_the_files_comments_and_can_be_reset_and_undone() {
    let home = Home::new();
    let written =
        "(\n    version: 1,\n    // Frail.\n    enemies: {\"bat\": (like: \"skeleton\", health: 30)},\n)\n";
    fs::write(home.path("kit.ron"), written).unwrap();
    fs::write(home.path("doppelforge.ron"), "(version: 2, kit: \"kit.ron\")").unwrap();
    let mut window = home.open_dungeon();
    window.settle();
    window.key(Key::F3);
    window.click("Reset Health");
    window.settle();
    assert_eq!(kit_text(&home), written.replace(", health: 30", ""));
    window.press(Modifiers::COMMAND, Key::Z);
    window.settle();
    assert_eq!(kit_text(&home), written);
}

#[test]
fn a_dropped_sheet_is_copied_beside_the_kit_and_becomes_the_sprite() {
    let (home, elsewhere) = (Home::new(), Home::new());
    image::RgbaImage::new(64, 32).save(elsewhere.path("wings.png")).unwrap();
    fs::write(home.path("wings.png"), "another picture").unwrap();
    let mut window = home.open_dungeon();
    window.make_a_bat();
    window.drop_file(elsewhere.path("wings.png"));
    window.wait_for("of 64 × 32");
    assert!(kit_text(&home).contains(r#"sprite: "wings-2.png""#));
    assert_eq!(fs::read(home.path("wings.png")).unwrap(), b"another picture");
    // An array cannot name its kit, so its project does.
    assert!(fs::read_to_string(home.path("doppelforge.ron")).unwrap().contains("kit: \"kit.ron\""));

    window.fill_in(Role::TextInput, "Walk frames", "0-1, 0");
    window.settle();
    assert!(kit_text(&home).contains(r#"sprite: (image: "wings-2.png", walk: [0, 1, 0])"#));
}

#[test]
fn a_map_with_no_file_is_told_to_be_saved_first() {
    let mut window = Home::new().open(&[]);
    window.press(Modifiers::COMMAND, Key::N);
    window.key(Key::F3);
    assert!(window.shows("Save the map first"));
}

#[test]
fn a_game_number_is_changed_as_one_step_and_reset() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.press(Modifiers::SHIFT, Key::F3);
    window.wait_for("Player: speed");
    window.fill_in(Role::SpinButton, "Player: speed", "99");
    assert_eq!(window.bench().map().details().rules.get("player.speed"), Some(30.0));
    assert_eq!(window.bench().document().history().applied(), 1);
    window.click("Reset player.speed");
    assert!(window.bench().map().details().rules.is_empty());
}

#[test]
fn a_phase_changes_and_stops_an_attack_that_the_enemy_had_before() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.make_a_bat();
    let mut choose = |label: &str| {
        window.0.get_by_label(label).click_accesskit();
        window.frames();
        window.settle();
    };
    ["Add a phase", "Add or change an attack", "Stop arrow"].into_iter().for_each(&mut choose);
    assert!(
        kit_text(&home).contains(r#""angry": (below: 0.50, attacks: {"arrow": None})"#),
        "{}",
        kit_text(&home)
    );
    ["Add or change an attack", "Change arrow"].into_iter().for_each(&mut choose);
    assert!(kit_text(&home).contains(r#"attacks: {"arrow": ()}"#));
}

#[test]
fn a_kit_that_an_undo_took_from_the_map_is_offered_again_and_its_old_changes_stay() {
    let home = Home::new();
    let mut window = home.open(&[&home.save("dungeon.ron", &DUNGEON)]);
    window.make_a_bat();
    window.click("Done");
    window.press(Modifiers::COMMAND, Key::Z);
    window.settle();
    assert_eq!(window.bench().details().kit, None);
    window.key(Key::F3);
    window.click("Use it");
    window.wait_for("Make it like Bat");
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(kit_text(&home).contains("\"bat\""));
}

#[test]
fn an_enemy_that_another_is_like_cannot_be_removed() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.make_a_bat();
    window.fill_in(Role::TextInput, "Name of a new enemy", "Vampire");
    window.settle();
    window.0.get_by_role_and_label(Role::Button, "Bat").click();
    window.frames();
    window.click("Remove Bat");
    assert!(window.shows("cannot be removed while another part of the kit says `like: \"bat\"`"));
}
