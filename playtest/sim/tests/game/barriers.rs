//! Keys, locks, gates, one-way doors, teleporters and pits.

use formats::{Object, Pos, Rect};
use glam::Vec2;
use sim::{GameCommand, Input};

use crate::scene::*;
use crate::table::*;

fn small() -> [(char, Object); 2] {
    [('k', a("key")), ('L', a("lock"))]
}

#[test]
fn a_small_key_opens_one_lock_for_good() {
    let mut table = Table::dungeon(strip("k.S.L..L..", &small()), "");
    assert_eq!(table.run(ANN, 1), 6);
    table.run(ANN, -1);
    assert_eq!(table.run(ANN, 1), 9);
    assert_eq!(table.run(ANN, -1), 3);
}

#[test]
fn a_named_key_opens_every_lock_of_its_name_and_no_other() {
    let legend =
        [('k', a("key").with("name", "red")), ('R', a("lock").with("name", "red")), ('L', a("lock"))];
    assert_eq!(Table::dungeon(strip("Sk.R.R.L..", &legend), "").run(ANN, 1), 9);
}

#[test]
fn two_players_cannot_spend_one_key_in_the_same_tick() {
    let mut table = Table::dungeon(strip(".L.Sk.L.", &small()), "");
    table.join(BEN);
    table.hold(ANN, walk(1, 0), 5);
    table.put(ANN, 5, 3);
    table.put(BEN, 8, 3);
    for _ in 0..60 {
        table.game.apply(GameCommand::Move(ANN, walk(-1, 0)));
        table.hold(BEN, walk(1, 0), 1);
    }
    assert_eq!((table.tile(ANN).x, table.tile(BEN).x), (3, 8));
}

#[test]
fn a_slide_takes_a_key_however_fast_it_is_and_spends_none() {
    let mut table = Table::dungeon(strip("S.....k......L..", &small()), "slide: (reach: 20, seconds: 0.1)");
    table.slide(ANN, Vec2::X * 15.0);
    assert_eq!((table.tile(ANN).x, table.is_flagged("k"), table.is_flagged("L")), (15, true, false));
}

#[test]
fn a_switch_opens_its_gate_when_it_is_stepped_on() {
    let legend = [('s', a("switch").with("targets", targets("G"))), ('G', a("gate"))];
    let mut table = Table::dungeon(strip("s.S.G..", &legend), "");
    assert_eq!(table.run(ANN, 1), 6);
    table.run(ANN, -1);
    assert_eq!(table.run(ANN, 1), 9);
}

#[test]
fn a_lever_flips_its_gate_once_for_each_press_however_long() {
    let legend = [('l', a("lever").with("targets", targets("G"))), ('G', a("gate"))];
    let mut table = Table::dungeon(strip("S.lG..", &legend), "");
    assert_eq!(table.run(ANN, 1), 5);
    table.hold(ANN, Input { interact: true, ..Input::default() }, 20);
    assert!(table.is_flagged("G"));
    table.hold(ANN, Input::default(), 1);
    table.press_use(ANN, Vec2::X);
    assert_eq!(table.run(ANN, 1), 5);
}

#[test]
fn of_two_things_on_the_walls_the_one_that_is_faced_is_used() {
    let legend = [('n', a("lever")), ('s', a("switch"))];
    let mut table = Table::dungeon(scene(&["#n##", "#S.#", "#s##"], &legend), "");
    table.press_use(ANN, Vec2::Y);
    assert_eq!((table.is_flagged("n"), table.is_flagged("s")), (false, true));
    table.press_use(ANN, Vec2::NEG_Y);
    assert!(table.is_flagged("n"));
}

#[test]
fn a_gate_that_shuts_on_a_player_lets_it_out_and_not_back_in() {
    let legend = [('l', a("lever").with("targets", targets("G"))), ('G', a("gate").with("open", true))];
    let mut table = Table::dungeon(strip("lS.GGG..", &legend), "");
    table.join(BEN);
    table.put(BEN, 6, 3);
    table.press_use(ANN, Vec2::NEG_X);
    assert_eq!([table.run(BEN, 1), table.run(BEN, -1), table.run(ANN, 1)], [10, 9, 5]);
}

#[test]
fn a_one_way_door_cannot_be_walked_or_slid_back_through() {
    let mut table = Table::dungeon(strip("S.>>..", &[('>', a("one-way").with("towards", "east"))]), "");
    table.put(ANN, 6, 3);
    assert_eq!([table.run(ANN, -1), table.run(ANN, 1), table.run(ANN, -1)], [6, 8, 7]);
    table.slide(ANN, Vec2::NEG_X * 4.0);
    assert_eq!(table.tile(ANN).x, 7);
}

#[test]
fn a_pit_stops_a_walk_and_a_slide() {
    let mut table = Table::dungeon(strip("S.._..", &[('_', a("pit"))]), "");
    table.slide(ANN, Vec2::X * 5.0);
    assert_eq!([table.tile(ANN).x, table.run(ANN, 1)], [5, 5]);
}

#[test]
fn a_teleporter_leads_to_any_object_but_not_out_of_a_fight() {
    let legend = [('t', a("teleporter").with("to", "k")), ('k', a("key")), ('e', a("enemy"))];
    let mut table = Table::dungeon(strip("St.e#.k.B", &legend), DUMMIES);
    table.put(ANN, 4, 3);
    table.press_use(ANN, Vec2::X);
    assert_eq!(table.tile(ANN).x, 4);
    table.clear(4, 3);
    table.press_use(ANN, Vec2::X);
    assert_eq!((table.tile(ANN).x, table.is_flagged("k")), (9, true));
}

#[test]
fn a_key_on_clear_comes_when_the_last_enemy_falls() {
    let legend = [('k', a("key").with("on_clear", true)), ('e', a("enemy"))];
    let mut table = Table::dungeon(strip("S.+.k.e#.B", &legend), DUMMIES);
    table.run(ANN, 1);
    assert!(!table.is_flagged("k"));
    table.clear(6, 3);
    table.wait(1);
    assert!(table.is_flagged("k"));
}

#[test]
fn a_live_edit_keeps_what_was_done_to_each_object_by_its_id() {
    let mut table = Table::dungeon(strip("Sk.L..L.", &small()), "");
    assert_eq!(table.run(ANN, 1), 8);
    let mut map = table.game.level().map.reframed(Rect::new(Pos::new(-5, 0), 20, 7)).unwrap();
    map.details_mut().objects.insert("A".to_owned(), Object::new("potion", Pos::new(10, 3)));
    table.replace_map(map, Pos::new(5, 0));
    assert_eq!(["A", "k", "L"].map(|id| table.is_flagged(id)), [false, true, true]);
    assert_eq!([table.run(ANN, -1), table.run(ANN, 1)], [8, 13]);
}

#[test]
fn a_pit_dug_under_a_player_moves_it_aside() {
    let mut table = Table::dungeon(strip("S....", &[]), "");
    table.put(ANN, 7, 3);
    table.edit(|map| _ = map.details_mut().add_object(Object::new("pit", Pos::new(7, 3))));
    assert_eq!(table.tile(ANN).x, 6);
}
