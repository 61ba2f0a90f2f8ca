//! Placed things: what the window says of them, and the "use" key.

use formats::{Object, Pos, Tile, Value};

use super::*;

const DOOR: Pos = Pos::new(9, 4);
const BY_THE_SPAWN: Pos = Pos::new(6, 4);

/// The two rooms with no boss, and objects whose ids are their numbers.
fn level_with(objects: impl IntoIterator<Item = Object>) -> Level {
    let mut map = Map::from_rows(TWO_ROOMS).unwrap();
    map.set(Pos::new(17, 4), Tile::Floor);
    let far_exit = Object::new("exit", Pos::new(17, 2));
    let objects = objects.into_iter().chain([far_exit]).enumerate();
    map.details_mut().objects.extend(objects.map(|(number, object)| (number.to_string(), object)));
    map.details_mut().rooms.entry(Pos::new(12, 4)).or_default().name = Some("Pantry".into());
    Level::new(map, ModeKind::Dungeon, Rules::default())
}

fn window_with(objects: impl IntoIterator<Item = Object>) -> Window {
    window_on(level_with(objects))
}

fn stand_on(window: &mut Window, tile: Pos) {
    teleport(window, ME, tile.x, tile.y);
    window.run_steps(3);
}

#[test]
fn a_lock_says_what_it_needs_and_its_key_shows_once_taken() {
    let key = Pos::new(3, 2);
    let mut window = window_with([
        Object::new("lock", DOOR).with("name", "red"),
        Object::new("key", key).with("name", "red"),
    ]);
    stand_on(&mut window, Pos::new(8, 4));
    assert!(shows(&window, "Locked: needs the red key") && !shows(&window, "Holding"));
    stand_on(&mut window, key);
    assert!(shows(&window, "Found the red key") && shows(&window, "Holding the red key"));
    stand_on(&mut window, Pos::new(8, 4));
    assert!(shows(&window, "Walk in to use the red key"));
    window.key_down(Key::D);
    play_until(&mut window, "Unlocked with the red key");
    assert!(shows(&window, "Holding the red key"));
}

#[test]
fn a_small_key_is_counted_until_it_is_spent() {
    let mut window = window_with([Object::new("lock", DOOR), Object::new("key", BY_THE_SPAWN)]);
    stand_on(&mut window, BY_THE_SPAWN);
    assert!(shows(&window, "1 small key"));
    window.key_down(Key::D);
    play_until(&mut window, "Unlocked");
    assert!(!shows(&window, "1 small key"));
}

#[test]
fn a_tap_within_one_frame_pulls_a_lever_and_the_gate_is_told_of() {
    let lever = Object::new("lever", BY_THE_SPAWN).with("targets", Value::List(vec!["0".into()]));
    let mut window = window_with([Object::new("gate", DOOR), lever]);
    stand_on(&mut window, BY_THE_SPAWN);
    assert!(shows(&window, "Pull the lever"));
    let event = |pressed| egui::Event::Key {
        key: Key::E,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.input_mut().events.extend([event(true), event(false)]);
    play_until(&mut window, "A gate opens to the east");
    press(&mut window, Key::E);
    play_until(&mut window, "A gate shuts to the east");
}

#[test]
fn a_chest_is_offered_once_and_its_upgrade_stays_in_view() {
    let chest = Object::new("chest", BY_THE_SPAWN).with("gives", "damage").with("amount", 25.0);
    let mut window = window_with([chest]);
    stand_on(&mut window, BY_THE_SPAWN);
    assert!(shows(&window, "Open the chest"));
    press(&mut window, Key::E);
    play_until(&mut window, "Found 25% more damage");
    window.run_steps(50);
    assert!(shows(&window, "+25% damage") && !shows(&window, "Found") && !shows(&window, "Open the chest"));
}

#[test]
fn a_sign_is_read_from_near_and_not_through_a_wall() {
    let mut window = window_with([Object::new("sign", Pos::new(8, 2)).with("text", "Mind the step")]);
    assert!(!shows(&window, "Mind the step"));
    stand_on(&mut window, Pos::new(7, 3));
    assert!(shows(&window, "Mind the step"));
    stand_on(&mut window, Pos::new(10, 2));
    assert!(!shows(&window, "Mind the step"));
}

#[test]
fn an_exit_is_shut_until_the_boss_dies() {
    let mut map = level_with([Object::new("exit", BY_THE_SPAWN)]).map;
    map.set(Pos::new(17, 4), Tile::Boss);
    let mut window = window_on(Level::new(map, ModeKind::Dungeon, Rules::default()));
    stand_on(&mut window, BY_THE_SPAWN);
    assert!(shows(&window, "Shut until the boss is dead") && !shows(&window, "Leave the dungeon"));
    stand_on(&mut window, Pos::new(12, 4));
    press(&mut window, Key::K);
    play_until(&mut window, "Find the exit");
    stand_on(&mut window, BY_THE_SPAWN);
    assert!(shows(&window, "Leave the dungeon"));
}

#[test]
fn an_edit_that_renumbers_the_things_is_no_news() {
    let key = || Object::new("key", BY_THE_SPAWN);
    let mut window = window_with([key()]);
    stand_on(&mut window, BY_THE_SPAWN);
    window.run_steps(50);
    let mut map = level_with([key()]).map;
    map.details_mut().objects.insert("!first".into(), Object::new("potion", Pos::new(3, 2)));
    let level = Arc::new(Level::new(map, ModeKind::Dungeon, Rules::default()));
    window.state_mut().game.apply(GameCommand::Edit { level, shift: Pos::ZERO });
    window.run_steps(3);
    assert!(shows(&window, "1 small key") && !shows(&window, "Found"));
}

#[test]
fn help_lists_the_use_key_only_where_there_are_things() {
    assert!(shows(&window_with([]), "Use a lever"));
    assert!(!shows(&window(ModeKind::Dungeon, |_| {}), "Use a lever"));
}

#[test]
fn the_map_names_a_room_once_anyone_has_entered_it_or_the_host_reveals_it() {
    let mut window = window_with([]);
    press(&mut window, Key::M);
    assert!(!shows(&window, "Pantry"));
    for reveals_map in [true, false] {
        window.state_mut().reveals_map = reveals_map;
        window.run_steps(2);
        assert_eq!(shows(&window, "On the map: Pantry"), reveals_map);
    }
    window.state_mut().game.apply(GameCommand::Join { player: RIVAL, is_human: true });
    teleport(&mut window, RIVAL, 14, 4);
    play_until(&mut window, "On the map: Pantry");
}

#[test]
fn a_player_who_is_cut_off_is_offered_the_party() {
    let mut window = window_with([Object::new("gate", DOOR)]);
    window.state_mut().game.apply(GameCommand::Join { player: RIVAL, is_human: true });
    window.run_steps(20);
    assert!(!shows(&window, "Rejoin the party"));
    teleport(&mut window, RIVAL, 14, 4);
    play_until(&mut window, "Rejoin the party");
}
