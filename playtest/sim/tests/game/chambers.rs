use formats::{EnemyKind, Map, Pos, Rect, Tile};
use glam::Vec2;
use level::ModeKind;
use level::grid::{middle_of, tile_at};
use level::kit::enemies::SpeciesId;
use level::layout::RoomId;
use sim::combat::wave;
use sim::{GameCommand, GameEvent, Input, PlayerId, Role};

use crate::table::*;

const CHAMBER: RoomId = RoomId(2);

#[test]
fn a_chamber_wakes_when_a_player_is_near_its_centre_with_its_enemies_where_the_editor_shows_them() {
    let mut table = Table::dungeon(three_rooms(), "chamber: (wake_distance: 13)");
    table.wait(5);
    assert_eq!(table.all(Role::Enemy), []);
    table.put(ANN, 9, 10);
    table.wait(60);
    let shown: Vec<_> = wave(table.game.level(), CHAMBER, 7, 0)
        .iter()
        .map(|place| (place.species, middle_of(place.tile)))
        .collect();
    let standing: Vec<_> =
        table.all(Role::Enemy).iter().map(|enemy| (SpeciesId(enemy.look), enemy.pos)).collect();
    assert_eq!(standing.len(), 320 / 120);
    assert_eq!(standing, shown);
    assert_eq!(table.all(Role::Hazard), [], "they act only while a player is in the room");
}

#[test]
fn an_enemy_whose_place_is_taken_gets_the_next_free_tile() {
    let mut table = Table::dungeon(three_rooms(), &format!("{DUMMIES}, chamber: (wake_distance: 0)"));
    let place = wave(table.game.level(), CHAMBER, 7, 0)[0].tile;
    table.put(ANN, place.x, place.y);
    table.wait(1);
    assert!(place.neighbours().contains(&tile_at(table.all(Role::Enemy)[0].pos)));
}

#[test]
fn an_encounter_gives_exactly_its_enemies_in_waves_of_64() {
    let mut map = manned(three_rooms(), EnemyKind::Knight, 100);
    map.details_mut()
        .rooms
        .values_mut()
        .for_each(|room| room.encounter = room.encounter.map(|all| all.with(EnemyKind::Slime, 50)));
    let level = level(map, ModeKind::Dungeon, "");
    let waves = [0, 1, 2, 3].map(|index| wave(&level, CHAMBER, 1, index));
    assert_eq!(waves.each_ref().map(Vec::len), [64, 64, 22, 0]);
    assert_eq!(waves.concat().iter().filter(|place| place.species == SpeciesId(1)).count(), 50);
}

#[test]
fn the_next_wave_comes_when_the_last_has_fallen() {
    let rules =
        format!("{DUMMIES}, chamber: (max_living: 2), sword: (reach: 20, arc_degrees: 360, damage: 100)");
    let mut table = Table::dungeon(manned(three_rooms(), EnemyKind::Skeleton, 5), &rules);
    table.put(ANN, 20, 10);
    table.wait(1);
    let mut counts = Vec::new();
    for _ in 0..4 {
        counts.push((table.all(Role::Enemy).len(), table.hud(ANN).enemies_left));
        table.hold(ANN, Input { attack: true, weapon: sim::Weapon::Sword, ..Input::default() }, 1);
    }
    assert_eq!(counts, [(2, 5), (2, 3), (1, 1), (0, 0)]);
    assert_eq!(table.score(ANN), 5);
}

#[test]
fn anyone_may_enter_a_fight_and_nobody_may_leave_until_it_is_won() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.join(BEN);
    table.put(BEN, 8, 10);
    for player in [ANN, BEN] {
        table.hold(player, walk(1, 0), 60);
        table.hold(player, walk(-1, 0), 60);
        table.hold(player, Input { slide: true, ..Input::default() }, 1);
        table.hold(player, Input { aim: Vec2::NEG_X * 7.0, ..Input::default() }, 31);
        assert_near(table.pos(player).x, 11.3, 0.01);
    }
    table.clear(11, 10);
    table.hold(BEN, walk(-1, 0), 30);
    assert!(table.pos(BEN).x < 10.0);
}

#[test]
fn a_marker_is_no_way_out_of_a_fight() {
    let mut map = manned(three_rooms(), EnemyKind::Skeleton, 1);
    map.set(Pos::new(10, 10), Tile::Spawn);
    let mut table = Table::dungeon(map, DUMMIES);
    table.hold(ANN, walk(1, 0), 70);
    table.hold(ANN, walk(-1, 0), 120);
    assert_eq!((tile_at(table.pos(ANN)), table.body(ANN).room), (Pos::new(10, 10), Some(CHAMBER)));
}

#[test]
fn the_dead_return_after_three_seconds_in_the_room_cleared_last_and_enemies_keep_their_wounds() {
    let mut table = Table::dungeon(three_rooms(), "player: (health: 30), enemy: (speed: 0)");
    table.clear(20, 10);
    table.put(ANN, 39, 10);
    while table.hud(ANN).returns_at.is_none() {
        table.hold(ANN, Input { attack: true, aim: Vec2::X, ..Input::default() }, 1);
    }
    table.hold(ANN, walk(1, 0), 179);
    assert_eq!((table.hud(ANN).health, tile_at(table.pos(ANN))), (0.0, Pos::new(39, 10)));
    table.wait(1);
    assert_eq!(
        (table.hud(ANN).health, table.hud(ANN).deaths, table.body(ANN).room),
        (30.0, 1, Some(CHAMBER))
    );
    assert!(table.boss().unwrap().health < 1.0);
}

#[test]
fn clearing_a_room_heals_those_in_it() {
    let mut table = Table::dungeon(manned(three_rooms(), EnemyKind::Skeleton, 1), "");
    table.put(ANN, 20, 10);
    table.wait(400);
    assert!(table.hud(ANN).health < 100.0);
    table.clear(20, 10);
    assert_eq!(table.hud(ANN).health, 100.0);
}

#[test]
fn the_boss_appears_on_entry_and_its_death_wins_for_ten_seconds() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.put(ANN, 31, 10);
    table.wait(5);
    assert_eq!(table.boss(), None);
    table.put(ANN, 32, 10);
    table.wait(1);
    assert_eq!(tile_at(table.boss().unwrap().pos), Pos::new(42, 10));
    table.clear(32, 10);
    assert!(table.events.contains(&GameEvent::Won));
    table.wait(599);
    assert!(table.hud(ANN).victory.is_some());
    table.wait(1);
    assert_eq!(
        (table.hud(ANN).victory, tile_at(table.pos(ANN)), table.all(Role::Enemy).len()),
        (None, Pos::new(5, 10), 2)
    );
}

#[test]
fn with_no_boss_clearing_every_reachable_chamber_wins() {
    let mut map = three_rooms();
    map.fill(Rect::new(Pos::new(42, 10), 1, 1), Tile::Floor);
    let mut table = Table::dungeon(map.clone(), DUMMIES);
    table.clear(20, 10);
    assert!(!table.events.contains(&GameEvent::Won));
    table.clear(40, 10);
    assert!(table.events.contains(&GameEvent::Won));

    map.set(Pos::new(31, 10), Tile::Wall);
    let mut table = Table::dungeon(map, DUMMIES);
    table.clear(20, 10);
    assert!(table.events.contains(&GameEvent::Won));
}

#[test]
fn the_world_resets_when_the_last_human_leaves_though_teammates_stay() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.join(BEN);
    table.game.apply(GameCommand::Join { player: PlayerId(3), is_human: false });
    table.clear(20, 10);
    table.game.apply(GameCommand::Leave(ANN));
    assert_eq!(table.game.progress().cleared, [CHAMBER]);
    table.game.apply(GameCommand::Leave(BEN));
    table.wait(1);
    assert_eq!(
        (table.game.progress().cleared.len(), table.all(Role::Enemy).len(), table.game.players().len()),
        (0, 2, 1)
    );
}

#[test]
fn enemies_keep_their_places_in_the_room_when_the_map_grows() {
    let (map, shift) = (three_rooms(), formats::Pos::new(9, 4));
    let grown = map.reframed(formats::Rect { min: -shift, max: map.bounds().max }).unwrap();
    let [before, after] = [map, grown].map(|map| wave(&level(map, ModeKind::Dungeon, ""), CHAMBER, 7, 0));
    assert!(!before.is_empty());
    assert!(
        before
            .iter()
            .map(|it| (it.species, it.tile + shift))
            .eq(after.iter().map(|it| (it.species, it.tile)))
    );
}

/// A start room, and east of it a row of chambers that are all alike.
fn row_of_twins(count: i32) -> Map {
    let mut map = Map::new(100, 28).unwrap();
    map.fill(Rect::new(Pos::new(2, 2), 4, 4), Tile::Floor);
    map.set(Pos::new(3, 3), Tile::Spawn);
    for index in 0..count {
        map.fill(Rect::new(Pos::new(8 + 26 * index, 2), 24, 24), Tile::Floor);
    }
    map
}

#[test]
fn rooms_of_one_outline_get_different_enemies_and_keep_them_as_more_are_drawn() {
    let enemies = |map: Map| -> Vec<Vec<_>> {
        let level = level::Level::new(map, ModeKind::Dungeon, level::Rules::default());
        let of_room = |(id, room): (_, level::layout::Room)| {
            let wave = wave(&level, id, 7, 0);
            wave.iter().map(|enemy| (enemy.species, enemy.tile - room.first_tile())).collect()
        };
        level.layout.rooms().skip(1).map(of_room).collect()
    };
    let three = enemies(row_of_twins(3));
    assert!(three[0] != three[1] && three[1] != three[2] && three[0] != three[2]);
    for count in [1, 2] {
        assert_eq!(enemies(row_of_twins(count)), three[..count as usize]);
    }
    let grown = row_of_twins(3).reframed(Rect::new(Pos::new(-8, -16), 120, 60)).unwrap();
    assert_eq!(enemies(grown), three);
}
