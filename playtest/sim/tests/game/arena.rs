use formats::Map;
use level::grid::tile_at;
use level::{ModeKind, Rules};
use sim::status::ArenaStatus;
use sim::{GameCommand, PlayerId, Role, StartPreview, Status};

use crate::table::*;

const BARE: &str = "arena: (obstacles_per_1000_tiles: 0, max_food: 1)";

fn arena(map: Map, rules: &str) -> Table {
    Table::new(map, ModeKind::Arena, rules)
}

fn hud(table: &Table, player: PlayerId) -> ArenaStatus {
    let Status::Arena(status) = table.status(player) else { panic!("not in an arena") };
    status
}

fn feed(table: &mut Table, player: PlayerId, score: u32) {
    while table.score(player) < score {
        let food = tile_at(table.all(Role::Pickup)[0].pos);
        table.put(player, food.x, food.y);
        table.wait(1);
    }
}

#[test]
fn radius_rises_towards_its_maximum_or_in_a_line() {
    let mut rules = Rules::default().arena;
    for (score, radius) in [(0, 0.4), (50, 3.0 - 2.6 / std::f32::consts::E), (100_000, 3.0)] {
        assert_near(rules.radius(score), radius, 0.001);
    }
    rules.linear_growth = 0.01;
    assert_near(rules.radius(100), 1.4, 0.001);
    assert_near(rules.radius(1000), 3.0, 0.001);
}

#[test]
fn food_and_players_fall_clear_of_each_other_and_of_obstacles_where_the_preview_shows() {
    let mut table = arena(hall(50, 40), "");
    let preview = StartPreview::of(table.game.level(), 7);
    (2..=20).for_each(|id| table.join(PlayerId(id)));
    let (food, obstacles, players) =
        (table.all(Role::Pickup), table.all(Role::Bumper), table.all(Role::Player));
    assert_eq!((food.len(), obstacles.len()), (80, 10));
    assert_eq!((preview.entities, preview.arrivals[0]), ([obstacles, food].concat(), table.pos(ANN)));
    for thing in players.iter().chain(&table.all(Role::Bumper)) {
        let overlaps = |other: &&sim::Entity| {
            other.id != thing.id && other.pos.distance(thing.pos) < other.radius + thing.radius + 0.2
        };
        assert_eq!(table.game.entities().iter().find(overlaps), None);
    }
}

#[test]
fn food_scores_one_is_replaced_and_slows_its_eater() {
    let mut table = arena(hall(30, 30), BARE);
    let speed = table.game.player(ANN).unwrap().mobility.speed;
    feed(&mut table, ANN, 1);
    assert_eq!((table.score(ANN), table.all(Role::Pickup).len()), (1, 1));
    assert!(table.game.player(ANN).unwrap().mobility.speed < speed);
}

#[test]
fn of_two_who_reach_one_food_in_the_same_tick_one_gets_it() {
    let mut table = arena(hall(30, 30), BARE);
    table.join(BEN);
    let food = tile_at(table.all(Role::Pickup)[0].pos);
    [ANN, BEN].into_iter().for_each(|player| table.put(player, food.x, food.y));
    table.wait(1);
    assert_eq!(table.score(ANN) + table.score(BEN), 1);
}

#[test]
fn equals_pass_through_each_other_and_the_higher_score_eats_the_lower() {
    let mut table = arena(hall(30, 30), BARE);
    table.join(BEN);
    feed(&mut table, BEN, 3);
    table.put(BEN, 2, 2);
    feed(&mut table, ANN, 3);
    table.put(ANN, 2, 2);
    table.wait(5);
    assert_eq!((table.score(ANN), table.score(BEN)), (3, 3));
    feed(&mut table, ANN, 4);
    table.put(ANN, 2, 2);
    table.wait(1);
    assert_eq!(
        (table.score(ANN), table.score(BEN), hud(&table, BEN).eaten.map(|eaten| eaten.by)),
        (7, 0, Some(ANN))
    );
    table.wait(120);
    assert_eq!((hud(&table, BEN).eaten, hud(&table, BEN).best_score), (None, 3));
    assert!(table.pos(BEN).distance(table.pos(ANN)) > 3.0);
}

#[test]
fn the_largest_player_fits_a_door_and_reaches_into_a_corner() {
    let mut table =
        arena(three_rooms(), "arena: (obstacles_per_1000_tiles: 0, max_food: 1, growth_rate: 10)");
    feed(&mut table, ANN, 1);
    table.put(ANN, 8, 10);
    table.hold(ANN, walk(1, 0), 90);
    assert!(table.pos(ANN).x > 12.0);
    table.join(BEN);
    table.put(BEN, 30, 18);
    table.hold(BEN, walk(1, 1), 30);
    table.put(ANN, 25, 13);
    table.hold(ANN, walk(1, 1), 90);
    assert!(hud(&table, BEN).eaten.is_some());
}

#[test]
fn an_obstacle_bounces_a_player_back_more_slowly() {
    let mut table = arena(hall(30, 30), "arena: (max_food: 0, obstacles_per_1000_tiles: 1.5)");
    let obstacle = tile_at(table.all(Role::Bumper)[0].pos);
    let way = if obstacle.x > 16 { 1 } else { -1 };
    table.put(ANN, obstacle.x - 8 * way, obstacle.y);
    let speeds: Vec<_> = (0..90)
        .map(|_| (table.hold(ANN, walk(way as i8, 0), 1), table.body(ANN).velocity.x * way as f32).1)
        .collect();
    let bounce = speeds.windows(2).find(|pair| pair[1] < 0.0).unwrap();
    assert_near(-bounce[1] / bounce[0], 0.8, 0.01);
}

#[test]
fn a_map_with_no_free_space_still_plays_and_is_reported() {
    let mut table = arena(Map::from_rows(["###", "#.#", "###"]).unwrap(), "arena: (food_per_100_tiles: 100)");
    table.join(BEN);
    table.hold(ANN, walk(1, 1), 300);
    table.game.apply(GameCommand::Leave(BEN));
    assert_eq!(tile_at(table.pos(ANN)), formats::Pos::new(1, 1));
    assert!(sim::modes::lack_of_space(table.game.level()).unwrap().contains("this map has 1"));
}
