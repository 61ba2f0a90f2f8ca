use formats::{EnemyKind, Pos, Rect, Tile};
use glam::Vec2;
use level::grid::tile_at;
use level::layout::RoomId;
use sim::{Input, Role};

use crate::table::*;

#[test]
fn a_cleared_room_stays_cleared_when_rooms_are_renumbered_and_the_map_grows() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.clear(20, 10);
    let mut map = table.game.level().map.reframed(Rect::new(Pos::new(-10, -5), 60, 27)).unwrap();
    map.fill(Rect::new(Pos::new(3, 3), 2, 2), Tile::Floor);
    table.replace_map(map, Pos::new(10, 5));
    assert_eq!(
        (&table.game.progress().cleared[..], tile_at(table.pos(ANN))),
        (&[RoomId(3)][..], Pos::new(30, 15))
    );
    assert_eq!(table.all(Role::Enemy), []);
}

#[test]
fn undoing_the_merger_of_a_cleared_room_gives_it_back_cleared() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.clear(20, 10);
    table.put(ANN, 5, 10);
    table.edit(|map| map.set(Pos::new(31, 10), Tile::Floor));
    assert_eq!(table.game.progress().cleared, [], "it is part of the boss room now");
    table.edit(|map| map.set(Pos::new(31, 10), Tile::Door));
    assert_eq!(table.game.progress().cleared, [RoomId(2)]);
}

#[test]
fn a_player_who_is_walled_in_is_moved_to_the_nearest_reachable_floor() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.put(ANN, 8, 4);
    table.edit(|map| map.fill(Rect::new(Pos::new(7, 3), 3, 4), Tile::Wall));
    assert_eq!(tile_at(table.pos(ANN)), Pos::new(6, 4));

    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.put(ANN, 9, 3);
    table.edit(|map| [(8, 3), (9, 4)].into_iter().for_each(|(x, y)| map.set(Pos::new(x, y), Tile::Wall)));
    assert_eq!(tile_at(table.pos(ANN)), Pos::new(8, 4));
}

#[test]
fn a_fight_goes_on_through_an_edit_with_its_wounds_and_nobody_in_a_wall() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.put(ANN, 38, 10);
    table.hold(ANN, Input { attack: true, aim: Vec2::X, ..Input::default() }, 60);
    let before = table.boss().unwrap();
    table.edit(|map| {
        map.set(Pos::new(42, 10), Tile::InnerWall);
        map.set(Pos::new(45, 5), Tile::Boss);
    });
    let after = table.boss().unwrap();
    assert_eq!((after.id, after.health, after.pos.distance(before.pos)), (before.id, before.health, 1.0));
    assert!(after.health < 1.0 && table.game.progress().locked.contains(&RoomId(3)));
}

#[test]
fn a_changed_encounter_takes_the_place_of_the_old() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.put(ANN, 20, 10);
    table.wait(5);
    table.edit(|map| *map = manned(map.clone(), EnemyKind::Knight, 7));
    assert_eq!(table.all(Role::Enemy).len(), 7);
}
