//! Objects and the proof in the window.

use formats::{Encounter, EnemyKind};

use super::*;

/// The start room has a side room below it.
const FORK: [&str; 12] = [
    "                    ",
    "                    ",
    "  ################  ",
    "  #......#.......#  ",
    "  #.S....+....B..#  ",
    "  #......#.......#  ",
    "  ###+############  ",
    "  #......#          ",
    "  #......#          ",
    "  ########          ",
    "                    ",
    "                    ",
];

impl Window {
    fn type_into(&mut self, label: &str, text: &str) {
        self.0.get_by_role_and_label(egui::accesskit::Role::TextInput, label).focus();
        self.frames();
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    pub(crate) fn place(&mut self, search: &str, tiles: &[(i32, i32)]) {
        self.type_into("Search objects", search);
        tiles.iter().for_each(|&tile| self.drag(&[tile]));
    }
}

#[test]
fn a_map_of_tiles_shows_nothing_of_objects() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.settle();
    assert!(!window.shows("be finished") && !window.shows("Progression") && !window.shows("Lock and key"));
}

#[test]
fn a_designers_own_words_find_an_archer_an_ambush_and_a_secret() {
    let home = Home::new();
    let mut window = home.open(&[&home.save("fork.ron", &FORK)]);
    for (word, tile, kind) in
        [("archer", (7, 3), "enemy"), ("ambush", (6, 3), "enemy"), ("secret", (5, 3), "crate")]
    {
        window.key(Key::K);
        window.place(word, &[tile]);
        let mut objects = window.bench().details().objects.values();
        assert!(objects.any(|it| it.kind == kind && (it.at.x, it.at.y) == tile), "{word}");
    }
    assert!(
        window.bench().details().objects.values().any(|it| it.field("looks_like_wall") == Some(&true.into()))
    );
}

#[test]
fn a_soft_lock_is_shown_as_it_is_drawn_and_goes_when_it_is_mended() {
    let home = Home::new();
    let mut window = home.open(&[&home.save("fork.ron", &FORK)]);
    window.key(Key::K);
    window.place("small key", &[(7, 3)]);
    window.click("Lock");
    window.drag(&[(9, 4)]);
    window.wait_for("Can always be finished");
    window.drag(&[(5, 6)]);
    window.wait_for("A player can get stuck");
    window.click("A player can get stuck");
    window.wait_for("1. take the small key in the start room (7, 3)");
    assert!(window.shows("Play from there"));
    window.settle();
    window.key(Key::Home);
    window.settle();
    window.place("small key", &[(4, 8)]);
    window.wait_for("Can always be finished");
    window.click("Progression");
    window.wait_for("Graph of keys and locks");
}

#[test]
fn going_to_a_soft_lock_shows_its_steps_from_the_spawn_on() {
    let (home, spawn) = (Home::new(), Pos::new(4, 4));
    let hall = |row: &str| format!("{}{}{}", &row[..4], row[3..4].repeat(150), &row[5..]);
    let mut map = formats::Map::from_rows(FORK.map(hall)).unwrap();
    map.set(spawn, Tile::Spawn);
    for (kind, x, y) in [("key", 156, 3), ("lock", 158, 4), ("lock", 154, 6)] {
        map.details_mut().add_object(formats::Object::new(kind, Pos::new(x, y)));
    }
    formats::save(&map, home.path("hall.ron")).unwrap();
    let mut window = home.open(&[&home.path("hall.ron")]);
    window.wait_for("A player can get stuck");
    window.click("A player can get stuck");
    window.settle();
    let in_view = window.0.state().camera().unwrap().visible();
    assert!(in_view.contains(spawn) && in_view.contains(Pos::new(158, 4)), "{in_view:?}");
}

#[test]
fn a_key_and_its_lock_are_renamed_together_as_one_step() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.key(Key::K);
    window.drag(&[(9, 4)]);
    window.drag(&[(7, 3)]);
    window.click("Select its keys and locks");
    window.type_into("Name", "skull");
    let names = window.bench().map().details().objects.values().map(|object| object.field("name").cloned());
    assert_eq!(Vec::from_iter(names), [Some("skull".into()), Some("skull".into())]);
    assert_eq!(window.bench().document().history().applied(), 3);
}

#[test]
fn a_rooms_enemies_become_objects_in_one_step() {
    let home = Home::new();
    let mut map = Map::from_rows(FORK).unwrap();
    map.details_mut().rooms.entry(Pos::new(4, 8)).or_default().encounter =
        Some(Encounter::default().with(EnemyKind::Slime, 2));
    formats::save(&map, home.path("fork.ron")).unwrap();
    let mut window = home.open(&[&home.path("fork.ron")]);
    window.settle();
    window.point_at((5, 8));
    window.press(Modifiers::SHIFT, Key::E);
    let details = window.bench().map().details();
    assert_eq!(Vec::from_iter(details.objects.values().map(authoring::naming::noun)), ["slime", "slime"]);
    assert!(details.rooms.is_empty());
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.bench().map(), &map);
}

#[test]
fn a_ron_map_keeps_its_seed_and_an_array_is_not_changed_by_one() {
    let home = Home::new();
    for (name, kept) in [("a.ron", Some(7)), ("a.npy", None)] {
        let mut window = home.open(&[&home.save(name, &FORK)]);
        window.0.get_by_label("Seed").focus();
        window.frames();
        window.press(Modifiers::COMMAND, Key::A);
        window.enter("7");
        assert_eq!((window.0.state().map().unwrap().seed(), window.bench().map().details().seed), (7, kept));
    }
}
