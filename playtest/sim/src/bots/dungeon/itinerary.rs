//! Following the proof's plan to the boss or an exit, one hop at a time.

use std::collections::VecDeque;

use level::grid::tile_at;
use level::proof::{Goal, Hop, PlaceId, Plan};
use level::things::{Behaviour, ThingIndex};

use super::ground::{Daring, price};
use super::signposts::Signposts;
use crate::bots::route::Route;
use crate::game::Sight;
use crate::things::exits_are_open;

#[derive(Default)]
pub(super) struct Itinerary {
    hops: VecDeque<Hop>,
    /// Where the first hop begins.
    place: Option<PlaceId>,
    signposts: Signposts,
}

impl Itinerary {
    /// The world has changed in a way that the plan may not have foreseen.
    pub(super) fn forget(&mut self) {
        self.hops.clear();
    }

    /// Ticks off a use that has had its effect. Any use that was not planned makes the plan worthless.
    pub(super) fn note_used(&mut self, sight: &Sight<'_>, thing: ThingIndex) {
        if self.hops.pop_front() != Some(Hop::Use(thing)) {
            return self.forget();
        }
        self.place = sight.level.puzzle().place_at(tile_at(sight.body.pos));
    }

    /// The route of the next hop, and the thing to use at its end. It keeps to the hop's two places, so that
    /// it sets off nothing that the plan avoids. A very long hop comes a room at a time.
    pub(super) fn next(&mut self, sight: &Sight<'_>) -> Option<(Route, Option<ThingIndex>)> {
        let (puzzle, here) = (sight.level.puzzle(), tile_at(sight.body.pos));
        let place = puzzle.place_at(here)?;
        if self.hops.pop_front_if(|hop| *hop == Hop::Enter(place)).is_some() {
            self.place = Some(place);
        }
        if self.hops.is_empty() || self.place != Some(place) {
            self.forget();
            let Plan::Way(hops) = puzzle.plan(here, &sight.progress.flags, goal(sight)?) else { return None };
            (self.hops, self.place) = (hops.into(), Some(place));
        }
        let hop = *self.hops.front()?;
        let is_on_the_way =
            |tile| puzzle.place_at(tile).is_some_and(|other| other == place || hop == Hop::Enter(other));
        let price = |from, to| price(sight, Daring::OneWaysAndLocks, from, to).filter(|_| is_on_the_way(to));
        let end = match hop {
            Hop::Enter(next) => puzzle.tile_of(next),
            Hop::Use(thing) => sight.level.layout.things()[thing].at,
        };
        let is_unbarred =
            |door| is_on_the_way(door) && sight.level.layout.things().barrier_at(door).is_none();
        let stage =
            sight.body.room.and_then(|room| self.signposts.next_room(sight.level, room, end, is_unbarred));
        if let Some(stage) = stage {
            let route = Route::cheapest(here, price, |tile| sight.level.layout.is_in_room(tile, stage));
            match route.if_found() {
                Some(route) => return Some((route, None)),
                None => self.signposts.take_down(),
            }
        }
        let (route, thing) = match hop {
            Hop::Enter(next) => {
                (Route::cheapest(here, price, |tile| puzzle.place_at(tile) == Some(next)), None)
            }
            Hop::Use(thing) => {
                let places: Vec<_> =
                    sight.level.layout.things().standing_places(thing, &sight.level.map).collect();
                (Route::cheapest(here, price, |tile| places.contains(&tile)), Some(thing))
            }
        };
        if route.goal().is_none() {
            self.forget();
            return None;
        }
        Some((route, thing))
    }
}

fn goal(sight: &Sight<'_>) -> Option<Goal> {
    if !exits_are_open(sight.level, sight.progress) {
        return Some(Goal::Boss);
    }
    let mut things = sight.level.layout.things().iter();
    things.any(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. })).then_some(Goal::Exit)
}
