use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use level::ModeKind;
use level::grid::tile_at;
use sim::{Cheat, GameCommand, GameEvent, Input, PlayerId, Pose, Status, Weapon};

use crate::table::*;

fn depth(table: &Table, player: PlayerId) -> u32 {
    let Status::Endless(status) = table.status(player) else { panic!("not in endless mode") };
    status.depth
}

fn win(table: &mut Table) {
    let (_, spawner) = table.game.level().layout.boss().unwrap();
    table.clear(spawner.x - 1, spawner.y);
}

#[test]
fn each_win_carries_the_party_as_it_then_is_into_a_new_and_harder_dungeon() {
    let mut table = Table::new(three_rooms(), ModeKind::Endless, "endless: (first_difficulty: 0)");
    table.join(BEN);
    let mut levels = vec![Arc::clone(table.game.level())];
    for (leaving, joining) in [(BEN, PlayerId(3)), (PlayerId(3), PlayerId(4))] {
        win(&mut table);
        table.game.apply(GameCommand::Leave(leaving));
        table.join(joining);
        table.wait(600);
        let (level, earlier) = (Arc::clone(table.game.level()), levels.last().unwrap());
        assert_eq!(depth(&table, joining) as usize, levels.len() + 1);
        assert!(skeleton_health(&level) > skeleton_health(earlier) && level.layout.rooms().len() > 3);
        assert_eq!(
            (Some(tile_at(table.pos(ANN))), table.body(joining).room),
            (level.layout.spawn(), level.layout.start_room())
        );
        levels.push(level);
    }
    [ANN, PlayerId(4)].into_iter().for_each(|player| table.game.apply(GameCommand::Leave(player)));
    table.join(BEN);
    assert!(depth(&table, BEN) == 1 && Arc::ptr_eq(table.game.level(), &levels[0]));
}

#[test]
fn the_doppelganger_copies_the_leader_and_fights_by_the_players_rules() {
    for (weapon, damage) in [(Weapon::Bow, 10.0), (Weapon::Sword, 24.0), (Weapon::Boomerang, 20.0)] {
        let mut table = Table::new(
            three_rooms(),
            ModeKind::Endless,
            "player: (health: 100000), endless: (doppelganger_health: 100000)",
        );
        table.hold(ANN, Input { weapon, attack: true, ..Input::default() }, 60);
        table.put(ANN, 34, 10);
        table.wait(1);
        let double = table.boss().unwrap();
        assert_eq!((table.species_of(&double), Weapon::from_index(double.item)), ("doppelganger", weapon));
        let mut has_slid = false;
        for _ in 0..900 {
            let double = table.boss().unwrap();
            assert!(double.pos.x > 32.0 && (double.pose == Pose::Sliding || double.velocity.length() < 6.81));
            has_slid |= double.pose == Pose::Sliding;
            table.hold(
                ANN,
                Input {
                    attack: true,
                    aim: (double.pos - table.pos(ANN)).normalize_or(Vec2::X),
                    ..Input::default()
                },
                1,
            );
        }
        let wounds: Vec<_> = table
            .events
            .iter()
            .filter_map(|event| if let GameEvent::Hurt { damage, .. } = event { Some(*damage) } else { None })
            .collect();
        assert!(
            has_slid && !wounds.is_empty() && wounds.iter().all(|&wound| wound == damage),
            "{weapon:?}: {wounds:?}"
        );
        table.game.apply(GameCommand::Cheat(ANN, Cheat::ClearRoom));
        table.wait(1);
        assert!(table.events.contains(&GameEvent::Won));
    }
}

fn descend(table: &mut Table) {
    win(table);
    table.wait(600);
}

fn chamber_enemies(level: &level::Level) -> Vec<u32> {
    let chambers = level.layout.rooms().filter(|(_, room)| room.kind() == level::layout::RoomKind::Chamber);
    chambers.map(|(room, _)| level.layout.enemies(room)).collect()
}

#[test]
fn on_the_curve_chambers_fill_up_and_then_their_enemies_gain_levels() {
    // A cost that goes by the number of enemies, and doubles with each level.
    let costs = "pair_cost: 0.2, crowd_cost: 0.6, tough_crowd_cost: 19.2";
    let rules = format!("endless: (first_difficulty: 0.2, more_difficulty: 0.3, {costs})");
    let mut table = Table::new(three_rooms(), ModeKind::Endless, &rules);
    for (enemies, levels) in [(2, 0), (5, 0), (4, 1)] {
        descend(&mut table);
        let level = table.game.level();
        assert_eq!(level.rules.enemy.level, levels);
        let counts = chamber_enemies(level);
        assert!(counts.len() >= 4 && counts.iter().all(|&count| count == enemies), "{counts:?}");
    }
}

#[test]
fn costs_that_make_no_sense_still_give_a_playable_depth() {
    for costs in [
        "pair_cost: 1000, crowd_cost: 0.001, tough_crowd_cost: 0.001",
        "pair_cost: 0.001, crowd_cost: 0.001, tough_crowd_cost: 1, deadly_crowd_cost: 0.001, first_difficulty: 100",
        "pair_cost: 1000, crowd_cost: 1000, tough_crowd_cost: 1000",
    ] {
        let mut table = Table::new(three_rooms(), ModeKind::Endless, &format!("endless: ({costs})"));
        descend(&mut table);
        assert!(chamber_enemies(table.game.level()).iter().all(|count| (1..=24).contains(count)), "{costs}");
    }
}

#[test]
fn new_numbers_reach_a_party_at_any_depth_and_hold_further_down() {
    for curve in ["first_difficulty: 0", "first_difficulty: 0.2"] {
        let mut table = Table::new(three_rooms(), ModeKind::Endless, &format!("endless: ({curve})"));
        descend(&mut table);
        descend(&mut table);
        let (before, place) = (Arc::clone(table.game.level()), table.pos(ANN));
        let edit = |table: &mut Table, rules: &str| {
            let level = level(three_rooms(), ModeKind::Endless, &format!("endless: ({curve}), {rules}"));
            table.game.apply(GameCommand::Edit { level, shift: Pos::new(7, 7) });
        };
        edit(&mut table, "");
        assert!(Arc::ptr_eq(table.game.level(), &before), "tiles are of the host's map alone");

        edit(&mut table, "skeleton: (health: 200), bow: (damage: 33)");
        let after = Arc::clone(table.game.level());
        assert_near(skeleton_health(&after), 2.0 * skeleton_health(&before), 0.01);
        assert_eq!((&after.map, table.pos(ANN), depth(&table, ANN)), (&before.map, place, 3));
        descend(&mut table);
        assert_eq!((depth(&table, ANN), table.game.level().rules.bow.damage), (4, 33.0));
    }
}

#[test]
fn a_steeper_curve_fills_the_depth_that_is_being_played() {
    let mut table = Table::new(three_rooms(), ModeKind::Endless, "");
    descend(&mut table);
    let before: u32 = chamber_enemies(table.game.level()).iter().sum();
    let level = level(three_rooms(), ModeKind::Endless, "endless: (first_difficulty: 0.5)");
    table.game.apply(GameCommand::Edit { level, shift: Pos::ZERO });
    assert!(chamber_enemies(table.game.level()).iter().sum::<u32>() > before);
}

fn skeleton_health(level: &level::Level) -> f32 {
    level.rules.species.named("skeleton").unwrap().health
}
