//! Dying, joining late and being cut off, on a map that barriers divide.

use formats::Object;
use glam::Vec2;
use level::ModeKind;
use sim::bots::Bot;
use sim::{Cheat, GameCommand, PlayerId, Role};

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

#[test]
fn teammates_step_off_each_other_and_come_to_rest_at_the_start_and_wherever_they_are_led() {
    let mut table = Table::new(hall(40, 9), ModeKind::Dungeon, "");
    let mut bots: Vec<_> = (2..=5).map(|id| (PlayerId(id), Bot::teammate(id.into()))).collect();
    for (player, bot) in &mut bots {
        table.game.apply(GameCommand::Join { player: *player, is_human: false });
        bot.follow(Some(ANN));
    }
    table.game.apply(GameCommand::Cheat(ANN, Cheat::Invulnerable(true)));
    table.wait(2);
    table.game.apply(GameCommand::Cheat(ANN, Cheat::ClearRoom));
    for leader_goes_to in [None, Some((6, 6)), Some((41, 2))] {
        if let Some((x, y)) = leader_goes_to {
            table.game.apply(GameCommand::Cheat(ANN, Cheat::Teleport { x, y }));
        }
        for tick in 0..900 {
            for (player, bot) in &mut bots {
                let input = bot.decide(&table.game.sight(*player).unwrap()).input;
                assert!(tick < 840 || input.walk == [0, 0], "{player:?} fidgets");
                table.game.apply(GameCommand::Move(*player, input));
            }
            table.wait(1);
        }
        let players = table.all(Role::Player);
        for (index, one) in players.iter().enumerate() {
            let nearest =
                players[..index].iter().map(|other| other.pos.distance(one.pos)).fold(9.0, f32::min);
            assert!(nearest > 1.0, "{nearest} tiles apart after {leader_goes_to:?}");
        }
    }
}

#[test]
fn enemies_are_as_much_tougher_as_there_are_players_in_their_fight() {
    let wound = |health_per_player: f32, helpers: &[(i32, i32)]| {
        let rules = format!("enemy: (speed: 0, shot_damage: 0, health_per_player: {health_per_player})");
        let mut map = three_rooms();
        map.details_mut()
            .add_object(Object::new("enemy", formats::Pos::new(20, 10)).with("species", "skeleton"));
        let mut table = Table::dungeon(map, &rules);
        table.put(ANN, 15, 10);
        for (id, &(x, y)) in (2..).zip(helpers) {
            table.join(PlayerId(id));
            table.put(PlayerId(id), x, y);
        }
        table.wait(1);
        table.shoot();
        1.0 - table.enemy().health
    };
    let (beside_her, next_door) = ((15, 14), (5, 14));
    assert_near(wound(0.0, &[beside_her, beside_her]), 0.1, 0.001);
    assert_near(wound(0.5, &[]), 0.1, 0.001);
    assert_near(wound(0.5, &[beside_her, beside_her]), 0.05, 0.001);
    assert_near(wound(0.5, &[next_door, next_door]), 0.1, 0.001);
}
