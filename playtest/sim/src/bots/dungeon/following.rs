//! Keeping up with a leader past barriers and teleporters, without spending its keys or pulling its levers.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use level::grid::tile_at;
use level::things::ThingIndex;

use super::ground::{Daring, price};
use crate::bots::route::Route;
use crate::game::Sight;
use crate::movement::Body;
use crate::status::DungeonStatus;
use crate::things::usable;

/// A teammate stands still this close to its leader.
pub(super) const AT_HEEL: f32 = 3.0;

#[derive(Default)]
pub(super) struct Following {
    /// The teleporters that it has made for since it could last walk to its leader.
    tried: BTreeSet<ThingIndex>,
}

impl Following {
    /// The way to the leader, or else to a teleporter that leads on to it, or else to a tile where "use" would
    /// rejoin it and do nothing else.
    pub(super) fn next(
        &mut self,
        sight: &Sight<'_>,
        status: &DungeonStatus,
        leader: Vec2,
    ) -> Option<(Route, Option<ThingIndex>)> {
        if leader.distance(sight.body.pos) < AT_HEEL {
            return None;
        }
        let (level, here, there) = (&**sight.level, tile_at(sight.body.pos), tile_at(leader));
        let (things, puzzle) = (level.layout.things(), level.puzzle());
        let price = |from, to| price(sight, Daring::OneWays, from, to);
        if let Some(route) = Route::cheapest(here, price, |tile| tile == there).if_found() {
            self.tried.clear();
            return Some((route, None));
        }
        if puzzle.can_walk(here, there, &sight.progress.flags) {
            let leads_on = |index| {
                let destination = things.destination(index, &level.map);
                destination.is_some_and(|tile| puzzle.can_walk(tile, there, &sight.progress.flags))
            };
            let untried = things.iter().filter(|&(index, _)| !self.tried.contains(&index) && leads_on(index));
            let pads: BTreeMap<_, _> = untried.map(|(index, thing)| (thing.at, index)).collect();
            let route = Route::cheapest(here, price, |tile| pads.contains_key(&tile));
            let Some(pad) = route.goal().map(|tile| pads[&tile]) else {
                self.tried.clear();
                return None;
            };
            self.tried.insert(pad);
            return Some((route, Some(pad)));
        }
        let is_clear = |tile| {
            puzzle.area_at(tile).is_some()
                && usable(level, sight.progress, &Body::at(level, tile), Vec2::X).is_none()
        };
        let aside =
            (!status.can_rejoin && !is_clear(here)).then(|| Route::cheapest(here, price, is_clear))?;
        Some((aside.if_found()?, None))
    }
}
