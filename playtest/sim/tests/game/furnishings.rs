//! Crates, potions and chests.

use formats::Object;
use glam::Vec2;
use sim::{Input, Role, Weapon};

use crate::scene::*;
use crate::table::*;

fn attack(weapon: Weapon) -> Input {
    Input { attack: true, aim: Vec2::X, weapon, ..Input::default() }
}

#[test]
fn every_weapon_breaks_the_first_crate_of_a_row_before_it_harms_the_second() {
    for weapon in Weapon::ALL {
        let mut table = Table::dungeon(strip("Scd.", &[('c', a("crate")), ('d', a("crate"))]), "");
        assert_eq!(table.run(ANN, 1), 3);
        table.hold(ANN, attack(weapon), 1);
        table.hold(ANN, Input::default(), 60);
        assert!(!table.is_flagged("c"), "{weapon:?}");
        for _ in 0..120 {
            table.hold(ANN, Input { attack: !table.is_flagged("c"), ..attack(weapon) }, 1);
        }
        assert_eq!(table.run(ANN, 1), 4, "{weapon:?}");
    }
}

#[test]
fn kicks_break_the_stoutest_crate_from_inside_a_door() {
    let mut table = Table::dungeon(strip("S.+c.", &[('c', a("crate").with("health", 1000.0))]), "");
    for _ in 0..3 {
        assert_eq!(table.run(ANN, 1), 5);
        table.press_use(ANN, Vec2::X);
    }
    assert_eq!(table.run(ANN, 1), 7);
}

#[test]
fn only_a_wounded_player_takes_a_potion() {
    let legend = [('p', a("potion").with("heal", 10.0)), ('^', a("spikes").with("period", 0.0))];
    let mut table = Table::dungeon(strip("S.p.^..", &legend), "");
    table.run(ANN, 1);
    assert_eq!((table.is_flagged("p"), table.hud(ANN).health), (false, 85.0));
    table.run(ANN, -1);
    assert_eq!((table.is_flagged("p"), table.hud(ANN).health), (true, 80.0));
}

fn chest(gives: &str) -> (char, Object) {
    ('c', a("chest").with("gives", gives).with("amount", 50.0))
}

/// Ann presses "use" at the chest twice, with Ben in the party.
fn opened(gives: &str) -> Table {
    let mut table = Table::dungeon(strip("cS...e", &[chest(gives), ('e', a("enemy"))]), DUMMIES);
    table.join(BEN);
    table.press_use(ANN, Vec2::NEG_X);
    table.press_use(ANN, Vec2::NEG_X);
    table
}

#[test]
fn treasure_goes_to_whoever_opens_the_chest_once() {
    let table = opened("treasure");
    assert_eq!([table.score(ANN), table.score(BEN)], [50, 0]);
}

#[test]
fn an_upgrade_goes_to_the_whole_party() {
    assert_eq!(opened("health").hud(BEN).health, 150.0);
    assert_near(opened("speed").game.player(BEN).unwrap().mobility.speed, 10.2, 0.001);
    let mut table = opened("damage");
    table.hold(BEN, attack(Weapon::Bow), 1);
    table.hold(BEN, Input::default(), 60);
    assert_near(table.all(Role::Enemy)[0].health, 0.85, 0.001);
}
