//! Saying why the goal cannot be reached: which barrier stops the player, and what it would take.

use std::collections::VecDeque;

use super::graph::{Edge, PlaceSet};
use super::pieces::Role;
use super::places::PlaceId;
use super::quest::Quest;
use super::search::reach;
use super::state::{PieceId, State};
use crate::things::ThingIndex;

/// Of barriers that each shut in the opener of the one before. It may be a circle.
const LONGEST_CHAIN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocker {
    /// A barrier, or a teleporter that leads only the other way.
    pub thing: ThingIndex,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    WrongWay,
    /// There is no key, switch or lever for it that a player could get to with every barrier open.
    NoOpener,
    /// What would open it lies behind this barrier, which may be itself, or back past this teleporter.
    OpenerBehind {
        opener: ThingIndex,
        barrier: ThingIndex,
    },
    TooFewKeys,
    /// Its lever can be got to, but never so that all the gates on the way are open in turn.
    LeversDisagree,
}

/// None if no way leads to the goal even with every barrier gone.
pub(super) fn blocker(state: &State, quest: &Quest) -> Option<Blocker> {
    let reached = reach(state, quest);
    let (edge, is_backwards, _) = first_hindrance(&reached, state, quest, |place| quest.is_goal(place))?;
    let (first, mut before) = blocker_at(edge, is_backwards, &reached, state, quest)?;
    // A key behind its own lock may be what keeps this barrier's key out of reach, and is then the thing to mend.
    for _ in 0..LONGEST_CHAIN {
        let Some(edge) = before else { break };
        let Some((earlier, next)) = blocker_at(edge, false, &reached, state, quest) else { break };
        if matches!(earlier.cause, Cause::OpenerBehind { barrier, .. } if barrier == earlier.thing) {
            return Some(earlier);
        }
        before = next;
    }
    Some(first)
}

/// With the shut barrier that its opener lies behind, if there is one.
fn blocker_at<'a>(
    edge: &Edge,
    is_backwards: bool,
    reached: &PlaceSet,
    state: &State,
    quest: &Quest<'a>,
) -> Option<(Blocker, Option<&'a Edge>)> {
    let (graph, thing) = (quest.graph, thing_at(edge, quest)?);
    let Some(barrier) = edge.needs.filter(|_| !is_backwards) else {
        return Some((Blocker { thing, cause: Cause::WrongWay }, None));
    };
    let opens_it = |&&piece: &&PieceId| match graph[barrier].role {
        Role::SmallLock => graph[piece].role == Role::SmallKey && !state.has(piece),
        _ => graph[piece].targets.contains(&barrier),
    };
    let opener_in =
        |place: PlaceId| graph[place].fires.iter().chain(&graph[place].usable).find(opens_it).copied();
    let is_some_in_reach = reached.members.iter().any(|&place| opener_in(place).is_some());
    let out_of_reach = first_hindrance(reached, state, quest, |place| {
        !reached.contains(place) && opener_in(place).is_some()
    });
    let behind = out_of_reach.and_then(|(edge, _, place)| {
        Some(Cause::OpenerBehind { opener: graph[opener_in(place)?].thing, barrier: thing_at(edge, quest)? })
    });
    let cause = match graph[barrier].role {
        Role::SmallLock
            if is_some_in_reach
                || graph.piece_ids().any(|it| graph[it].role == Role::SmallKey && state.has(it)) =>
        {
            Cause::TooFewKeys
        }
        _ if is_some_in_reach && graph[barrier].is_tied_to_a_lever => Cause::LeversDisagree,
        _ => behind.unwrap_or(Cause::NoOpener),
    };
    let is_behind = matches!(cause, Cause::OpenerBehind { .. });
    let before = out_of_reach.filter(|&(_, is_backwards, _)| is_behind && !is_backwards);
    Some((Blocker { thing, cause }, before.map(|(edge, ..)| edge)))
}

fn thing_at(edge: &Edge, quest: &Quest) -> Option<ThingIndex> {
    edge.teleporter.or(quest.graph[edge.to].barrier).or(quest.graph[edge.from].barrier)
}

/// On the way to a wanted place that has the fewest hindrances: the first of them, whether that is an edge taken
/// backwards, and the place.
fn first_hindrance<'a>(
    reached: &PlaceSet,
    state: &State,
    quest: &Quest<'a>,
    is_wanted: impl Fn(PlaceId) -> bool,
) -> Option<(&'a Edge, bool, PlaceId)> {
    let graph = quest.graph;
    let mut seen = PlaceSet::empty(graph);
    let mut waiting: VecDeque<_> = reached.members.iter().map(|&place| (place, None)).collect();
    while let Some((place, first)) = waiting.pop_front() {
        if seen.contains(place) {
            continue;
        }
        seen.insert(place);
        if let Some((edge, is_backwards)) = first.filter(|_| is_wanted(place)) {
            return Some((edge, is_backwards, place));
        }
        for (_, edge) in graph.edges_from(place) {
            match first {
                Some(_) if edge.needs.is_none_or(|it| state.has(it)) => waiting.push_front((edge.to, first)),
                _ if reached.contains(edge.to) => {}
                _ => waiting.push_back((edge.to, first.or(Some((edge, false))))),
            }
        }
        for edge in graph[place].into.iter().map(|&index| &graph.edges[index]).filter(|edge| !edge.is_two_way)
        {
            waiting.push_back((edge.from, first.or(Some((edge, true)))));
        }
    }
    None
}
