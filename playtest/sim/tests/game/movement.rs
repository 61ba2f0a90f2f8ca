use formats::{Map, Pos, Rect, Tile};
use glam::Vec2;
use sim::movement::Terrain;
use sim::{Input, PlayerId};

use crate::table::*;

fn slide(table: &mut Table, aim: Vec2) -> Vec<Vec2> {
    table.hold(ANN, Input { aim, slide: true, ..Input::default() }, 1);
    let mut path = vec![table.pos(ANN)];
    while path.len() == 1 || table.body(ANN).slide.is_some() {
        table.hold(ANN, Input { aim, ..Input::default() }, 1);
        path.push(table.pos(ANN));
    }
    path
}

#[test]
fn a_player_walks_as_fast_diagonally_as_straight() {
    for keys in [walk(1, 0), walk(-1, 1)] {
        let mut table = Table::dungeon(hall(30, 30), "");
        let start = table.pos(ANN);
        table.hold(ANN, keys, 60);
        assert_near(table.pos(ANN).distance(start), 6.8, 0.01);
    }
}

#[test]
fn a_player_slides_along_a_wall() {
    let mut table = Table::dungeon(hall(30, 1), "");
    let start = table.pos(ANN);
    table.hold(ANN, walk(1, -1), 60);
    assert_near(table.pos(ANN).x - start.x, 4.8, 0.05);
    assert_near(table.pos(ANN).y, 2.3, 0.01);
}

#[test]
fn a_diagonal_gap_lets_nobody_through() {
    let rows = ["", " ######", " #S.###", " #..###", " ###..#", " ###..#", " ######", ""];
    let mut table = Table::dungeon(Map::from_rows(rows).unwrap(), "player: (speed: 30)");
    table.hold(ANN, walk(1, 1), 60);
    slide(&mut table, Vec2::splat(5.0));
    assert!(table.pos(ANN).cmplt(Vec2::splat(4.0)).all(), "{}", table.pos(ANN));
}

#[test]
fn a_player_who_clips_the_corner_of_a_one_tile_door_is_eased_through() {
    let mut table = Table::dungeon(three_rooms(), DUMMIES);
    table.hold(ANN, walk(0, 1), 4);
    table.hold(ANN, walk(1, 0), 70);
    assert!(table.pos(ANN).x > 11.0, "{}", table.pos(ANN));
}

#[test]
fn a_slide_takes_half_a_second_swings_the_way_it_faces_and_stops_at_its_reach() {
    for (aim, swing) in [(Vec2::new(0.5, 20.0), 2.7), (Vec2::new(-0.5, 20.0), -2.7)] {
        let mut table = Table::dungeon(hall(30, 30), "");
        let path = slide(&mut table, aim);
        assert_eq!(path.len(), 31);
        assert_near(path[30].distance(path[0]), 7.3, 0.01);
        assert_near(path[15].x - path[0].midpoint(path[30]).x, swing, 0.01);
    }
}

#[test]
fn the_next_slide_waits_a_second_after_the_landing() {
    let mut table = Table::dungeon(hall(30, 30), "");
    slide(&mut table, Vec2::X);
    table.hold(ANN, Input::default(), 59);
    assert!(!table.body(ANN).can_slide());
    table.hold(ANN, Input::default(), 1);
    assert!(table.body(ANN).can_slide());
}

#[test]
fn the_swing_shrinks_to_clear_walls_and_the_aiming_line_is_the_real_path() {
    let mut table = Table::dungeon(hall(3, 30), "");
    let (aim, player) = (Vec2::new(0.0, 7.0), table.game.player(ANN).unwrap());
    let line = player.body.slide_path(
        aim,
        player.mobility,
        Terrain { level: table.game.level(), locked: &[], flags: &Default::default(), bumpers: &[] },
    );
    let path = slide(&mut table, aim);
    assert_eq!(line, path);
    assert_near(path[30].y - path[0].y, 7.0, 0.01);
    assert_near(path[15].x - path[0].x, 1.0, 0.2);
}

#[test]
fn a_slide_stops_at_the_first_thing_that_blocks() {
    let mut map = hall(30, 9);
    map.fill(Rect::new(Pos::new(20, 2), 1, 9), Tile::Reserved);
    let mut table = Table::dungeon(map, "");
    assert_near(slide(&mut table, Vec2::X * 7.0).last().unwrap().x, 19.7, 0.01);
}

#[test]
fn newcomers_take_the_nearest_free_tile_and_overlap_when_the_room_is_full() {
    let mut table = Table::dungeon(hall(3, 1), "");
    (2..=4).for_each(|id| table.join(PlayerId(id)));
    assert_eq!([1, 2, 3, 4].map(|id| table.pos(PlayerId(id)).x), [3.5, 2.5, 4.5, 3.5]);
}
