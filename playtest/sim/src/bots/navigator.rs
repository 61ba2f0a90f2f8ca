//! Getting about in the modes where all doors are open.

use formats::{Pos, Rect};
use glam::Vec2;
use level::grid::{line_is_clear, middle_of, tile_at};
use rand::RngExt;

use super::mind::BotMind;
use super::route::{Route, STAND, Walk, heading};
use crate::entity::Role;
use crate::game::Sight;
use crate::input::Input;
use crate::time::SECONDS_PER_TICK;

/// A target this close, with nothing in the way, is walked at without a route.
const IN_THE_CLEAR: f32 = 5.0;
/// How far a bot with nothing to do strolls, and how often it looks for a place there.
const STROLL: (i32, usize) = (40, 30);
/// Tiles searched for a way before it counts as too long.
const MAX_SEARCHED_TILES: u32 = 20_000;

#[derive(Default)]
pub(super) struct Navigator {
    route: Route,
    /// A point to walk straight at, in place of the route.
    beeline: Option<Vec2>,
    /// Whether it held any key in the last tick.
    is_pushing: bool,
    /// The tiles around the obstacles near by, in order.
    obstructed: Vec<Pos>,
}

impl Navigator {
    pub(super) fn note_obstacles(&mut self, sight: &Sight<'_>) {
        let girth = sight.mobility.bounce.map_or(0.0, |(radius, _)| radius);
        let near = sight.entities.iter().filter(|entity| {
            entity.role == Role::Bumper && entity.pos.distance_squared(sight.body.pos) < 150.0
        });
        self.obstructed.clear();
        for bumper in near {
            let reach = bumper.radius + girth;
            let around = Rect::spanning(tile_at(bumper.pos - reach), tile_at(bumper.pos + reach));
            self.obstructed
                .extend(around.positions().filter(|&tile| middle_of(tile).distance(bumper.pos) < reach));
        }
        self.obstructed.sort_unstable();
    }

    /// Says whether there is a way.
    pub(super) fn head_for(&mut self, sight: &Sight<'_>, target: Vec2) -> bool {
        let pos = sight.body.pos;
        let is_blocked = |tile| tile != tile_at(pos) && !is_open(sight, &self.obstructed, tile);
        if pos.distance(target) < IN_THE_CLEAR
            && line_is_clear(pos, target, is_blocked)
            && !self.is_snagged(sight)
        {
            self.beeline = Some(target);
            return true;
        }
        let leeway = 1.0 + pos.distance(target) / 4.0;
        let is_current = self.route.goal().is_some_and(|goal| middle_of(goal).distance(target) < leeway);
        (is_current && self.is_under_way(sight)) || self.seek(sight, |_| true, |tile| tile == tile_at(target))
    }

    /// A line may be clear where a body is not.
    fn is_snagged(&self, sight: &Sight<'_>) -> bool {
        self.is_pushing && sight.body.velocity.length() < sight.mobility.speed / 10.0
    }

    /// Sets off for the nearest goal over the tiles that are `safe`. Says whether there is a way.
    pub(super) fn seek(
        &mut self,
        sight: &Sight<'_>,
        safe: impl Fn(Pos) -> bool,
        is_goal: impl Fn(Pos) -> bool,
    ) -> bool {
        let mut searched = 0;
        let passable = |tile| is_open(sight, &self.obstructed, tile) && safe(tile);
        let route = Route::find(sight.level, tile_at(sight.body.pos), passable, |tile| {
            searched += 1;
            searched > MAX_SEARCHED_TILES || is_goal(tile)
        });
        let is_found = route.goal().is_some_and(is_goal);
        if is_found {
            self.route = route;
            self.beeline = None;
        }
        is_found
    }

    /// Where its route ends.
    pub(super) fn goal(&self) -> Option<Pos> {
        self.route.goal()
    }

    /// Goes on with its route, or else picks a place at random.
    pub(super) fn stroll(&mut self, sight: &Sight<'_>, mind: &mut BotMind) {
        if self.is_under_way(sight) {
            return;
        }
        let area =
            Rect::new(tile_at(sight.body.pos), 1, 1).grown(STROLL.0).intersection(sight.level.map.bounds());
        let anywhere = || {
            Pos::new(
                mind.rng.random_range(area.min.x..area.max.x),
                mind.rng.random_range(area.min.y..area.max.y),
            )
        };
        let mut places = std::iter::repeat_with(anywhere).take(if area.is_empty() { 0 } else { STROLL.1 });
        if let Some(place) = places.find(|&place| sight.level.layout.reachable().contains(place)) {
            self.seek(sight, |_| true, |tile| tile == place);
        }
    }

    fn is_under_way(&mut self, sight: &Sight<'_>) -> bool {
        self.beeline = None;
        self.walk(sight).is_some()
    }

    fn walk(&mut self, sight: &Sight<'_>) -> Option<Walk> {
        self.route.walk(tile_at(sight.body.pos), |tile| is_open(sight, &self.obstructed, tile))
    }

    pub(super) fn input(&mut self, sight: &Sight<'_>) -> Input {
        let coasting = sight.body.velocity * SECONDS_PER_TICK * (1.0 / sight.mobility.grip - 1.0);
        let walk = match self.beeline {
            Some(target) => {
                // Steering from where it would coast to keeps it from orbiting the target.
                Input::keys_for(target - sight.body.pos - coasting * 0.7)
            }
            None => self.walk(sight).unwrap_or(STAND),
        };
        self.is_pushing = walk != STAND;
        Input { walk, aim: heading(walk), ..Input::default() }
    }
}

fn is_open(sight: &Sight<'_>, obstructed: &[Pos], tile: Pos) -> bool {
    sight.level.map.tile(tile).is_walkable() && obstructed.binary_search(&tile).is_err()
}
