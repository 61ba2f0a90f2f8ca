//! Each way in which a kit's enemy can move.

use glam::Vec2;
use sim::{Entity, Pose};

use crate::table::*;

/// The enemy after each tick.
fn watch(table: &mut Table, ticks: u32) -> Vec<Entity> {
    let step = |_| {
        table.wait(1);
        table.enemy()
    };
    (0..ticks).map(step).collect()
}

fn distance(table: &Table) -> f32 {
    table.enemy().pos.distance(table.pos(ANN))
}

#[test]
fn one_that_stands_never_moves() {
    let mut table = Table::facing(r#""it": (moves: "stand")"#, 8, "");
    assert!(watch(&mut table, 120).iter().all(|enemy| enemy.pos == Vec2::new(25.5, 12.5)));
}

#[test]
fn a_chaser_comes_at_its_own_speed_and_stops_at_the_touch() {
    let mut table = Table::facing(r#""it": (moves: "chase", speed: 5)"#, 8, "enemy: (speed: 1)");
    assert_near(watch(&mut table, 30)[29].velocity.length(), 5.0, 0.01);
    table.wait(120);
    assert_near(distance(&table), 0.8, 0.1);
}

#[test]
fn one_that_keeps_away_comes_or_goes_to_its_distance() {
    for start in [2, 12] {
        let mut table = Table::facing(r#""it": (moves: "keep_away", keep_away: 6)"#, start, "");
        table.wait(300);
        assert_near(distance(&table), 6.3, 0.35);
    }
}

#[test]
fn one_that_circles_goes_all_the_way_round() {
    let mut table = Table::facing(r#""it": (moves: "circle", keep_away: 4, speed: 6)"#, 4, "");
    let ann = table.pos(ANN);
    let offsets: Vec<_> = watch(&mut table, 400).iter().map(|enemy| enemy.pos - ann).collect();
    assert!(offsets.iter().all(|offset| (3.5..5.0).contains(&offset.length())));
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        assert!(offsets.iter().any(|offset| offset.dot(way) > 3.5), "never towards {way}");
    }
}

#[test]
fn a_patrol_ignores_the_player_and_turns_at_walls_or_after_its_length() {
    for (length, top, bottom) in [("", 2.35, 21.65), ("patrol_length: 3", 12.5, 15.5)] {
        let kit = format!(r#""it": (moves: "patrol", patrol_degrees: 90, speed: 6, {length})"#);
        let places: Vec<_> = watch(&mut Table::facing(&kit, 8, ""), 600).iter().map(|it| it.pos).collect();
        assert!(places.iter().all(|pos| (pos.x - 25.5).abs() < 0.01));
        assert_near(places.iter().map(|pos| pos.y).fold(f32::MAX, f32::min), top, 0.2);
        assert_near(places.iter().map(|pos| pos.y).fold(0.0, f32::max), bottom, 0.2);
    }
}

#[test]
fn a_hopper_is_in_the_air_for_its_time_and_lands_where_the_player_stood() {
    let mut table =
        Table::facing(r#""it": (moves: "hop", hop_seconds: 0.5, hop_speed: 20, rest_seconds: 2)"#, 8, "");
    let in_the_air = watch(&mut table, 215).iter().filter(|enemy| enemy.pose == Pose::Hopping).count();
    assert_eq!(in_the_air, 29);
    assert_near(distance(&table), 0.0, 0.05);
}

const BULL: &str = r#""it": (
    moves: "charge", speed: 0, rest_seconds: 2, crouch_seconds: 0.5, charge_speed: 12, charge_seconds: 1,
    attacks: {"gore": (pattern: "blow", when: "landing", damage: 25)},
)"#;

#[test]
fn a_charger_crouches_and_then_runs_into_a_player_who_stays() {
    let mut table = Table::facing(BULL, 8, "");
    let seen = watch(&mut table, 250);
    let charge = seen.iter().position(|enemy| enemy.pose == Pose::Charging).unwrap();
    assert!(seen[charge - 30..charge].iter().all(|enemy| enemy.pose == Pose::Crouching));
    assert_near(seen[charge].velocity.x, -12.0, 0.01);
    assert_near(distance(&table), 0.7, 0.15);
    assert_eq!(table.damage_taken(), 25.0);
}

#[test]
fn a_charge_goes_past_a_player_who_steps_aside() {
    let mut table = Table::facing(BULL, 8, "");
    assert!((0..200).any(|_| watch(&mut table, 1)[0].pose == Pose::Crouching));
    table.hold(ANN, walk(0, 1), 30);
    table.wait(70);
    assert_near(table.enemy().pos.x, 13.5, 0.1);
    assert_eq!(table.damage_taken(), 0.0);
}
