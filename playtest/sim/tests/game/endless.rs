use std::sync::Arc;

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
    let mut table = Table::new(three_rooms(), ModeKind::Endless, "");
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

fn skeleton_health(level: &level::Level) -> f32 {
    level.rules.species.named("skeleton").unwrap().health
}
