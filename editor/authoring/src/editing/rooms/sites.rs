//! The places in a room's wall where a link's door could be, and what each would cost.

use std::collections::BTreeSet;

use formats::{Pos, Rect, Tile};
use level::layout::MARGIN;

use super::geometry::{across, dot, middle, steps_between, times};
use super::link::End;
use super::space::Plan;
use crate::editing::area::Area;

/// A door is straight, so in a curved wall it needs some floor dug behind it, this deep at most.
const MAX_PORCH_DEPTH: i32 = 3;
const COST_OF_A_PORCH_TILE: u32 = 5;
const COST_OF_A_CORNER: u32 = 4;
/// In a huge room, a door stays this near to its aim.
const MAX_STRAY: i32 = 96;

#[derive(Clone, Debug)]
pub(super) struct Site {
    pub(super) door: Rect,
    /// A step from the room through the door.
    pub(super) outward: Pos,
    /// The door's line, as wide as the corridor.
    pub(super) mouth: Rect,
    pub(super) porch: Vec<Pos>,
    pub(super) cost: u32,
}

/// For a corridor of this width. What lies in front of each is for the route to look at.
pub(super) fn sites_of(plan: Plan, end: &End, corridor_width: i32) -> Vec<Site> {
    let ground = plan.ground_from(&end.threshold);
    let near = ground.within(Rect::new(end.aim, 1, 1).grown(MAX_STRAY));
    let taken: Area = plan.objects_on(&near.grown(2).without(&ground)).map(|(_, it)| it.at).collect();
    let wall = Wall { plan, ground: &ground, taken: &taken };
    let width = end.width.clamp(1, corridor_width);
    let mut sites = Vec::new();
    for outward in Pos::ZERO.neighbours() {
        let (along, mut starts) = (across(outward), BTreeSet::new());
        for pos in near.shifted(outward).without(&ground).positions() {
            starts.extend((0..width).flat_map(|back| [pos, pos + outward].map(|at| at - times(along, back))));
        }
        for start in starts {
            let door = Rect::spanning(start, start + times(along, width - 1));
            let Some(porch) = wall.porch_behind(door, outward) else { continue };
            let mouth_start = start - times(along, (corridor_width - width) / 2);
            let mouth = Rect::spanning(mouth_start, mouth_start + times(along, corridor_width - 1));
            let is_home = dot(outward, end.outward) > 0 && door.positions().all(|pos| end.door.contains(pos));
            let strayed = steps_between(middle(door), end.aim) as u32 * end.reluctance.per_tile;
            let flanks = [start - along, start + times(along, width)];
            let corners = flanks.iter().filter(|&&flank| !ground.contains(flank - outward)).count() as u32;
            let moving = if is_home { 0 } else { end.reluctance.to_leave + corners * COST_OF_A_CORNER };
            let cost = strayed + moving + porch.len() as u32 * COST_OF_A_PORCH_TILE;
            sites.push(Site { door, outward, mouth, porch, cost });
        }
    }
    sites
}

struct Wall<'a> {
    plan: Plan<'a>,
    ground: &'a Area,
    /// The tiles that have an object on them.
    taken: &'a Area,
}

impl Wall<'_> {
    /// The tiles to dig between a door and the room. None if the door cannot be there, or would open onto more.
    fn porch_behind(&self, door: Rect, outward: Pos) -> Option<Vec<Pos>> {
        let (map, along) = (self.plan.map, across(outward));
        let with_flanks = Rect { min: door.min - along, max: door.max + along };
        if with_flanks.positions().any(|pos| map.tile(pos).is_walkable())
            || door.positions().any(|pos| self.taken.contains(pos))
        {
            return None;
        }
        let can_dig = |pos: Pos| {
            matches!(map.tile(pos), Tile::Wall | Tile::Void)
                && map.bounds().grown(-MARGIN).contains(pos)
                && !self.taken.contains(pos)
        };
        let mut porch = Vec::new();
        for tile in door.positions() {
            let behind = |depth: i32| tile - times(outward, depth);
            let depth = (1..=MAX_PORCH_DEPTH + 1).find(|&depth| !can_dig(behind(depth)))?;
            if !self.ground.contains(behind(depth)) {
                return None;
            }
            porch.extend((1..depth).map(behind));
        }
        let is_foreign = |pos: Pos| map.tile(pos).is_walkable() && !self.ground.contains(pos);
        let mut around =
            with_flanks.shifted(-outward).positions().chain(porch.iter().flat_map(|pos| pos.surroundings()));
        (!around.any(is_foreign)).then_some(porch)
    }
}
