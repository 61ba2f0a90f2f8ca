//! From a search's moves to what a player does, place by place.

use super::graph::Edge;
use super::pieces::Role;
use super::places::PlaceId;
use super::quest::Quest;
use super::settle::Move;
use super::state::{PieceId, State};
use crate::things::{Behaviour, ThingFlags, ThingIndex, Things};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    /// Walk into this place, which touches the one that the player is in, and no other.
    Enter(PlaceId),
    /// Use a lever, a switch on a wall, a teleporter or an exit, from the place that the player is in.
    Use(ThingIndex),
}

/// An order of play.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub hops: Vec<Hop>,
    /// What is taken, opened, passed or used on the way, in order.
    pub steps: Vec<ThingIndex>,
}

impl Route {
    /// The flags of a game in which it has been followed from the start.
    pub fn flags(&self, things: &Things) -> ThingFlags {
        let mut flags = ThingFlags::default();
        let is_only_passed = |step: ThingIndex| {
            matches!(things[step].behaviour, Behaviour::OneWay { .. } | Behaviour::Teleporter { .. })
        };
        for &step in self.steps.iter().filter(|&&step| !is_only_passed(step)) {
            things.activate(step, &mut flags);
        }
        flags
    }
}

/// A player following moves.
pub(super) struct Walker<'a> {
    quest: &'a Quest<'a>,
    /// Which keys and switches may be set off in passing.
    may_pass: &'a dyn Fn(PieceId) -> bool,
    pub(super) state: State,
    pub(super) route: Route,
}

impl<'a> Walker<'a> {
    /// None if one of the moves cannot be made.
    pub(super) fn follow(
        start: &State,
        moves: &[Move],
        may_pass: &'a dyn Fn(PieceId) -> bool,
        quest: &'a Quest,
    ) -> Option<Walker<'a>> {
        let mut walker = Walker { quest, may_pass, state: start.clone(), route: Route::default() };
        walker.arrive(start.place);
        for &next in moves {
            match next {
                Move::Visit(place) => walker.walk_to(place)?,
                Move::Take(edge) => {
                    let edge = &quest.graph.edges[edge];
                    walker.walk_to(edge.from)?;
                    quest.graph.can_take(edge, &walker.state).then(|| walker.take(edge))?;
                }
                Move::Use(piece, place) => {
                    walker.walk_to(place)?;
                    walker.route.hops.push(Hop::Use(quest.graph[piece].thing));
                    walker.fire(piece);
                }
            }
        }
        Some(walker)
    }

    /// Follows as few of the moves as still end in a state that `serves`, as far as the budget goes.
    pub(super) fn shortest(
        start: &State,
        mut moves: Vec<Move>,
        may_pass: &'a dyn Fn(PieceId) -> bool,
        quest: &'a Quest,
        mut serves: impl FnMut(&State) -> bool,
    ) -> Walker<'a> {
        let mut best =
            Walker::follow(start, &moves, may_pass, quest).expect("the search has made these moves");
        // From the last to the first, since a move is only needed by later ones. Runs of them go first, so that
        // the hundreds of keys which a search picks up in passing cost little.
        for length in [32, 4, 1] {
            let mut end = moves.len();
            while end >= length && quest.budget.check().is_ok() {
                let fewer = [&moves[..end - length], &moves[end..]].concat();
                if let Some(walker) =
                    Walker::follow(start, &fewer, may_pass, quest).filter(|it| serves(&it.state))
                {
                    (best, moves) = (walker, fewer);
                }
                end -= length;
            }
        }
        best
    }

    fn walk_to(&mut self, goal: PlaceId) -> Option<()> {
        let (graph, state) = (self.quest.graph, &self.state);
        let is_free = |edge: &Edge| {
            let is_calm = |&piece: &PieceId| {
                state.has(piece) || (self.may_pass)(piece) && !graph[piece].is_tied_to_a_lever
            };
            edge.needs.is_none_or(|barrier| state.has(barrier)) && graph[edge.to].fires.iter().all(is_calm)
        };
        if state.place == goal {
            return Some(());
        }
        // A flood finds places nearest first, so the earliest found of a place's neighbours is nearer to the goal.
        let mut nearness = vec![usize::MAX; graph.places.len()];
        for (order, place) in self.quest.flood_back(goal, is_free).members.into_iter().enumerate() {
            nearness[place.index()] = order;
        }
        let (mut path, mut place) = (Vec::new(), state.place);
        while place != goal && nearness[place.index()] != usize::MAX {
            let edges = graph.edges_from(place).map(|(_, edge)| edge).filter(|edge| is_free(edge));
            let edge = edges.min_by_key(|edge| nearness[edge.to.index()])?;
            path.push(edge);
            place = edge.to;
        }
        (place == goal).then(|| path.into_iter().for_each(|edge| self.take(edge)))
    }

    fn take(&mut self, edge: &Edge) {
        let graph = self.quest.graph;
        graph.unlock(edge, &mut self.state);
        self.route.hops.push(edge.teleporter.map_or(Hop::Enter(edge.to), Hop::Use));
        let entered = graph[edge.to].barrier.filter(|&it| graph[edge.from].barrier != Some(it));
        let is_news = |barrier: &ThingIndex| {
            graph[edge.to].is_one_way
                || edge.needs.is_some_and(|it| graph[it].is_lock) && !self.route.steps.contains(barrier)
        };
        self.route.steps.extend(edge.teleporter.or(entered.filter(is_news)));
        self.arrive(edge.to);
    }

    fn arrive(&mut self, place: PlaceId) {
        self.state.place = place;
        self.quest.graph[place].fires.iter().for_each(|&piece| self.fire(piece));
    }

    fn fire(&mut self, piece: PieceId) {
        let graph = self.quest.graph;
        if graph[piece].role == Role::Lever || !self.state.has(piece) {
            graph.fire(piece, &mut self.state);
            self.route.steps.push(graph[piece].thing);
        }
    }
}
