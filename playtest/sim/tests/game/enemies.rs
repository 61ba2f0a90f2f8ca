use formats::{EnemyKind, Pos, Rect, Tile};
use glam::Vec2;
use level::ModeKind;
use level::layout::RoomId;
use sim::combat::wave;
use sim::{GameEvent, Input, Role};

use crate::table::*;

const TOUGH: &str = "player: (health: 100000)";

/// Ann stands level with one enemy, `distance` tiles from it.
fn meeting(kind: EnemyKind, distance: i32, rules: &str) -> Table {
    let mut table = Table::dungeon(manned(three_rooms(), kind, 1), &format!("{TOUGH}, {rules}"));
    let enemy = wave(table.game.level(), RoomId(2), 7, 0)[0].tile;
    table.put(ANN, enemy.x + if enemy.x > 20 { -distance } else { distance }, enemy.y);
    table
}

#[test]
fn each_kind_fires_its_volley_at_its_pace() {
    for (kind, distance, shots, ticks) in [
        (EnemyKind::Skeleton, 8, 1, 60),
        (EnemyKind::DarkSkeleton, 8, 2, 66),
        (EnemyKind::Knight, 8, 2, 60),
        (EnemyKind::Knight, 6, 1, 60),
        (EnemyKind::Slime, 8, 4, 144),
    ] {
        let mut table = meeting(kind, distance, "enemy: (speed: 0), slime: (hop_speed: 0)");
        let volleys = table.volleys(Input::default(), 400);
        assert_eq!((volleys[1].1.len(), volleys[1].0 - volleys[0].0), (shots, ticks), "{kind:?}");
        assert_near(volleys[0].1[0].velocity.length(), 5.4, 0.01);
    }
}

#[test]
fn a_knights_blades_curl_in_on_a_player_who_stands_still() {
    let mut table = meeting(EnemyKind::Knight, 8, "enemy: (speed: 0)");
    table.wait(240);
    assert!(table.events.iter().any(|event| matches!(event, GameEvent::Hurt { .. })));
}

#[test]
fn a_skeleton_aims_ahead_of_a_moving_player() {
    let mut table = meeting(EnemyKind::Skeleton, 8, "enemy: (speed: 0), player: (speed: 1)");
    let way = if table.pos(ANN).y > 10.0 { -1 } else { 1 };
    let mut arrows = Vec::new();
    while arrows.is_empty() {
        arrows = table.volleys(walk(0, way), 1);
    }
    let arrow = arrows[0].1[0];
    assert!((arrow.velocity.normalize() - (table.pos(ANN) - arrow.pos).normalize()).y * f32::from(way) > 0.1);
}

#[test]
fn a_slime_that_lands_on_a_player_deals_30() {
    let mut table = meeting(EnemyKind::Slime, 4, "slime: (shots: 0)");
    table.wait(200);
    assert_eq!(table.hud(ANN).health, 100_000.0 - 30.0);
}

#[test]
fn enemies_find_their_way_round_a_wall_spread_out_and_keep_their_distance() {
    let mut map = manned(three_rooms(), EnemyKind::Skeleton, 4);
    map.fill(Rect::new(Pos::new(13, 3), 1, 15), Tile::InnerWall);
    let mut table = Table::dungeon(map, TOUGH);
    table.put(ANN, 11, 3);
    table.wait(60 * 25);
    let enemies = table.all(Role::Enemy);
    for (index, enemy) in enemies.iter().enumerate() {
        assert!(
            enemy.pos.x < 13.0 && (2.0..7.0).contains(&enemy.pos.distance(table.pos(ANN))),
            "{enemies:#?}"
        );
        assert!(enemies[..index].iter().all(|other| other.pos.distance(enemy.pos) > 0.5), "{enemies:#?}");
    }
}

#[test]
fn the_boss_adds_rings_under_60_percent_and_summons_at_80_and_10() {
    let mut table = Table::dungeon(
        manned(three_rooms(), EnemyKind::Skeleton, 0),
        &format!("{DUMMIES}, bow: (damage: 125), boss: (health: 520)"),
    );
    table.put(ANN, 36, 10);
    table.wait(1);
    let mut phases = Vec::new();
    for _ in 0..5 {
        let has_rings = table.volleys(Input::default(), 200).iter().any(|(_, shots)| shots.len() >= 12);
        phases.push((has_rings, table.all(Role::Enemy).len() - 1));
        table.hold(ANN, Input { attack: true, aim: Vec2::X, ..Input::default() }, 1);
    }
    assert_eq!(phases, [(false, 0), (false, 2), (true, 2), (true, 2), (true, 4)]);
}

#[test]
fn chambers_draw_their_kinds_by_the_shares() {
    let level = level(three_rooms(), ModeKind::Dungeon, "");
    let drawn: Vec<_> = (0..650).flat_map(|seed| wave(&level, RoomId(2), seed, 0)).collect();
    for (name, share) in [("skeleton", 5.0), ("slime", 4.0), ("dark_skeleton", 2.0), ("knight", 2.0)] {
        let species = level.rules.species.named(name).unwrap().id;
        assert_near(drawn.iter().filter(|place| place.species == species).count() as f32 / 100.0, share, 0.5);
    }
}
