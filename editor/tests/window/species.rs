//! A kit with hundreds of species, in the room inspector and the object palette.

use authoring::naming::noun;
use egui::accesskit::Role;

use super::*;

fn open_with_200_species(home: &Home) -> Window {
    let bats: String = (1..200).map(|number| format!("\"bat {number}\": (like: \"skeleton\"),")).collect();
    std::fs::write(home.path("kit.ron"), format!("(version: 1, enemies: {{{bats} \"wyrm\": ()}})")).unwrap();
    let mut map = Map::from_rows(DUNGEON).unwrap();
    map.details_mut().kit = Some("kit.ron".to_owned());
    formats::save(&map, home.path("a.ron")).unwrap();
    let mut window = home.open(&[&home.path("a.ron")]);
    window.settle();
    window
}

fn inspect_the_boss_room(window: &mut Window) {
    window.point_at((11, 3));
    window.key(Key::F2);
    window.key(Key::Enter);
}

impl Window {
    /// In the drop-down list that shows `shown`.
    fn pick_species(&mut self, shown: &str, search: &str) {
        self.0.get_by(|node| node.role() == Role::ComboBox && node.value().as_deref() == Some(shown)).click();
        self.frames();
        self.enter(search);
        self.settle();
    }
}

#[test]
fn the_inspector_shows_only_the_rooms_species_and_finds_the_others() {
    let home = Home::new();
    let mut window = open_with_200_species(&home);
    inspect_the_boss_room(&mut window);
    assert!(!window.shows("Bat 1"));
    window.pick_species("Add a species", "t 177");
    window.click("Add a bat 177");
    window.pick_species("Add a species", "WY");
    let encounter = window.bench().map().details().rooms.values().next().unwrap().encounter.unwrap();
    assert_eq!(Vec::from_iter(encounter.iter()), [("bat_177", 2), ("wyrm", 1)]);
}

#[test]
fn the_boss_is_chosen_in_its_room_and_the_kits_own_is_no_choice_at_all() {
    let home = Home::new();
    let mut window = open_with_200_species(&home);
    inspect_the_boss_room(&mut window);
    window.pick_species("The Bone King", "wyrm");
    assert_eq!(window.bench().map().details().boss.as_deref(), Some("wyrm"));
    window.pick_species("Wyrm", "bone");
    assert_eq!(window.bench().map().details().boss, None);
}

#[test]
fn a_kits_species_is_placed_from_the_palette_and_changed_in_the_form() {
    let home = Home::new();
    let mut window = open_with_200_species(&home);
    window.key(Key::K);
    window.place("wyrm", &[(12, 3)]);
    let placed = |window: &Window| Vec::from_iter(window.bench().map().details().objects.values().map(noun));
    assert_eq!(placed(&window), ["wyrm"]);
    window.pick_species("Wyrm", "bat 42");
    assert_eq!(placed(&window), ["bat 42"]);
}

#[test]
fn a_count_that_is_typed_is_kept_though_it_is_what_the_room_had_by_itself() {
    let home = Home::new();
    let mut window = home.open(&[&home.save("a.ron", &DUNGEON)]);
    window.settle();
    inspect_the_boss_room(&mut window);
    window.0.get_by_role_and_label(Role::SpinButton, "Slime").click();
    window.frames();
    assert!(window.bench().details().rooms.is_empty());
    window.enter("0");
    window.press(Modifiers::COMMAND, Key::S);
    let saved = formats::load(home.path("a.ron")).unwrap().into_map();
    let encounters: Vec<_> = saved.details().rooms.values().map(|room| room.encounter).collect();
    assert_eq!(encounters, [Some(formats::Encounter::default())]);
}
