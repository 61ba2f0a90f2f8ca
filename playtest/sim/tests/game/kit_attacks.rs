//! A kit's attacks, phases and summons, and the limits that hold them.

use level::kit::enemies::{MAX_SHOTS_A_SECOND, ShotKind};
use sim::{Cheat, Entity, GameCommand, GameEvent, Input, Pose, Role, Weapon};

use crate::table::*;

/// Ann is eight tiles west of an enemy that stands still.
#[track_caller]
fn tower(fields: &str, rules: &str) -> Table {
    Table::facing(&format!(r#""it": (moves: "stand", {fields})"#), 8, rules)
}

#[track_caller]
fn volleys_of(attack: &str, ticks: u32) -> Vec<(u32, Vec<Entity>)> {
    tower(&format!("attacks: {{{attack}}}"), "").volleys(Input::default(), ticks)
}

/// Clockwise from east, in order. Ann is at 180.
fn degrees(shots: &[Entity]) -> Vec<i32> {
    let angle = |shot: &Entity| (shot.velocity.to_angle().to_degrees().round() as i32).rem_euclid(360);
    let mut angles: Vec<_> = shots.iter().map(angle).collect();
    angles.sort_unstable();
    angles
}

fn species(table: &Table) -> Vec<&str> {
    table.all(Role::Enemy).iter().map(|enemy| table.species_of(enemy)).collect()
}

#[test]
fn each_pattern_leaves_in_its_directions() {
    for (attack, first, second) in [
        (r#""aimed": ()"#, &[180][..], &[180][..]),
        (r#""aimed": (aim: "north")"#, &[270], &[270]),
        (r#""fan": (shots: 5, arc_degrees: 80)"#, &[140, 160, 180, 200, 220], &[140, 160, 180, 200, 220]),
        (r#""ring": (shots: 3)"#, &[60, 180, 300], &[60, 180, 300]),
        (r#""spiral": (turn_degrees: 30)"#, &[0, 180], &[30, 210]),
    ] {
        let volleys = volleys_of(attack, 330);
        assert_eq!([degrees(&volleys[0].1), degrees(&volleys[1].1)], [first, second], "{attack}");
    }
}

#[test]
fn a_burst_is_several_volleys_and_then_a_pause() {
    let volleys = volleys_of(r#""burst": (volleys: 3, volley_seconds: 0.1, interval: 2)"#, 330);
    let ticks: Vec<_> = volleys.iter().map(|(tick, _)| tick - volleys[0].0).take(5).collect();
    assert_eq!(ticks, [0, 6, 12, 120, 126]);
}

#[test]
fn shots_have_their_own_speed_range_damage_and_picture() {
    let attack = |range| {
        format!(r#"attacks: {{"aimed": (times: 1, speed: 9, range: {range}, damage: 7, shot: "a.png")}}"#)
    };
    let (mut near, mut far) = (tower(&attack(5), ""), tower(&attack(9), ""));
    let shot = far.volleys(Input::default(), 400)[0].1[0];
    assert_near(shot.velocity.length(), 9.0, 0.01);
    let picture = far.game.level().rules.species.shot_sprite(shot.look).and_then(|sprite| sprite.image());
    assert_eq!((shot.shot_kind(), picture), (Some(ShotKind::Own), Some("a.png")));
    assert!(near.volleys(Input::default(), 400).is_empty(), "it waits until she is in range");
    assert_eq!((near.damage_taken(), far.damage_taken()), (0.0, 7.0));
}

#[test]
fn a_blow_comes_after_a_warning_in_which_it_can_be_escaped() {
    for (escape, damage) in [(Input::default(), 15.0), (walk(-1, 0), 0.0)] {
        let brute =
            r#""it": (moves: "chase", attacks: {"blow": (damage: 15, windup_seconds: 0.5, interval: 3)})"#;
        let mut table = Table::facing(brute, 3, "");
        while table.enemy().pose != Pose::WindingUp {
            assert!(table.game.tick() < 600);
            table.wait(1);
        }
        let place = table.enemy().pos;
        table.hold(ANN, escape, 28);
        assert_eq!((table.damage_taken(), table.enemy().pos), (0.0, place));
        table.hold(ANN, escape, 2);
        assert_eq!(table.damage_taken(), damage);
    }
}

#[test]
fn a_large_enemy_is_hit_by_an_arrow_that_misses_a_usual_one() {
    for (size, health) in [(1, 1.0), (4, 0.9)] {
        let mut table = tower(&format!("size: {size}"), "");
        table.put(ANN, 18, 14);
        table.shoot();
        assert_eq!(table.enemy().health, health);
    }
}

#[test]
fn phases_add_change_and_stop_attacks_and_change_the_way_of_moving() {
    let mut table = tower(
        r#"attacks: {"fan": (shots: 2, interval: 1)},
        phases: {
            "last": (below: 0.3, moves: "chase", speed: 1, attacks: {"fan": None}),
            "second": (at: 0.75, attacks: {"fan": (shots: 3)}),
            "third": (below: 0.6, attacks: {"ring": (shots: 7, interval: 1)}),
        }"#,
        "bow: (damage: 25)",
    );
    let mut seen = Vec::new();
    for _ in 0..4 {
        let shots = table.volleys(Input::default(), 240).into_iter().filter(|(tick, _)| *tick >= 180);
        seen.push((shots.map(|(_, shots)| shots.len()).sum::<usize>(), table.enemy().pos.x < 25.0));
        table.shoot();
    }
    assert_eq!(seen, [(2, false), (3, false), (10, false), (7, true)]);
}

#[test]
fn what_splits_as_it_dies_keeps_the_room_shut_for_two_generations() {
    let mut table = tower(
        r#"health: 1, attacks: {"summon": (when: "death", species: "it")}"#,
        "sword: (reach: 20, arc_degrees: 360)",
    );
    let mut living = Vec::new();
    for _ in 0..3 {
        let swing = Input { attack: true, weapon: Weapon::Sword, ..Input::default() };
        table.hold(ANN, swing, 1);
        living.push((table.all(Role::Enemy).len(), table.events.contains(&GameEvent::Won)));
    }
    assert_eq!(living, [(2, false), (4, false), (0, true)]);
}

#[test]
fn a_blast_at_its_death_hurts_before_the_room_heals() {
    let mut table = tower(r#"health: 1, attacks: {"blow": (when: "death", reach: 9, damage: 33)}"#, "");
    table.shoot();
    assert_eq!((table.damage_taken(), table.hud(ANN).health), (33.0, 100_000.0));
}

#[test]
fn a_summoner_calls_its_species_as_often_as_it_may() {
    let mut table = tower(r#"attacks: {"summon": (species: "Knight", count: 2, interval: 1, times: 2)}"#, "");
    table.wait(600);
    assert_eq!(species(&table), ["it", "knight", "knight", "knight", "knight"]);
}

#[test]
fn summoning_without_end_stops_at_the_limits() {
    let breeder = r#"attacks: {"summon": (species: "it", count: 32, interval: 0.05)}"#;
    let mut table = tower(breeder, "chamber: (max_living: 40)");
    table.wait(60);
    assert_eq!(species(&table).len(), 40);

    // With room for one at a time, and each slain as it comes, the summoner runs out.
    let mut table = Table::facing(
        r#""it": (moves: "stand", health: 1000000, attacks: {"summon": (species: "gnat", count: 1, interval: 0.1)}),
        "gnat": (health: 1)"#,
        8,
        "sword: (reach: 20, arc_degrees: 360, seconds: 0.05, damage: 1)",
    );
    table.hold(ANN, Input { attack: true, weapon: Weapon::Sword, ..Input::default() }, 900);
    assert_eq!(table.score(ANN), 64);
}

#[test]
fn the_host_can_clear_a_room_of_what_splits() {
    let mut table = tower(r#"attacks: {"summon": (when: "death")}"#, "");
    table.game.apply(GameCommand::Cheat(ANN, Cheat::ClearRoom));
    table.wait(1);
    assert!(table.events.contains(&GameEvent::Won));
}

#[test]
fn game_numbers_cannot_raise_the_rate_of_fire_past_the_limit() {
    let mut table = tower(r#"attacks: {"ring": (speed: 30)}"#, "it: (ring: (shots: 64, interval: 0.05))");
    table.wait(60);
    let fired: usize = table.volleys(Input::default(), 600).iter().map(|(_, shots)| shots.len()).sum();
    assert_near(fired as f32 / 10.0, MAX_SHOTS_A_SECOND, 10.0);
}

#[test]
fn slow_shots_stop_filling_the_air() {
    let ring = r#""ring": (shots: 64, interval: 0.35, speed: 1, range: 60)"#;
    let mut table = tower(&format!(r#"attacks: {{{ring}, "summon": (species: "it", when: "start")}}"#), "");
    let most = (0..400).map(|_| {
        table.wait(1);
        table.all(Role::Hazard).len()
    });
    assert!((2048..2048 + 64).contains(&most.max().unwrap()));
}
