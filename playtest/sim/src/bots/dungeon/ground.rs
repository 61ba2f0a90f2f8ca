//! Where a bot may step, as far as it knows.

use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::{line_is_clear, tile_at};
use level::things::{Behaviour, Rhythm};

use crate::game::Sight;
use crate::movement::{Obstacles, Terrain};

/// How many plain steps a bot would walk to avoid each of these.
const CRATE_PRICE: u32 = 8;
const TIMED_SPIKES_PRICE: u32 = 6;
const FIXED_SPIKES_PRICE: u32 = 25;
const LOCK_PRICE: u32 = 20;
const ONE_WAY_PRICE: u32 = 40;

/// A bot looks this far for a potion.
const POTION_DISTANCE: i32 = 10;

/// Which of the steps that cannot be taken back a route may have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Daring {
    Nothing,
    OneWays,
    OneWaysAndLocks,
}

pub(super) fn terrain<'a>(sight: &Sight<'a>) -> Terrain<'a> {
    sight.progress.terrain(sight.level, &[])
}

pub(super) fn is_open(sight: &Sight<'_>, tile: Pos) -> bool {
    sight.body.may_enter(tile, terrain(sight))
}

/// Crates do not count, since the attacks that they stop break them.
pub(super) fn has_line_of_fire(sight: &Sight<'_>, from: Vec2, to: Vec2) -> bool {
    line_is_clear(from, to, |tile| sight.level.map.tile(tile).blocks_shots())
}

pub(super) fn obstacles<'a>(sight: &Sight<'a>) -> Obstacles<'a> {
    terrain(sight).obstacles()
}

/// Whether a tile can be strayed onto with no harm done and nothing set off.
pub(super) fn is_plain(sight: &Sight<'_>, tile: Pos) -> bool {
    let things = sight.level.layout.things();
    let is_touchy = |index| match things[index].behaviour {
        Behaviour::Spikes { .. } => true,
        Behaviour::Switch { on_clear: false, .. } => !sight.progress.flags.has(index),
        _ => false,
    };
    is_open(sight, tile) && things.barrier_at(tile).is_none() && !things.at(tile).any(is_touchy)
}

pub(super) fn spikes_on(sight: &Sight<'_>, tile: Pos) -> Option<Rhythm> {
    let things = sight.level.layout.things();
    things.at(tile).find_map(|index| match things[index].behaviour {
        Behaviour::Spikes { rhythm, damage } if damage > 0.0 => Some(rhythm),
        _ => None,
    })
}

/// The tiles of the potions near by.
pub(super) fn potions_near(sight: &Sight<'_>) -> impl Iterator<Item = Pos> {
    let things = sight.level.layout.things();
    let near = things.within(Rect::new(tile_at(sight.body.pos), 1, 1).grown(POTION_DISTANCE));
    let potions = near.filter(|&index| matches!(things[index].behaviour, Behaviour::Potion { .. }));
    potions.filter(|&index| !sight.progress.flags.has(index)).map(|index| things[index].at)
}

/// What a step between two neighbours costs, if it can be taken.
pub(super) fn price(sight: &Sight<'_>, daring: Daring, from: Pos, to: Pos) -> Option<u32> {
    let (things, obstacles) = (sight.level.layout.things(), obstacles(sight));
    let goes_against = |end| obstacles.turns_back(end, to - from);
    if !sight.body.is_within_bounds(to, terrain(sight))
        || things.is_pit(to)
        || goes_against(from)
        || goes_against(to)
    {
        return None;
    }
    let entered = things.barrier_at(to).filter(|&barrier| things.barrier_at(from) != Some(barrier));
    let for_the_barrier = match entered {
        Some(barrier) if matches!(things[barrier].behaviour, Behaviour::OneWay { .. }) => {
            (daring >= Daring::OneWays).then_some(ONE_WAY_PRICE)?
        }
        Some(barrier) if !things.is_open(barrier, obstacles.flags) => {
            (daring == Daring::OneWaysAndLocks && obstacles.can_unlock(barrier)).then_some(LOCK_PRICE)?
        }
        _ => 0,
    };
    let for_spikes = match spikes_on(sight, to) {
        Some(rhythm) if rhythm.period > 0.0 => TIMED_SPIKES_PRICE,
        Some(_) => FIXED_SPIKES_PRICE,
        None => 0,
    };
    Some(1 + for_the_barrier + for_spikes + obstacles.crate_at(to).map_or(0, |_| CRATE_PRICE))
}
