//! Which steps a careless player might regret skipping, and which make no difference.
//!
//! To find a soft-lock, the search must try leaving keys behind. That matters only if the player can then get to
//! somewhere with no way back for them. So this finds the *points of no return* that lie ahead, and
//! what lies beyond those. A key or a switch that opens nothing beyond one can always be fetched while it is of
//! any use, so every state is as good with it as without, and the search may take it at once.

use super::graph::{Edge, PlaceSet};
use super::pieces::Role;
use super::quest::Quest;
use super::state::{PieceId, State};

pub(super) struct Hazards {
    /// A switch lies ahead that changes what a lever does. Then any order of steps may matter.
    has_risky_switch: bool,
    has_point_of_no_return: bool,
    /// By piece: whether it is a shut barrier beyond a point of no return.
    is_beyond: Vec<bool>,
    has_small_lock_beyond: bool,
    /// The shut small locks ahead that give no key back, and whether any does.
    costly_locks: u32,
    has_refunding_lock: bool,
}

impl Hazards {
    pub(super) fn ahead_of(state: &State, quest: &Quest) -> Hazards {
        let graph = quest.graph;
        let ahead = quest.flood([state.place], |_| true);
        let edges_in = |places: &PlaceSet| -> Vec<&Edge> {
            let edges = places.members.iter().flat_map(|&place| graph.edges_from(place));
            edges.map(|(_, edge)| edge).filter(|edge| quest.allows(edge)).collect()
        };
        let shut_barriers = |edges: &[&Edge]| {
            let mut is_shut = vec![false; graph.pieces.len()];
            for barrier in edges.iter().filter_map(|edge| edge.needs) {
                is_shut[barrier.index()] = !state.has(barrier);
            }
            is_shut
        };
        let edges = edges_in(&ahead);
        quest.budget.spend(2 * (edges.len() + graph.pieces.len()));
        let one_way = edges.iter().copied().filter(|edge| !edge.is_two_way && !quest.ends_play(edge.to));
        let landings = points_of_no_return(one_way.collect(), state, quest);
        let is_beyond = shut_barriers(&edges_in(&quest.flood(landings.iter().map(|edge| edge.to), |_| true)));
        let is_ahead = shut_barriers(&edges);

        let small_locks = || graph.piece_ids().filter(|&piece| graph[piece].role == Role::SmallLock);
        let refunds = |lock: &PieceId| graph[*lock].refund.is_some_and(|key| !state.has(key));
        let locks_ahead = || small_locks().filter(|lock| is_ahead[lock.index()]);
        let mut triggers =
            ahead.members.iter().flat_map(|&place| graph[place].fires.iter().chain(&graph[place].usable));
        Hazards {
            has_risky_switch: triggers.any(|&piece| graph[piece].is_tied_to_a_lever && !state.has(piece)),
            has_point_of_no_return: !landings.is_empty(),
            has_small_lock_beyond: small_locks().any(|lock| is_beyond[lock.index()]),
            costly_locks: locks_ahead().filter(|lock| !refunds(lock)).count() as u32,
            has_refunding_lock: locks_ahead().any(|lock| refunds(&lock)),
            is_beyond,
        }
    }

    pub(super) fn may_fire(&self, trigger: PieceId, quest: &Quest) -> bool {
        let piece = &quest.graph[trigger];
        let matters_beyond = match piece.role {
            Role::SmallKey => self.has_small_lock_beyond,
            _ => piece.targets.iter().any(|barrier| self.is_beyond[barrier.index()]),
        };
        !self.has_risky_switch && !matters_beyond
    }

    /// Whether there are keys enough for every small lock in any order, so that opening one is no choice.
    /// A lock that gives a key back still needs one in hand.
    pub(super) fn may_unlock(&self, state: &State) -> bool {
        let needed = self.costly_locks + u32::from(self.has_refunding_lock);
        !self.has_risky_switch && !self.has_small_lock_beyond && state.small_keys >= needed
    }

    /// Whether nothing that a player can do from here on can ever hurt.
    pub(super) fn are_none(&self, state: &State) -> bool {
        !self.has_point_of_no_return && self.may_unlock(state)
    }
}

/// Those of the edges after which a player may be unable to get back to the state's place.
fn points_of_no_return<'a>(mut one_way: Vec<&'a Edge>, state: &State, quest: &Quest) -> Vec<&'a Edge> {
    let graph = quest.graph;
    let stays_open = |edge: &Edge| edge.needs.is_none_or(|it| state.has(it) && !graph[it].is_tied_to_a_lever);
    // With levers, coming back by another way may leave gates as they never were, so only undoing the step counts.
    if !graph.has_levers && !one_way.is_empty() {
        let leads_back = quest.flood_back(state.place, stays_open);
        one_way.retain(|edge| !leads_back.contains(edge.to));
    }
    // Past the budget, all are taken to be so. That is never wrong, and the search is about to stop anyway.
    one_way.retain(|edge| {
        if quest.budget.check().is_err() {
            return true;
        }
        let after = quest.flood([edge.to], stays_open);
        // A shortcut back: every way to it passes through where it leads, so the player has been there before.
        let is_shortcut =
            || !quest.flood([state.place], |other| !after.contains(other.to)).contains(edge.from);
        !after.contains(edge.from) && (graph.has_levers || !is_shortcut())
    });
    one_way
}
