//! Finding a way over the tiles, and the keys that follow it.

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::Distances;

use super::cheapest::cheapest_way;
use crate::input::Input;

/// The keys held, as in [`Input::walk`](crate::input::Input::walk).
pub(super) type Walk = [i8; 2];

pub(super) const STAND: Walk = [0, 0];

/// Waypoints that a bot may have passed since its last step, as it does in a slide.
const LOOK_AHEAD: usize = 14;
/// Where a long route is rejoined, so that a huge map is not searched again after every fight.
const REJOIN_AHEAD: usize = 200;

pub(super) fn heading(walk: Walk) -> Vec2 {
    Input { walk, ..Input::default() }.heading()
}

#[derive(Default)]
pub(super) struct Route {
    /// From the goal back to the next tile to step on.
    waypoints: Vec<Pos>,
    /// The keys stay the same until the bot is on another tile.
    held: Option<(Pos, Walk)>,
    /// Some steps go one way only, so a later waypoint may be next door and yet out of reach.
    is_directed: bool,
}

impl Route {
    /// A shortest way to the nearest goal. It leads nowhere if there is none.
    pub(super) fn find(
        level: &Level,
        from: Pos,
        passable: impl Fn(Pos) -> bool,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> Route {
        let (distances, goal) =
            Distances::until(level.map.bounds(), [from], passable, |tile, _| is_goal(tile));
        Route {
            waypoints: goal.map(|goal| distances.walk_from(goal).collect()).unwrap_or_default(),
            ..Route::default()
        }
    }

    /// As [`find`](Route::find), where each step has a price or cannot be taken.
    pub(super) fn cheapest(
        from: Pos,
        price: impl Fn(Pos, Pos) -> Option<u32>,
        is_goal: impl FnMut(Pos) -> bool,
    ) -> Route {
        Route { waypoints: cheapest_way(from, price, is_goal), held: None, is_directed: true }
    }

    pub(super) fn if_found(self) -> Option<Route> {
        self.goal().map(|_| self)
    }

    /// The tiles still to step on, the next first.
    pub(super) fn upcoming(&self) -> impl Iterator<Item = Pos> {
        self.waypoints.iter().rev().copied()
    }

    pub(super) fn goal(&self) -> Option<Pos> {
        self.waypoints.first().copied()
    }

    /// The waypoint that is `steps` past the next.
    pub(super) fn ahead(&self, steps: usize) -> Option<Pos> {
        self.upcoming().nth(steps)
    }

    /// The keys to hold on tile `here`; none at the goal or off the route. Straight keys are enough for a
    /// one-tile gap, because a player who clips its corner is eased in.
    pub(super) fn walk(&mut self, here: Pos, passable: impl Fn(Pos) -> bool) -> Option<Walk> {
        if let Some((_, walk)) = self.held.filter(|&(tile, _)| tile == here) {
            return Some(walk);
        }
        let is_one_step = |next: Pos| {
            let Pos { x, y } = next - here;
            x.abs() <= 1
                && y.abs() <= 1
                && (x * y == 0 || (passable(Pos::new(next.x, here.y)) && passable(Pos::new(here.x, next.y))))
        };
        self.held = None;
        while self.held.is_none() {
            let near = self.waypoints.len().saturating_sub(LOOK_AHEAD)..self.waypoints.len();
            let mut in_reach = near.filter(|&index| is_one_step(self.waypoints[index]));
            let may_skip_to = |tile| !self.is_directed || tile == here || (passable(here) && passable(tile));
            let farthest = in_reach.clone().find(|&index| may_skip_to(self.waypoints[index]));
            let index = farthest.or_else(|| in_reach.next_back())?;
            let step = self.waypoints[index] - here;
            self.held = (step != Pos::ZERO).then_some((here, [step.x as i8, step.y as i8]));
            self.waypoints.truncate(index + usize::from(self.held.is_some()));
        }
        self.held.map(|(_, walk)| walk)
    }

    /// Finds the way back onto a long route. A short one is dropped, since a new one is cheap and better.
    pub(super) fn rejoin(&mut self, level: &Level, here: Pos, passable: impl Fn(Pos) -> bool) {
        let junction = self.ahead(REJOIN_AHEAD);
        let back = junction.map(|junction| Route::find(level, here, passable, |tile| tile == junction));
        match back.filter(|back| back.goal().is_some()) {
            Some(back) => {
                self.waypoints.truncate(self.waypoints.len() - REJOIN_AHEAD - 1);
                self.waypoints.extend(back.waypoints);
            }
            None => self.waypoints.clear(),
        }
    }
}
