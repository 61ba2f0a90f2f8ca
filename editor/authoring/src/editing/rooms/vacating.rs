//! Taking rooms and corridors off the map, so that the walls left behind are whole and none stands for nothing.

use formats::{Map, Pos, Rect, Tile};

use super::digging::face_as_before;
use super::geometry::{across, middle};
use super::link::{End, Link};
use super::space::{MAX_CORRIDOR_WIDTH, Plan};
use crate::editing::area::Area;
use crate::editing::art::carrying;
use crate::editing::draft::Draft;
use crate::editing::tools::door::span;
use crate::editing::tools::walls;

/// Painted walls are often more than a tile thick.
const MAX_WALL_THICKNESS: i32 = 3;

/// Leaves void, or wall on a map that is cut from solid rock.
pub(super) fn vacate(draft: &mut Draft, area: &Area) {
    let around = area.grown(MAX_WALL_THICKNESS + 1).without(area).within(draft.bounds());
    if around.positions().all(|pos| draft.tile(pos) != Tile::Void) {
        return draft.fill(area, Tile::Wall);
    }
    walls::demolish(draft, area);
    // The original game's editor draws a wall round the edge of every map, which is no room's.
    let within_frame = draft.bounds().grown(-1);
    for depth in 2..=MAX_WALL_THICKNESS {
        let is_stray = |pos: Pos| {
            let mut near = Rect::new(pos, 1, 1).grown(depth).positions();
            draft.tile(pos) == Tile::Wall
                && near.all(|pos| matches!(draft.tile(pos), Tile::Void | Tile::Wall))
        };
        let strays =
            area.grown(depth).without(&area.grown(depth - 1)).within(within_frame).filtered(is_stray);
        draft.fill(&strays, Tile::Void);
    }
}

/// Takes links off the map with what they hold, and with `more`. Gives all the tiles that went.
pub(super) fn lift(draft: &mut Draft, links: &[Link], more: &Area) -> Area {
    let tiles = links.iter().fold(more.clone(), |all, link| all.union(&link.tiles()));
    links.iter().for_each(|link| link.take_from(draft.map.details_mut()));
    vacate(draft, &tiles);
    tiles
}

/// The dead end that is left of a corridor behind a door that has been walled up, and the last row of it.
///
/// It is peeled a row at a time. A row goes if it has wall behind it and at both ends, so its going parts nothing.
/// That follows bends, and stops at a junction, a door or an object.
pub(super) fn dead_end(plan: Plan, end: &End) -> (Area, Area) {
    let (mut peeled, mut last) = (Area::default(), end.door.clone());
    let Some(corridor) = end.room(plan.map).filter(|space| space.is_corridor(plan)) else {
        return (peeled, last);
    };
    let objects = plan.belongings(&corridor.floor);
    let taken: Area = objects.iter().map(|id| plan.map.details().objects[id].at).collect();
    let taken = taken.grown(1);
    loop {
        let is_left = |pos: Pos| plan.map.tile(pos).is_walkable() && !peeled.contains(pos);
        let is_floor = |pos: Pos| is_left(pos) && corridor.floor.contains(pos);
        let row_at = |pos: Pos, onward: Pos| {
            let row = span(pos, across(onward), MAX_CORRIDOR_WIDTH as usize, is_left)?;
            let can_go = |&pos: &Pos| {
                is_floor(pos) && !taken.contains(pos) && !is_left(pos - onward) && is_floor(pos + onward)
            };
            // The side of a short corridor is no dead end, though it passes for one row by row.
            (row.len() as i32 <= end.width + 1 && row.iter().all(can_go)).then_some(row)
        };
        let next = last
            .sides()
            .positions()
            .find_map(|pos| Pos::ZERO.neighbours().into_iter().find_map(|onward| row_at(pos, onward)));
        let Some(row) = next else { return (peeled, last) };
        last = row.into_iter().collect();
        peeled = peeled.union(&last);
    }
}

/// Where a link ends in a branch of a junction, takes the branch away too, and ends the link at its root.
pub(super) fn shorten_branch(draft: &mut Draft, plan: Plan, end: &mut End) -> Area {
    let is_junction = end.room(plan.map).is_some_and(|space| space.doors(plan.map).len() > 2);
    let (branch, root) = dead_end(Plan { map: &draft.map, ..plan }, end);
    if !is_junction || branch.is_empty() {
        return Area::default();
    }
    vacate(draft, &branch);
    let threshold = root.sides().filtered(|pos| draft.tile(pos) == Tile::Floor);
    let outward = middle(root.bounds()) - middle(threshold.bounds());
    for (_, object) in &mut end.objects {
        face_as_before(object, plan.kinds, end.outward, outward);
    }
    (end.aim, end.outward, end.door, end.threshold) = (middle(root.bounds()), outward, root, threshold);
    branch
}

/// Clears the art round an area wherever the tile under it is no longer what it was painted on.
pub(super) fn clear_stale_art(before: &Map, after: &mut Map, area: &Area, spared: &Area) {
    if !after.layers().is_empty() {
        let stale = area.grown(1).without(spared).filtered(|pos| before.tile(pos) != after.tile(pos));
        carrying::clear(after, &stale);
    }
}
