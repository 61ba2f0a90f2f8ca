//! Enemies that a designer has placed, and all enemies among pits and crates.

use formats::{Object, Pos};
use glam::Vec2;
use level::ModeKind;
use level::grid::tile_at;
use level::layout::RoomId;
use sim::combat::wave;
use sim::{GameEvent, Input, Role};

use crate::scene::*;
use crate::table::*;

const HARMLESS: &str = "enemy: (shot_damage: 0)";

fn enemy_columns(table: &Table) -> Vec<i32> {
    table.all(Role::Enemy).iter().map(|enemy| tile_at(enemy.pos).x).collect()
}

#[test]
fn one_that_holds_stays_where_it_is_put_and_another_comes() {
    let legend = [('h', a("enemy").with("hold", true)), ('r', a("enemy"))];
    let mut table = Table::dungeon(strip("S........h.r", &legend), HARMLESS);
    table.wait(400);
    assert_eq!(enemy_columns(&table), [12, 7]);
}

#[test]
fn waves_come_in_the_order_of_their_numbers() {
    let legend =
        [('a', a("enemy").with("wave", 7.0).with("species", "knight")), ('b', a("enemy").with("wave", 2.0))];
    let mut table = Table::dungeon(strip("S..a.b", &legend), DUMMIES);
    table.wait(1);
    assert_eq!((enemy_columns(&table), table.hud(ANN).enemies_left), (vec![8], 2));
    table.hold(ANN, Input { attack: true, aim: Vec2::X, ..Input::default() }, 270);
    let species: Vec<_> = table.all(Role::Enemy).iter().map(|enemy| table.species_of(enemy)).collect();
    assert_eq!((species, table.hud(ANN).enemies_left), (vec!["knight"], 1));
}

#[test]
fn an_ambush_springs_when_a_player_comes_near() {
    let legend = [('e', a("enemy")), ('x', a("enemy").with("ambush", true))];
    let mut table = Table::dungeon(strip("eS.........x", &legend), DUMMIES);
    table.wait(600);
    assert_eq!(enemy_columns(&table), [3]);
    table.put(ANN, 11, 3);
    table.wait(1);
    assert_eq!(enemy_columns(&table), [3, 14]);
}

#[test]
fn the_last_ambusher_keeps_the_room_locked_and_soon_shows_itself() {
    let mut table = Table::dungeon(strip("S.........x", &[('x', a("enemy").with("ambush", true))]), DUMMIES);
    table.wait(170);
    assert_eq!((enemy_columns(&table), table.game.progress().locked.len()), (vec![], 1));
    table.wait(20);
    assert_eq!(enemy_columns(&table), [13]);
    assert!(!table.events.contains(&GameEvent::Won));
}

#[test]
fn an_archer_shoots_over_a_pit_that_it_cannot_cross() {
    let mut table = Table::dungeon(strip("S......_..e", &[('_', a("pit")), ('e', a("enemy"))]), "");
    table.wait(300);
    assert_eq!(enemy_columns(&table), [11]);
    assert!(table.hud(ANN).health < 100.0);
}

#[test]
fn an_enemy_walks_round_a_pit() {
    let rows = ["##############", "#S......_..e.#", "#......._....#", "#............#", "##############"];
    let mut table = Table::dungeon(scene(&rows, &[('_', a("pit")), ('e', a("enemy"))]), HARMLESS);
    table.wait(600);
    assert!(enemy_columns(&table)[0] < 9);
}

#[test]
fn automatic_enemies_stand_on_no_pit_or_crate_and_not_beyond_pits() {
    let mut map = three_rooms();
    for y in 3..19 {
        for (kind, x) in [("crate", 15), ("crate", 16), ("crate", 17), ("pit", 20), ("pit", 21)] {
            map.details_mut().add_object(Object::new(kind, Pos::new(x, y)));
        }
    }
    let level = level(map, ModeKind::Dungeon, "");
    let placed: Vec<_> = (0..50).flat_map(|seed| wave(&level, RoomId(2), seed, 0)).collect();
    assert_eq!(placed.len(), 100);
    assert!(placed.iter().all(|enemy| matches!(enemy.tile.x, 11..15 | 18..20)), "{placed:?}");
}

#[test]
fn a_live_edit_to_a_rooms_enemies_starts_its_fight_again() {
    let mut table = Table::dungeon(strip("S..e..", &[('e', a("enemy"))]), DUMMIES);
    table.wait(5);
    table.edit(|map| _ = map.details_mut().objects.insert("f".into(), Object::new("enemy", Pos::new(8, 3))));
    assert_eq!(enemy_columns(&table), [6, 8]);
}
