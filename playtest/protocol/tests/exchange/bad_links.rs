//! Loss, delay, reordering and duplication.

use std::sync::Arc;

use formats::{Map, Pos, Rect, Tile};
use glam::Vec2;
use level::ModeKind;
use protocol::hub::HostOrder;
use sim::{Input, Role, VIEW_RADIUS};

use crate::corridor::{corridor, dungeon, level, walk};
use crate::wire::{Link, Wire};

const PERFECT: Link = Link { delay_ticks: 0, jitter_ticks: 0, loss: 0.0, duplication: 0.0 };
const AWFUL: Link = Link { delay_ticks: 4, jitter_ticks: 3, loss: 0.1, duplication: 0.2 };
const LINKS: [Link; 5] = [
    PERFECT,
    Link { delay_ticks: 5, loss: 0.1, ..PERFECT },
    Link { jitter_ticks: 6, ..PERFECT },
    Link { duplication: 1.0, ..PERFECT },
    AWFUL,
];

#[test]
fn walking_and_sliding_need_no_correction_and_end_in_the_same_place_on_any_link() {
    let ends = LINKS.map(|link| {
        let mut wire = Wire::new(dungeon(), 8);
        let me = wire.join(link);
        wire.run(60);
        for turn in 0..60 {
            let keys = walk([1, 1, 0, 1, -1][turn % 5], [0, 1, -1][turn % 3]);
            wire.ends[me].input = Input { slide: turn % 20 == 7, aim: Vec2::new(3.0, 1.0), ..keys };
            wire.run(11);
        }
        wire.ends[me].input = Input::default();
        wire.run(60);
        let frame = wire.frame(me);
        assert_eq!(
            (frame.net.corrections, frame.pos, wire.ends[me].closed),
            (0, wire.true_pos(me), None),
            "{link:?}"
        );
        frame.pos
    });
    assert!(ends[0].x > 20.0 && ends.iter().all(|&end| end == ends[0]), "{ends:?}");
}

#[test]
fn moving_shows_in_the_next_tick_however_far_away_the_server_is() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = wire.join(Link { delay_ticks: 15, ..PERFECT });
    wire.run(60);
    let start = wire.frame(me).pos;
    wire.ends[me].input = walk(1, 0);
    wire.run(2);
    assert!(wire.frame(me).pos.x > start.x + 0.1 && wire.true_pos(me) == start);
}

#[test]
fn the_game_runs_at_one_speed_however_many_packets_arrive() {
    let arrows = [0.0, 0.5, 1.0].map(|loss| {
        let mut wire = Wire::new(dungeon(), 8);
        let me = wire.join(PERFECT);
        wire.run(10);
        wire.ends[me].input = Input { attack: true, aim: Vec2::X, ..Input::default() };
        wire.run(4);
        wire.ends[me].link = Link { loss, duplication: 1.0 - loss, ..PERFECT };
        wire.run(80);
        (
            wire.hub.game().tick(),
            wire.hub.game().entities().iter().find(|entity| entity.role == Role::Shot).unwrap().pos,
        )
    });
    assert!(arrows[0].1.x > 15.0 && arrows.iter().all(|&arrow| arrow == arrows[0]), "{arrows:?}");
}

#[test]
fn another_player_is_seen_to_move_smoothly() {
    for (link, roughness) in [(PERFECT, 0.04), (AWFUL, 0.2)] {
        let mut wire = Wire::new(dungeon(), 8);
        let (walker, watcher) = (wire.join(PERFECT), wire.join(link));
        wire.run(120);
        wire.ends[walker].input = walk(1, 0);
        wire.run(30);
        let id = wire.frame(walker).me.into();
        let mut seen_at = || {
            (wire.run(1), wire.frame(watcher).entities.iter().find(|entity| entity.id == id).unwrap().pos.x).1
        };
        let places: Vec<_> = (0..120).map(|_| seen_at()).collect();
        assert!(
            places.windows(2).all(|pair| (pair[1] - pair[0] - 6.8 / 60.0).abs() < roughness),
            "{link:?}: {places:?}"
        );
    }
}

#[test]
fn a_view_too_full_for_one_datagram_arrives_whole_nearest_first_and_then_costs_nothing() {
    let mut map = Map::new(60, 60).unwrap();
    map.fill(map.bounds().grown(-2), Tile::Floor);
    let mut wire = Wire::new(
        level(map, ModeKind::Arena, "arena: (food_per_100_tiles: 60, obstacles_per_1000_tiles: 0)"),
        8,
    );
    let me = wire.join(AWFUL);
    while !wire.ends[me].replica.is_ready() {
        wire.run(1);
    }
    let first = wire.frame(me);
    assert!(
        first.entities.len() > 20
            && first.entities.iter().all(|entity| entity.pos.distance(first.pos) < VIEW_RADIUS * 0.6)
    );
    wire.run(400);
    let (frame, before) = (wire.frame(me), wire.ends[me].snapshot_bytes);
    let in_view: Vec<_> = wire
        .hub
        .game()
        .entities()
        .iter()
        .filter(|entity| entity.pos.distance(frame.pos) <= VIEW_RADIUS)
        .collect();
    assert!(in_view.len() > 250 && in_view.len() == frame.entities.len());
    for truth in in_view {
        assert!(frame.entities.iter().any(
            |seen| (seen.id, seen.look) == (truth.id, truth.look) && seen.pos.distance(truth.pos) < 0.03
        ));
    }
    wire.run(60);
    assert!(wire.ends[me].snapshot_bytes - before < 30 * 50);
}

#[test]
fn a_throng_stays_within_the_budget_and_nobody_waits_for_ever() {
    let mut wire = Wire::new(dungeon(), 100);
    (0..60).for_each(|_| _ = wire.join(Link { delay_ticks: 2, loss: 0.1, ..PERFECT }));
    for turn in 0..30 {
        for (index, end) in wire.ends.iter_mut().enumerate() {
            let keys = walk(((index + turn) % 3) as i8 - 1, ((index / 3 + turn / 2) % 3) as i8 - 1);
            end.input = Input { attack: true, aim: Vec2::from_angle((index * turn) as f32), ..keys };
        }
        wire.run(6);
    }
    assert!(wire.ends.iter().all(|end| end.snapshot_bytes < 3 * 15_000));
    for seen in wire.frame(0).entities.iter().filter(|entity| entity.role == Role::Player) {
        let truth = wire.hub.game().entities().iter().find(|entity| entity.id == seen.id).unwrap();
        assert!(seen.pos.distance(truth.pos) < 3.0, "{seen:?} is really {truth:?}");
    }
    assert_eq!(wire.frame(0).entities.iter().filter(|entity| entity.role == Role::Player).count(), 60);
}

#[test]
fn clients_that_share_changes_all_end_with_the_truth_however_far_each_was_behind() {
    let mut wire = Wire::new(dungeon(), 16);
    for delay_ticks in [0, 0, 1, 1, 4, 4, 9, 9, 20, 31, 45] {
        wire.join(Link { delay_ticks, jitter_ticks: delay_ticks / 4, loss: 0.2, ..PERFECT });
    }
    for turn in 0..200 {
        for (index, end) in wire.ends.iter_mut().enumerate() {
            let keys = walk(((index + turn / 5) % 3) as i8 - 1, ((index / 3 + turn / 7) % 3) as i8 - 1);
            end.input = Input { aim: Vec2::from_angle((index + turn) as f32) * 3.0, ..keys };
        }
        wire.run(2);
    }
    wire.ends.iter_mut().for_each(|end| end.input = Input { aim: Vec2::X, ..walk(0, 0) });
    wire.run(240);
    for client in 0..wire.ends.len() {
        let frame = wire.frame(client);
        let is_near = |it: &&sim::Entity| it.role == Role::Player && it.pos.distance(frame.pos) < 20.0;
        let near: Vec<_> = wire.hub.game().entities().iter().filter(is_near).collect();
        assert!(near.len() > 5);
        for truth in near {
            let seen = frame.entities.iter().find(|seen| seen.id == truth.id).unwrap();
            assert!(seen.pos.distance(truth.pos) < 1.0 / 32.0, "client {client} has {seen:?} for {truth:?}");
        }
    }
}

#[test]
fn edits_reach_everyone_in_order_latecomers_too() {
    let mut wire = Wire::new(dungeon(), 8);
    let early = wire.join(AWFUL);
    let (mut map, mut late) = (corridor(), 0);
    for edit in 0..300 {
        let shift = Pos::new(i32::from(edit % 100 == 50), 0);
        map = map.reframed(Rect::new(-shift, map.width() + shift.x, map.height())).unwrap();
        map.set(Pos::new(20 + edit % 30, 2 + edit % 7), Tile::ALL[edit as usize % 2 * 4 + 3]);
        wire.hub.control(HostOrder::Edit {
            level: Arc::new(level(map.clone(), ModeKind::Dungeon, "player: (speed: 3)")),
            shift,
        });
        late = if edit == 170 { wire.join(AWFUL) } else { late };
        wire.run(edit as u32 % 2);
    }
    wire.run(30);
    for client in [early, late] {
        let frame = wire.frame(client);
        assert_eq!((&frame.level.map, frame.mobility.speed, frame.pos), (&map, 3.0, wire.true_pos(client)));
    }
}

#[test]
fn a_pause_holds_everything_still_and_drops_nobody() {
    let mut wire = Wire::new(dungeon(), 8);
    let me = wire.join(AWFUL);
    wire.ends[me].input = Input { attack: true, aim: Vec2::X, ..walk(1, 0) };
    wire.run(60);
    wire.hub.control(HostOrder::Pause(true));
    wire.run(120);
    let paused = wire.frame(me);
    wire.run(600);
    let later = wire.frame(me);
    assert!(paused.is_paused && paused.tick == later.tick && paused.pos.distance(later.pos) < 0.001);
    assert_eq!(
        paused.entities.iter().filter(|entity| entity.role == Role::Shot).count(),
        later.entities.len() - 1
    );
    wire.hub.control(HostOrder::Pause(false));
    wire.run(60);
    assert!(wire.frame(me).pos.x > paused.pos.x + 4.0);
}
