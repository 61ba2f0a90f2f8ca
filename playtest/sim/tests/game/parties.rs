//! Dying, joining late and being cut off, on a map that barriers divide.

use formats::Object;
use glam::Vec2;

use crate::scene::*;
use crate::table::*;

fn legend() -> [(char, Object); 5] {
    [
        ('>', a("one-way").with("towards", "east")),
        ('^', a("spikes").with("period", 0.0).with("damage", 100.0)),
        ('e', a("enemy")),
        ('t', a("teleporter").with("to", "k")),
        ('k', a("key")),
    ]
}

/// Walks Ann east to her death. Gives the column where she returns.
fn die(table: &mut Table) -> i32 {
    while table.hud(ANN).returns_at.is_none() {
        table.hold(ANN, walk(1, 0), 1);
        assert!(table.game.tick() < 1000);
    }
    table.wait(200);
    table.tile(ANN).x
}

#[test]
fn the_dead_return_on_their_own_side_of_a_barrier() {
    assert_eq!(die(&mut Table::dungeon(strip("S.+...^", &legend()), "")), 3);
    assert_eq!(die(&mut Table::dungeon(strip("S.>...^", &legend()), "")), 6);
}

#[test]
fn the_dead_return_where_a_teleporter_brought_them() {
    let mut table = Table::dungeon(strip("St#.k..^", &legend()), "");
    table.press_use(ANN, Vec2::X);
    assert_eq!(die(&mut table), 7);
}

#[test]
fn a_checkpoint_serves_only_its_own_area() {
    for (row, column) in [("S.+.e.+..^#B.", 7), ("S.+.e.>..^#B.", 10)] {
        let mut table = Table::dungeon(strip(row, &legend()), DUMMIES);
        table.clear(6, 3);
        assert_eq!(die(&mut table), column, "{row}");
    }
}

#[test]
fn a_latecomer_arrives_with_the_party() {
    let mut table = Table::dungeon(strip("S.>....", &legend()), "");
    table.run(ANN, 1);
    table.join(BEN);
    assert_eq!([table.tile(ANN).x, table.tile(BEN).x], [9, 8]);
}

#[test]
fn only_a_player_who_cannot_walk_to_the_others_may_rejoin_them() {
    let mut table = Table::dungeon(strip("S...>....", &legend()), "");
    table.join(BEN);
    table.run(BEN, 1);
    assert_eq!([ANN, BEN].map(|player| table.hud(player).can_rejoin), [false, true]);
    table.press_use(ANN, Vec2::X);
    table.press_use(BEN, Vec2::X);
    assert_eq!([table.tile(ANN).x, table.tile(BEN).x], [3, 4]);
    assert!(!table.hud(BEN).can_rejoin);
}

#[test]
fn nobody_rejoins_out_of_a_fight() {
    let mut table = Table::dungeon(strip("S...>...e", &legend()), DUMMIES);
    table.join(BEN);
    table.run(BEN, 1);
    table.press_use(BEN, Vec2::X);
    assert_eq!((table.hud(BEN).can_rejoin, table.tile(BEN).x), (false, 11));
}
