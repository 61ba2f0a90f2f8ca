//! What a player sets off just by being there: keys, floor switches and locks.

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::things::{Behaviour, ThingFlags};

use crate::movement::collision::{covered, steps};
use crate::movement::{Obstacles, PLAYER_HALF_SIDE};

/// Sets off all that a player overlaps in one tick's move. It must follow each move before the next player's,
/// so that two players cannot spend one key.
pub fn touch_along(from: Vec2, to: Vec2, level: &Level, flags: &mut ThingFlags) {
    if level.layout.things().is_empty() {
        return;
    }
    let mut pos = to;
    for step in steps(from - to) {
        for tile in covered(pos, PLAYER_HALF_SIDE).positions() {
            // The line may cut a corner that the player went round, and so only its end opens a lock.
            if pos == to {
                unlock(tile, level, flags);
            }
            step_on(tile, level, flags);
        }
        pos += step;
    }
}

fn unlock(tile: Pos, level: &Level, flags: &mut ThingFlags) {
    let obstacles = Obstacles { level, flags };
    if let Some(lock) = obstacles.shut_barrier_at(tile).filter(|&barrier| obstacles.can_unlock(barrier)) {
        level.layout.things().activate(lock, flags);
    }
}

fn step_on(tile: Pos, level: &Level, flags: &mut ThingFlags) {
    let things = level.layout.things();
    for index in things.at(tile) {
        let is_stepped_on = matches!(
            things[index].behaviour,
            Behaviour::Key { on_clear: false, .. } | Behaviour::Switch { on_clear: false, .. }
        );
        if is_stepped_on && level.is_ground(tile) {
            things.activate(index, flags);
        }
    }
}
