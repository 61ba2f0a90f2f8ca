use formats::{Map, Pos, Rect, Tile};
use glam::Vec2;
use sim::{Input, Role, Weapon};

use crate::table::*;

/// Ann stands `distance` tiles to the left of a boss that does nothing.
fn facing_the_boss(map: Map, distance: i32) -> Table {
    let mut table = Table::dungeon(map, DUMMIES);
    table.put(ANN, 42 - distance, 10);
    table.wait(1);
    table
}

fn strike(table: &mut Table, weapon: Weapon, aim: Vec2) -> f32 {
    let before = table.boss().unwrap().health;
    table.hold(ANN, Input { weapon, aim, attack: true, ..Input::default() }, 1);
    table.hold(ANN, Input { weapon, aim, ..Input::default() }, 120);
    ((before - table.boss().unwrap().health) * 500.0).round()
}

#[test]
fn the_bow_looses_an_arrow_every_24_ticks_that_flies_13_and_a_half_tiles() {
    let mut table = Table::dungeon(hall(40, 3), "");
    let (start, mut farthest, mut arrows) = (table.pos(ANN).x, 0.0f32, std::collections::BTreeSet::new());
    for _ in 0..240 {
        table.hold(ANN, Input { aim: Vec2::X, attack: true, ..Input::default() }, 1);
        for arrow in table.all(Role::Shot) {
            assert_near(arrow.velocity.x, 8.1, 0.001);
            farthest = farthest.max(arrow.pos.x - start);
            arrows.insert(arrow.id);
        }
    }
    assert_eq!(arrows.len(), 10);
    assert_near(farthest, 13.5, 0.15);
}

#[test]
fn each_weapon_deals_its_damage_within_its_reach() {
    for (weapon, distance, aim, damage) in [
        (Weapon::Bow, 9, Vec2::X, 10.0),
        (Weapon::Sword, 2, Vec2::new(1.0, 0.9), 24.0),
        (Weapon::Sword, 2, Vec2::new(1.0, 1.1), 0.0),
        (Weapon::Sword, 3, Vec2::X, 0.0),
        (Weapon::Boomerang, 3, Vec2::X, 40.0),
        (Weapon::Boomerang, 6, Vec2::X, 0.0),
    ] {
        assert_eq!(
            strike(&mut facing_the_boss(three_rooms(), distance), weapon, aim),
            damage,
            "{weapon:?} at {distance}"
        );
    }
}

#[test]
fn no_attack_passes_a_tile_that_blocks_shots() {
    for tile in [Tile::Wall, Tile::Door, Tile::Reserved, Tile::InnerWall, Tile::Void] {
        let mut map = three_rooms();
        map.fill(Rect::new(Pos::new(41, 9), 1, 3), tile);
        for weapon in Weapon::ALL {
            assert_eq!(
                strike(&mut facing_the_boss(map.clone(), 2), weapon, Vec2::X),
                0.0,
                "{weapon:?} through {tile:?}"
            );
        }
    }
}

#[test]
fn no_attack_starts_from_a_door() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.put(ANN, 10, 10);
    for weapon in Weapon::ALL {
        table.hold(ANN, Input { weapon, aim: Vec2::X, attack: true, ..Input::default() }, 40);
        assert_eq!(table.all(Role::Player)[0].strikes, 0);
    }
}

#[test]
fn there_is_one_boomerang_and_it_returns_through_walls() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    let throw = Input { weapon: Weapon::Boomerang, aim: Vec2::Y, attack: true, ..Input::default() };
    table.hold(ANN, throw, 1);
    table.put(ANN, 28, 5);
    table.hold(ANN, throw, 60);
    assert_eq!((table.all(Role::Shot).len(), table.hud(ANN).has_boomerang), (1, false));
    table.hold(ANN, Input::default(), 180);
    assert_eq!((table.all(Role::Shot).len(), table.hud(ANN).has_boomerang), (0, true));
}

#[test]
fn a_sliding_player_cannot_be_hurt() {
    let mut table = Table::dungeon(three_rooms(), "enemy: (speed: 0), slide: (seconds: 3)");
    table.put(ANN, 39, 10);
    table.hold(ANN, Input { slide: true, ..Input::default() }, 1);
    table.hold(ANN, Input::default(), 179);
    assert_eq!(table.hud(ANN).health, 100.0);
    table.hold(ANN, Input::default(), 60);
    assert!(table.hud(ANN).health < 100.0);
}
