//! Doors across a long corridor, so that the game takes it for passages and puts no enemies in it. Unlike an
//! encounter, they can be saved in any format.

use formats::{Map, Pos, Tile};
use level::grid::Distances;
use level::layout::{MIN_CHAMBER_AREA, TILES_PER_ENEMY};

use super::geometry::across;
use super::space::Space;
use crate::editing::area::Area;
use crate::editing::draft::Draft;
use crate::editing::tools::door::span;

/// A wider corridor would need a door every few steps, so it is only kept too small for an enemy.
const MAX_WIDTH_OF_A_PASSAGE: i32 = 5;

/// The area that every stretch of a corridor of this width is kept under.
pub(super) fn passage_limit(width: i32) -> usize {
    (if width <= MAX_WIDTH_OF_A_PASSAGE { MIN_CHAMBER_AREA } else { TILES_PER_ENEMY }) as usize
}

/// Parts the corridor at `tile` into stretches of about one size, each under `limit` tiles if it can be.
pub(super) fn divide(draft: &mut Draft, tile: Pos, width: i32, limit: usize) {
    let Some(corridor) = Space::at(&draft.map, tile).filter(|space| space.floor.count() >= limit) else {
        return;
    };
    let objects = draft.map.details().objects.values().map(|object| object.at);
    let taken: Area = objects.chain(draft.map.details().rooms.keys().copied()).collect();
    let walk_from = |map: &Map, start: Pos| {
        let mut tiles = Vec::new();
        Distances::until(
            corridor.floor.bounds(),
            [start],
            |pos| map.tile(pos) == Tile::Floor,
            |pos, _| {
                tiles.push(pos);
                false
            },
        );
        tiles
    };
    let mut waiting = Vec::from_iter(walk_from(&draft.map, tile).pop());
    while let Some(start) = waiting.pop() {
        let tiles = walk_from(&draft.map, start);
        if tiles.len() < limit {
            continue;
        }
        // Short of the limit, because a door cannot stand in a bend.
        let stretches = tiles.len().div_ceil(limit - width as usize).max(2);
        let even_share = tiles.len() / stretches;
        let mut candidates: Vec<_> = tiles.iter().enumerate().take(2 * limit).collect();
        candidates.sort_by_key(|&(index, _)| (index >= limit, index.abs_diff(even_share)));
        let mut cuts = candidates.into_iter().filter_map(|(_, &pos)| cut_at(&draft.map, pos, width));
        let found = cuts.find_map(|cut| {
            let is_near = |pos: Pos| draft.tile(pos) == Tile::Floor && !cut.contains(pos);
            let near = Area::flood(start, false, 2 * limit, is_near).filter(|near| !near.is_empty())?;
            let beyond = cut.sides().positions().find(|&pos| is_near(pos) && !near.contains(pos))?;
            let is_free = !cut.positions().any(|pos| taken.contains(pos));
            is_free.then_some((cut, beyond))
        });
        if let Some((cut, beyond)) = found {
            draft.fill(&cut, Tile::Door);
            waiting.push(beyond);
        }
    }
}

/// The tiles from wall to wall through `pos`, if they are few enough and have plain floor on both sides.
pub(super) fn cut_at(map: &Map, pos: Pos, width: i32) -> Option<Area> {
    [Pos::new(1, 0), Pos::new(0, 1)].into_iter().find_map(|step| {
        let tiles = span(pos, step, width as usize, |pos| map.tile(pos).is_walkable())?;
        let is_floor = |pos: Pos| map.tile(pos) == Tile::Floor;
        let is_passable = |&pos: &Pos| is_floor(pos + across(step)) && is_floor(pos - across(step));
        let is_plain =
            |&pos: &Pos| is_floor(pos) && pos.surroundings().iter().all(|&it| map.tile(it) != Tile::Door);
        (tiles.iter().any(is_passable) && tiles.iter().all(is_plain)).then(|| tiles.into_iter().collect())
    })
}
