//! What a bot has yet to see on a map with things, and the way to the nearest of it.

use std::collections::{BTreeMap, BTreeSet};

use formats::Pos;
use level::grid::tile_at;
use level::layout::{RoomId, RoomKind};
use level::things::{Behaviour, ThingIndex};

use super::ground::{Daring, price};
use crate::bots::route::Route;
use crate::game::Sight;

#[derive(Default)]
pub(super) struct Curiosity {
    visited: BTreeSet<RoomId>,
    /// Each thing is gone to once, so exploring comes to an end.
    tried: BTreeSet<ThingIndex>,
}

impl Curiosity {
    pub(super) fn note_room(&mut self, room: Option<RoomId>) {
        self.visited.extend(room);
    }

    pub(super) fn note_tried(&mut self, thing: ThingIndex) {
        self.tried.insert(thing);
    }

    /// The way to something new, and the thing at its end if it is one. Levers and teleporters come last,
    /// since they may cut off what is left to see.
    pub(super) fn next(
        &self,
        sight: &Sight<'_>,
        shuns_the_boss: bool,
    ) -> Option<(Route, Option<ThingIndex>)> {
        let layout = &sight.level.layout;
        let is_alive = |room: &RoomId| sight.progress.cleared.binary_search(room).is_err();
        let shunned = layout.boss_room().filter(|room| shuns_the_boss && is_alive(room));
        let is_shunned = |tile| shunned.is_some() && layout.room_at(tile) == shunned;
        let price = |from, to| price(sight, Daring::OneWaysAndLocks, from, to).filter(|_| !is_shunned(to));
        let here = tile_at(sight.body.pos);

        let is_loot = |index: ThingIndex| match layout.things()[index].behaviour {
            Behaviour::Key { on_clear, .. } | Behaviour::Switch { on_clear, .. } => !on_clear,
            Behaviour::Chest { .. } => true,
            _ => false,
        };
        let loot = self.places_of(sight, |index| is_loot(index) && !sight.progress.flags.has(index));
        let is_new = |tile| layout.room_at(tile).is_some_and(|room| self.is_worth_entering(sight, room));
        let route = Route::cheapest(here, price, |tile| loot.contains_key(&tile) || is_new(tile));
        if let Some(goal) = route.goal() {
            return Some((route, loot.get(&goal).copied()));
        }

        let machines = self.places_of(sight, |index| {
            let destination = layout.things().destination(index, &sight.level.map);
            matches!(layout.things()[index].behaviour, Behaviour::Lever { .. })
                || destination.is_some_and(|tile| !is_shunned(tile))
        });
        let route = (!machines.is_empty())
            .then(|| Route::cheapest(here, price, |tile| machines.contains_key(&tile)))?;
        let machine = machines[&route.goal()?];
        Some((route, Some(machine)))
    }

    /// Where to stand for each of the wanted things that it has not tried.
    fn places_of(
        &self,
        sight: &Sight<'_>,
        is_wanted: impl Fn(ThingIndex) -> bool,
    ) -> BTreeMap<Pos, ThingIndex> {
        let things = sight.level.layout.things();
        let wanted = things
            .iter()
            .map(|(index, _)| index)
            .filter(|index| is_wanted(*index) && !self.tried.contains(index));
        let places = |index| things.standing_places(index, &sight.level.map).map(move |place| (place, index));
        wanted.flat_map(places).collect()
    }

    fn is_worth_entering(&self, sight: &Sight<'_>, room: RoomId) -> bool {
        let layout = &sight.level.layout;
        let is_guarded = layout.has_a_fight(room);
        let has_a_use = || {
            layout.room(room).kind() != RoomKind::Passage
                || !layout.things().fired_on_clearing(room).is_empty()
        };
        sight.progress.cleared.binary_search(&room).is_err()
            && (is_guarded || (has_a_use() && !self.visited.contains(&room)))
    }
}
