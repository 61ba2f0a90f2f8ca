//! Finding the cheapest way for a link, round everything that is there.
//!
//! A corridor is the trail of a square as wide as it is. The square may stand wherever no tile under it or round it
//! can be walked on, which leaves a wall between the corridor and all else. The search is A* from every site of one
//! end to every site of the other, so it chooses the doors and the way together. Its state is the square's corner, the
//! axis that it moves along, since bends cost, and whether it has passed the leg that the pointer holds. Rooms too
//! close for the square are joined straight across.

use std::collections::HashMap;

use formats::{Pos, Rect};
use level::layout::MARGIN;

use super::frontier::{Frontier, Guess, State, index_in};
use super::geometry::{across, dot, times};
use super::link::Link;
use super::sites::{Site, sites_of};
use super::space::{Plan, has_walkable};
use crate::editing::area::Area;

const COST_OF_A_STEP: u32 = 3;
/// Where the corridor was before, so that a small edit changes it little.
const COST_OF_A_FAMILIAR_STEP: u32 = 2;
const COST_OF_A_BEND: u32 = 12;
/// In front of a door that another link is still to be dug from.
const COST_OF_BLOCKING: u32 = 25;
/// How far a corridor may swing out beyond its two rooms.
const MAX_DETOUR: i32 = 48;
const MAX_SEARCHED_TILES: i32 = 1 << 20;

/// A straight stretch that a corridor must run along.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) tiles: Rect,
    /// A step to the right or down.
    pub(super) along: Pos,
}

impl Leg {
    fn is_followed_by(self, square: Rect, step: Pos) -> bool {
        dot(step, self.along) != 0
            && dot(square.min - self.tiles.min, across(self.along)) == 0
            && !square.intersection(self.tiles).is_empty()
    }
}

pub(super) struct Route {
    pub(super) sites: [Site; 2],
    /// Empty if the two doors are one.
    pub(super) floor: Area,
    cost: u32,
}

impl Route {
    /// The porches are dug last, so the search cannot have kept clear of them.
    fn is_sound(&self) -> bool {
        let [first, second] = self.sites.each_ref().map(|site| {
            let porch: Area = site.porch.iter().copied().collect();
            (porch.union(&site.door.into()), porch.sides())
        });
        let meets = |a: &Area, b: &Area| a.positions().any(|pos| b.contains(pos));
        !meets(&first.0.grown(1), &second.0)
            && !meets(&first.1, &self.floor)
            && !meets(&second.1, &self.floor)
    }
}

/// What is wanted of one route.
pub(super) struct Search<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) link: &'a Link,
    pub(super) width: i32,
    pub(super) leg: Option<Leg>,
    /// Places to keep out of, if that is cheap.
    pub(super) reserved: &'a [Rect],
}

impl Search<'_> {
    pub(super) fn run(&self) -> Option<Route> {
        let [starts, goals] = self.link.ends.each_ref().map(|end| sites_of(self.plan, end, self.width));
        let short = self.straight_across(&starts, &goals);
        let limit = short.as_ref().map_or(u32::MAX, |route| route.cost);
        self.winding(&starts, &goals, limit).filter(Route::is_sound).or(short)
    }

    fn straight_across(&self, starts: &[Site], goals: &[Site]) -> Option<Route> {
        let Link { ends, cargo, .. } = self.link;
        let needs_floor = !cargo.is_empty() || ends.iter().all(|end| !end.objects.is_empty());
        let facing: HashMap<_, _> =
            goals.iter().map(|goal| ((goal.mouth.min, -goal.outward), goal)).collect();
        let join = |start: &Site, gap: i32| {
            let (step, side) = (start.outward, across(start.outward));
            let goal = *facing.get(&(start.mouth.min + times(step, gap), step))?;
            let whole = start.mouth.union(goal.mouth);
            let is_clear =
                !has_walkable(self.plan.map, Rect { min: whole.min - side, max: whole.max + side });
            (is_clear && self.leg.is_none_or(|leg| leg.is_followed_by(whole, step))).then(|| Route {
                sites: [start.clone(), goal.clone()],
                floor: Area::from(whole).without(&[start.mouth, goal.mouth].into_iter().collect()),
                cost: start.cost + goal.cost + gap as u32 * COST_OF_A_FAMILIAR_STEP,
            })
        };
        let gaps = if needs_floor { 2 } else { 0 }..=self.width;
        let routes = starts.iter().flat_map(|start| gaps.clone().filter_map(move |gap| join(start, gap)));
        routes.min_by_key(|route| route.cost)
    }

    fn square(&self, corner: Pos) -> Rect {
        Rect::new(corner, self.width, self.width)
    }

    /// The corner of the square that stands in front of a site.
    fn doorstep(&self, site: &Site) -> Pos {
        let is_towards_origin = site.outward.x + site.outward.y < 0;
        site.mouth.min + times(site.outward, if is_towards_origin { self.width } else { 1 })
    }

    /// What it costs for the square to stand here, if it can.
    fn toll(&self, corner: Pos, hung_objects: &[Pos]) -> Option<u32> {
        let square = self.square(corner);
        let with_walls = square.grown(1);
        if has_walkable(self.plan.map, with_walls) || hung_objects.iter().any(|&at| with_walls.contains(at)) {
            return None;
        }
        let is_familiar = match self.leg {
            Some(leg) => leg.is_followed_by(square, leg.along),
            None => {
                [square.min, square.max - Pos::new(1, 1)].iter().all(|&at| self.link.corridor.contains(at))
            }
        };
        let blocks = self.reserved.iter().any(|&place| !place.intersection(with_walls).is_empty());
        let step = if is_familiar { COST_OF_A_FAMILIAR_STEP } else { COST_OF_A_STEP };
        Some(step + if blocks { COST_OF_BLOCKING } else { 0 })
    }

    /// The corners that the square may have.
    fn field(&self, starts: &[Site], goals: &[Site]) -> Option<Rect> {
        let mouths = starts.iter().chain(goals).map(|site| site.mouth);
        let wanted = mouths.chain(self.leg.map(|leg| leg.tiles)).reduce(Rect::union)?.grown(MAX_DETOUR);
        let mut field = wanted.intersection(self.plan.map.bounds().grown(-MARGIN));
        field.max = field.max - Pos::new(self.width - 1, self.width - 1);
        (field.width() * field.height() <= MAX_SEARCHED_TILES).then_some(field)
    }

    fn winding(&self, starts: &[Site], goals: &[Site], limit: u32) -> Option<Route> {
        let (map, field) = (self.plan.map, self.field(starts, goals)?);
        let places = map.details().objects.values().map(|object| object.at);
        let hung: Vec<Pos> = places.filter(|&at| field.contains(at) && !map.tile(at).is_walkable()).collect();
        let mut frontier = Frontier::over(field);
        let mut tolls = vec![None; (field.width() * field.height()) as usize];
        let mut toll = |corner: Pos| {
            let known = &mut tolls[field.contains(corner).then(|| index_in(field, corner))?];
            *known.get_or_insert_with(|| self.toll(corner, &hung))
        };
        let mut arrivals: HashMap<Pos, Vec<&Site>> = HashMap::new();
        for goal in goals.iter().filter(|goal| toll(self.doorstep(goal)).is_some()) {
            arrivals.entry(self.doorstep(goal)).or_default().push(goal);
        }
        let costs = arrivals.iter().flat_map(|(&at, goals)| goals.iter().map(move |goal| (goal.cost, at)));
        let guess = Guess::of(costs.collect(), COST_OF_A_FAMILIAR_STEP)?;
        let state_after = |corner: Pos, step: Pos, had_passed: bool| State {
            corner,
            is_vertical: step.x == 0,
            has_passed: had_passed
                || self.leg.is_none_or(|leg| leg.is_followed_by(self.square(corner), step)),
        };
        let first_state = |start: &Site| state_after(self.doorstep(start), start.outward, false);
        for start in starts {
            if let Some(toll) = toll(self.doorstep(start)) {
                frontier.offer(first_state(start), start.cost + toll, None, &guess);
            }
        }

        let (mut best, mut limit) = (None, limit);
        while let Some((state, cost)) = frontier.take_cheapest_below(limit) {
            let bend = |step: Pos| if (step.x == 0) == state.is_vertical { 0 } else { COST_OF_A_BEND };
            for &goal in arrivals.get(&state.corner).into_iter().flatten() {
                let total = cost + bend(goal.outward) + goal.cost;
                if total < limit && state_after(state.corner, goal.outward, state.has_passed).has_passed {
                    (best, limit) = (Some((state, goal)), total);
                }
            }
            for step in Pos::ZERO.neighbours() {
                if let Some(toll) = toll(state.corner + step) {
                    let next = state_after(state.corner + step, step, state.has_passed);
                    frontier.offer(next, cost + toll + bend(step), Some(state), &guess);
                }
            }
        }
        let (last, goal) = best?;
        let trail: Vec<State> = std::iter::successors(Some(last), |&state| frontier.before(state)).collect();
        let from = starts.iter().filter(|start| Some(&first_state(start)) == trail.last());
        let sites = [from.min_by_key(|start| start.cost)?.clone(), goal.clone()];
        Some(Route { sites, floor: trail.iter().map(|it| self.square(it.corner)).collect(), cost: limit })
    }
}
