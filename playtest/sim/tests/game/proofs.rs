//! The real game, walked along the proof's hops on random puzzles.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use level::grid::middle_of;
use level::proof::{Goal, Hop, Plan, Verdict};
use level::things::Behaviour;
use level::{Level, ModeKind};
use sim::{Cheat, GameCommand, GameEvent};

use crate::puzzles::tangle;
use crate::table::*;

/// A shortest walk over the allowed tiles, without its start. It knows nothing of barriers but which way one-way
/// doors point, so it is the game that must let the player through.
fn way(
    level: &Level,
    from: Pos,
    is_allowed: impl Fn(Pos) -> bool,
    is_goal: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let things = level.layout.things();
    let points = |tile, towards| {
        things.barrier_at(tile).is_some_and(|it| things[it].behaviour == Behaviour::OneWay { towards })
    };
    let (mut ways, mut waiting) = (BTreeMap::from([(from, Vec::new())]), VecDeque::from([from]));
    loop {
        let tile = waiting.pop_front().expect("a hop's places touch");
        if is_goal(tile) {
            return ways[&tile].clone();
        }
        for next in tile.neighbours() {
            if is_allowed(next)
                && !points(tile, tile - next)
                && !points(next, tile - next)
                && !ways.contains_key(&next)
            {
                ways.insert(next, [ways[&tile].as_slice(), &[next]].concat());
                waiting.push_back(next);
            }
        }
    }
}

/// From middle to middle, so that the player overlaps no other tile. Says whether it got there.
fn step_to(table: &mut Table, tile: Pos) -> bool {
    let step = tile - table.tile(ANN);
    for _ in 0..20 {
        table.hold(ANN, walk(step.x as i8, step.y as i8), 1);
        if table.pos(ANN).distance(middle_of(tile)) < 0.1 {
            return true;
        }
    }
    false
}

fn drive(table: &mut Table, hops: &[Hop], seed: u64) {
    let level = Arc::clone(table.game.level());
    let (puzzle, things) = (level.puzzle(), level.layout.things());
    table.wait(1);
    for &hop in hops {
        let (here, place) = (table.tile(ANN), puzzle.place_at(table.tile(ANN)));
        let is_allowed =
            |tile| puzzle.place_at(tile).is_some_and(|it| Some(it) == place || hop == Hop::Enter(it));
        let is_goal = |tile| match hop {
            Hop::Enter(next) => puzzle.place_at(tile) == Some(next),
            Hop::Use(thing) => things.standing_places(thing, &level.map).any(|place| place == tile),
        };
        for tile in way(&level, here, is_allowed, is_goal) {
            assert!(step_to(table, tile), "seed {seed}: stopped before {tile} in {hop:?}");
        }
        if let Hop::Use(thing) = hop {
            let towards = middle_of(things[thing].at) - middle_of(table.tile(ANN));
            table.press_use(ANN, towards.normalize_or(Vec2::ONE));
        }
    }
}

/// An eighth of a tile a tick, so that steps end on middles.
fn table(seed: u64) -> Table {
    Table::new(tangle(seed), ModeKind::Dungeon, "player: (speed: 7.5)")
}

#[test]
fn the_proof_s_way_to_the_boss_wins_the_game() {
    let mut wins = 0;
    for seed in 0..600 {
        let mut table = table(seed);
        let (level, flags) = (table.game.level(), &table.game.progress().flags);
        let Plan::Way(hops) = level.puzzle().plan(table.tile(ANN), flags, Goal::Boss) else { continue };
        drive(&mut table, &hops, seed);
        table.game.apply(GameCommand::Cheat(ANN, Cheat::ClearRoom));
        table.wait(1);
        assert!(table.events.contains(&GameEvent::Won), "seed {seed}");
        wins += 1;
    }
    assert!(wins > 150, "{wins}");
}

#[test]
fn the_proof_s_way_into_a_soft_lock_leaves_the_game_in_that_very_state() {
    let mut soft_locks = 0;
    for seed in 0..1500 {
        let mut table = table(seed);
        let level = Arc::clone(table.game.level());
        let Verdict::SoftLock { route, end, .. } = &level.proof().verdict else { continue };
        drive(&mut table, &route.hops, seed);
        let (puzzle, flags, here) = (level.puzzle(), &table.game.progress().flags, table.tile(ANN));
        assert_eq!(*flags, route.flags(level.layout.things()), "seed {seed}");
        assert_eq!(puzzle.place_at(here), puzzle.place_at(*end), "seed {seed}");
        assert!(matches!(puzzle.plan(here, flags, Goal::Boss), Plan::Stuck), "seed {seed}");
        soft_locks += 1;
    }
    assert!(soft_locks > 50, "{soft_locks}");
}
