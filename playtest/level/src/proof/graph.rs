//! A level as places, the edges between them, and the pieces that open and shut those.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use formats::{Map, Pos};

use super::pieces::{Piece, Role, pieces};
use super::places::{PlaceId, Places, fires_when_stepped_on};
use super::state::{Budget, PieceId, State};
use crate::layout::Layout;
use crate::things::{Behaviour, Thing, ThingFlags, ThingIndex, Things};

/// Looking for refunds walks the graph once for each small lock, which is given up past this much work.
const REFUND_BUDGET: i64 = 10_000_000;

#[derive(Debug, Default)]
pub(super) struct Place {
    pub(super) out: Vec<usize>,
    pub(super) into: Vec<usize>,
    /// The lock, gate or one-way whose door it is.
    pub(super) barrier: Option<ThingIndex>,
    /// Whether its barrier is a one-way.
    pub(super) is_one_way: bool,
    /// What arriving fires.
    pub(super) fires: Vec<PieceId>,
    /// Levers, and switches on walls.
    pub(super) usable: Vec<PieceId>,
    pub(super) exit: Option<ThingIndex>,
    pub(super) is_boss_room: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: PlaceId,
    pub(super) to: PlaceId,
    /// The barrier that must be open.
    pub(super) needs: Option<PieceId>,
    pub(super) teleporter: Option<ThingIndex>,
    /// Whether a player who has just taken it can always step back.
    pub(super) is_two_way: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) places: Vec<Place>,
    pub(super) edges: Vec<Edge>,
    pub(super) pieces: Vec<Piece>,
    pub(super) piece_of: BTreeMap<ThingIndex, PieceId>,
    pub(super) has_levers: bool,
}

impl Index<PlaceId> for Graph {
    type Output = Place;

    fn index(&self, place: PlaceId) -> &Place {
        &self.places[place.index()]
    }
}

impl Index<PieceId> for Graph {
    type Output = Piece;

    fn index(&self, piece: PieceId) -> &Piece {
        &self.pieces[piece.index()]
    }
}

/// Some of a graph's places.
pub(super) struct PlaceSet {
    is_member: Vec<bool>,
    /// In the order in which they were found.
    pub(super) members: Vec<PlaceId>,
}

impl PlaceSet {
    pub(super) fn empty(graph: &Graph) -> PlaceSet {
        PlaceSet { is_member: vec![false; graph.places.len()], members: Vec::new() }
    }

    #[inline]
    pub(super) fn contains(&self, place: PlaceId) -> bool {
        self.is_member[place.index()]
    }

    #[inline]
    pub(super) fn insert(&mut self, place: PlaceId) {
        if !std::mem::replace(&mut self.is_member[place.index()], true) {
            self.members.push(place);
        }
    }
}

impl Graph {
    pub(super) fn of(map: &Map, layout: &Layout, places: &Places) -> Graph {
        let things = layout.things();
        let (pieces, piece_of) = pieces(things);
        let has_levers = pieces.iter().any(|piece| piece.is_tied_to_a_lever);
        let mut graph = Graph { places: Vec::new(), edges: Vec::new(), pieces, piece_of, has_levers };
        graph.furnish(map, layout, places);
        graph.link(map, things, places);
        if let Some(start) = layout.spawn().and_then(|spawn| places.at(spawn)) {
            graph.find_refunds(start);
        }
        graph
    }

    fn furnish(&mut self, map: &Map, layout: &Layout, places: &Places) {
        let things = layout.things();
        for &tile in &places.first_tiles {
            let (room, barrier) = (layout.room_at(tile), things.barrier_at(tile));
            let underfoot = things.at(tile).filter(|&thing| fires_when_stepped_on(&things[thing].behaviour));
            let on_clear = room.into_iter().flat_map(|room| things.fired_on_clearing(room)).copied();
            self.places.push(Place {
                barrier,
                is_one_way: barrier
                    .is_some_and(|it| matches!(things[it].behaviour, Behaviour::OneWay { .. })),
                fires: underfoot.chain(on_clear).map(|thing| self.piece_of[&thing]).collect(),
                is_boss_room: room.is_some() && room == layout.boss_room(),
                ..Place::default()
            });
        }
        for (index, thing) in
            things.iter().filter(|&(index, _)| things.is_usable(index, map, ThingFlags::NONE))
        {
            let from: BTreeSet<_> =
                things.standing_places(index, map).filter_map(|tile| places.at(tile)).collect();
            for place in from {
                let place = &mut self.places[place.index()];
                place.usable.extend(self.piece_of.get(&index));
                if let Behaviour::Exit { .. } = thing.behaviour {
                    place.exit.get_or_insert(index);
                }
            }
        }
    }

    fn link(&mut self, map: &Map, things: &Things, places: &Places) {
        let forbids = |place: PlaceId, step: Pos| {
            self[place].barrier.is_some_and(|it| things[it].behaviour == Behaviour::OneWay { towards: -step })
        };
        let contacts = places.contacts(map.bounds()).into_iter();
        let walks = contacts.filter(|&(from, to, step)| !forbids(from, step) && !forbids(to, step));
        let leap = |(index, thing): (ThingIndex, &Thing)| {
            Some((places.at(thing.at)?, places.at(things.destination(index, map)?)?, Some(index)))
        };
        let leaps = things.iter().filter_map(leap).filter(|(from, to, _)| from != to);
        let links: BTreeSet<_> = walks.map(|(from, to, _)| (from, to, None)).chain(leaps).collect();

        // A player can be in these doors while they are shut, and then cannot step back into them.
        let landings: BTreeSet<_> = links.iter().filter(|link| link.2.is_some()).map(|link| link.1).collect();
        let may_be_shut = |place: PlaceId| landings.contains(&place) || !self[place].usable.is_empty();
        let shut_doors: BTreeSet<_> =
            self.place_ids().filter(|&it| may_be_shut(it)).filter_map(|it| self[it].barrier).collect();
        let needs = |&(from, to, teleporter): &(PlaceId, PlaceId, Option<ThingIndex>)| {
            let barrier =
                self[to].barrier.filter(|&it| teleporter.is_none() && self[from].barrier != Some(it));
            self.piece_of.get(&barrier?).copied()
        };
        let edge = |link @ &(from, to, teleporter): &(PlaceId, PlaceId, Option<ThingIndex>)| {
            let mut ways_back =
                links.range((to, from, None)..).take_while(|back| (back.0, back.1) == (to, from));
            let is_open_behind = self[from].barrier.is_none_or(|door| !shut_doors.contains(&door));
            let is_two_way = ways_back.any(|back| needs(back).is_none() || is_open_behind);
            Edge { from, to, needs: needs(link), teleporter, is_two_way }
        };
        self.edges = links.iter().map(edge).collect();
        for (index, edge) in self.edges.iter().enumerate() {
            self.places[edge.from.index()].out.push(index);
            self.places[edge.to.index()].into.push(index);
        }
    }

    fn find_refunds(&mut self, start: PlaceId) {
        let budget = Budget::of(REFUND_BUDGET);
        let entries = self.edges.iter().filter_map(|edge| Some((edge.needs?, edge.to)));
        let mut doors: BTreeMap<PieceId, BTreeSet<PlaceId>> = BTreeMap::new();
        for (lock, door) in entries.filter(|&(lock, _)| self[lock].role == Role::SmallLock) {
            doors.entry(lock).or_default().insert(door);
        }
        let mut claimed = BTreeSet::new();
        // The key must be in reach from wherever the lock is opened, so its door must be all one place.
        for (lock, door) in
            doors.into_iter().filter(|(_, parts)| parts.len() == 1).take_while(|_| budget.check().is_ok())
        {
            let without = self.flood([start], Direction::Forwards, &budget, |edge| edge.needs != Some(lock));
            let is_calm = |place: &Place| {
                !place.is_boss_room && !place.fires.iter().any(|&it| self[it].is_tied_to_a_lever)
            };
            let behind = self.flood(door, Direction::Forwards, &budget, |edge| {
                edge.needs.is_none()
                    && edge.is_two_way
                    && !without.contains(edge.to)
                    && is_calm(&self[edge.to])
            });
            let keys = behind
                .members
                .iter()
                .filter(|&&place| !without.contains(place))
                .flat_map(|&place| &self[place].fires);
            // A key of a whole room could also be fired from another part of it.
            let is_only_here =
                |key: PieceId| !without.members.iter().any(|&place| self[place].fires.contains(&key));
            let key = keys
                .copied()
                .find(|&key| self[key].role == Role::SmallKey && is_only_here(key) && claimed.insert(key));
            self.pieces[lock.index()].refund = key;
        }
    }

    pub(super) fn place_ids(&self) -> impl Iterator<Item = PlaceId> + use<> {
        (0..self.places.len() as u32).map(PlaceId)
    }

    pub(super) fn piece_ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.pieces.len() as u32).map(PieceId)
    }

    pub(super) fn edges_from(&self, place: PlaceId) -> impl Iterator<Item = (usize, &Edge)> {
        self[place].out.iter().map(|&index| (index, &self.edges[index]))
    }

    /// The places that can be reached from `starts`, or that can reach them, over the edges that are `open`.
    pub(super) fn flood(
        &self,
        starts: impl IntoIterator<Item = PlaceId>,
        direction: Direction,
        budget: &Budget,
        open: impl Fn(&Edge) -> bool,
    ) -> PlaceSet {
        let mut found = PlaceSet::empty(self);
        starts.into_iter().for_each(|start| found.insert(start));
        let (mut next, mut work) = (0, 20 + self.places.len() / 32);
        while let Some(&place) = found.members.get(next) {
            let edges = if direction == Direction::Forwards { &self[place].out } else { &self[place].into };
            for edge in edges.iter().map(|&index| &self.edges[index]) {
                let other = if direction == Direction::Forwards { edge.to } else { edge.from };
                if !found.contains(other) && open(edge) {
                    found.insert(other);
                }
            }
            (next, work) = (next + 1, work + 1 + edges.len());
        }
        budget.spend(work);
        found
    }

    /// The state of a game with these flags, before anything at `place` has fired.
    pub(super) fn state_of(&self, place: PlaceId, flags: &ThingFlags) -> State {
        let mut state = State::new(place, self.pieces.len());
        let mut spent = 0;
        for (id, piece) in self.piece_ids().zip(&self.pieces) {
            let is_flagged = flags.has(piece.thing);
            match piece.role {
                Role::Barrier if piece.starts_open != is_flagged => state.set(id),
                Role::SmallKey if is_flagged => self.fire(id, &mut state),
                Role::SmallLock if is_flagged => {
                    state.set(id);
                    spent += 1;
                }
                Role::Opener if is_flagged => {
                    state.set(id);
                    // A gate's own flag says how it stands now.
                    piece
                        .targets
                        .iter()
                        .filter(|&&it| !self[it].is_tied_to_a_lever)
                        .for_each(|&it| state.set(it));
                }
                _ => {}
            }
        }
        state.small_keys = state.small_keys.saturating_sub(spent);
        state
    }

    /// Takes a key, fires a switch or pulls a lever.
    pub(super) fn fire(&self, id: PieceId, state: &mut State) {
        let piece = &self[id];
        if piece.role == Role::Lever {
            piece.targets.iter().for_each(|&gate| state.flip(gate));
        } else if !state.has(id) {
            state.set(id);
            state.small_keys += u32::from(piece.role == Role::SmallKey);
            piece.targets.iter().for_each(|&barrier| state.set(barrier));
        }
    }

    pub(super) fn arrive(&self, place: PlaceId, state: &mut State) {
        state.place = place;
        self[place].fires.iter().for_each(|&piece| self.fire(piece, state));
    }

    /// Whether the edge can be taken now, if need be by spending a small key.
    pub(super) fn can_take(&self, edge: &Edge, state: &State) -> bool {
        edge.needs.is_none_or(|it| state.has(it) || self[it].role == Role::SmallLock && state.small_keys > 0)
    }

    /// Spends a small key on the edge's lock, if it has one that is shut.
    pub(super) fn unlock(&self, edge: &Edge, state: &mut State) {
        if let Some(lock) = edge.needs.filter(|&lock| !state.has(lock)) {
            state.set(lock);
            state.small_keys -= 1;
        }
    }
}
