//! The generator in the window: its sheet, pinned rooms, prefabs, and adding a lock.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use formats::{Map, Object, Pos};
use level::layout::Layout;
use sim::generator::{DungeonRequest, generate};

use crate::{Home, Window};

fn dungeon(seed: u64, rooms: u32) -> Map {
    generate(&DungeonRequest { seed, rooms, ..DungeonRequest::default() }).unwrap()
}

fn open(home: &Home, map: &Map) -> Window {
    formats::save(map, home.path("keep.ron")).unwrap();
    let mut window = home.open(&[&home.path("keep.ron")]);
    window.settle();
    window
}

fn boss_floor(map: &Map) -> Pos {
    Layout::of(map).boss().unwrap().1 + Pos::new(1, 0)
}

fn kinds(window: &Window) -> Vec<&str> {
    let mut kinds: Vec<_> =
        window.bench().map().details().objects.values().map(|it| it.kind.as_str()).collect();
    kinds.sort_unstable();
    kinds
}

/// Once the chosen result has caught up with the settings.
fn take(window: &mut Window, button: &str) {
    window.wait_until(|window| !window.0.get_by_label(button).accesskit_node().is_disabled());
    window.click(button);
}

#[test]
fn the_thumbnail_that_is_chosen_is_what_opens() {
    let home = Home::new();
    let mut window = home.open(&[]);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    window.click("Show others");
    window.click("Result of seed 9");
    take(&mut window, "Open as a new map");
    assert_eq!(window.bench().map(), &authoring::new_map::with_starting_numbers(dungeon(9, 12)));
}

#[test]
fn generating_again_keeps_a_pinned_room_and_is_one_step() {
    let (home, map) = (Home::new(), dungeon(1, 4));
    let mut window = open(&home, &map);
    window.point_at((boss_floor(&map).x, boss_floor(&map).y));
    window.press(Modifiers::SHIFT, Key::P);
    window.settle();
    let pinned = window.bench().map().clone();
    window.press(Modifiers::COMMAND | Modifiers::ALT, Key::G);
    assert!(window.shows("Replaces 3 rooms, and keeps 1 pinned room"));
    take(&mut window, "Put it in the map");
    let layout = Layout::of(window.bench().map());
    assert!(layout.is_pinned(layout.boss().unwrap().0));
    assert_ne!(window.bench().map(), &pinned);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.bench().map(), &pinned);
}

#[test]
fn a_selection_is_filled() {
    let home = Home::new();
    let mut window = open(&home, &Map::new(110, 80).unwrap());
    window.press(Modifiers::COMMAND, Key::A);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    take(&mut window, "Put it in the map");
    let layout = Layout::of(window.bench().map());
    assert!(layout.spawn().is_some() && layout.is_reachable(layout.boss().unwrap().0));
}

#[test]
fn a_room_that_is_saved_as_a_prefab_is_built_with() {
    let (home, mut map) = (Home::new(), dungeon(1, 2));
    let floor = boss_floor(&map);
    map.details_mut().add_object(Object::new("sign", floor).with("text", "Kneel"));
    let mut window = open(&home, &map);
    window.point_at((floor.x, floor.y));
    window.key(Key::F2);
    window.click("Save as a prefab…");
    window.enter("Audience Hall");
    assert!(home.path("prefabs/audience-hall-1.prefab.ron").exists());

    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    window.wait_for("My prefabs (1)");
    window.click("My prefabs (1)");
    take(&mut window, "Open as a new map");
    let layout = Layout::of(window.bench().map());
    assert_eq!(layout.name(layout.boss().unwrap().0), Some("Audience Hall"));
    assert!(kinds(&window).contains(&"sign"));
}

#[test]
fn a_lock_and_key_are_added_in_one_step_and_the_next_is_refused_with_a_reason() {
    let home = Home::new();
    let mut window = home.open_dungeon();
    window.press(Modifiers::SHIFT, Key::L);
    window.wait_for("Added the boss lock to the boss room, and the boss key in the start room");
    assert_eq!((kinds(&window), window.bench().selected_objects().len()), (vec!["key", "lock"], 2));
    window.press(Modifiers::SHIFT, Key::L);
    window.wait_for("No door is left");
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(kinds(&window).is_empty());
}
