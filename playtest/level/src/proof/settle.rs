//! Taking at once every step that cannot hurt, and listing the choices that are left.

use super::graph::{Edge, PlaceSet};
use super::hazards::Hazards;
use super::pieces::Role;
use super::places::PlaceId;
use super::quest::Quest;
use super::state::{OutOfBudget, PieceId, State};

/// One thing that a player does, after walking to where it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Visit(PlaceId),
    /// An edge, by its index.
    Take(usize),
    Use(PieceId, PlaceId),
}

/// Whom the search plays as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Player {
    /// Wants to win, and so takes all that can only help.
    Careful,
    /// May do anything, and so is spared only the steps that make no difference.
    Careless,
}

/// A state in which no harmless step is left.
pub(super) struct Settled {
    /// Its place is the zone's first, so that states which differ only by a walk are one.
    pub(super) state: State,
    /// The places that the player can walk to and back from, to no effect.
    pub(super) zone: PlaceSet,
    /// The steps that were taken on the way.
    pub(super) moves: Vec<Move>,
    /// For a careless player: whether nothing can hurt any more.
    pub(super) is_out_of_danger: bool,
}

pub(super) fn settle(mut state: State, player: Player, quest: &Quest) -> Result<Settled, OutOfBudget> {
    let (graph, mut moves) = (quest.graph, Vec::new());
    quest.budget.spend(state.weight());
    loop {
        quest.budget.check()?;
        let hazards = (player == Player::Careless).then(|| Hazards::ahead_of(&state, quest));
        let may_fire = |piece: PieceId| match &hazards {
            _ if graph[piece].role == Role::Lever => false,
            Some(hazards) => hazards.may_fire(piece, quest),
            None => !graph[piece].is_tied_to_a_lever,
        };
        let is_free = |edge: &Edge| {
            edge.needs.is_none_or(|barrier| state.has(barrier))
                && graph[edge.to].fires.iter().all(|&piece| state.has(piece) || may_fire(piece))
        };
        let onwards = quest.flood([state.place], is_free);
        let zone = quest.flood_back(state.place, |edge| onwards.contains(edge.from) && is_free(edge));

        let earlier_moves = moves.len();
        for &place in &zone.members {
            if graph[place].fires.iter().any(|&piece| !state.has(piece)) {
                graph[place].fires.iter().for_each(|&piece| graph.fire(piece, &mut state));
                moves.push(Move::Visit(place));
            }
            for &switch in graph[place].usable.iter().filter(|_| !quest.ends_play(place)) {
                if !state.has(switch) && may_fire(switch) {
                    graph.fire(switch, &mut state);
                    moves.push(Move::Use(switch, place));
                }
            }
        }
        if moves.len() == earlier_moves {
            moves.extend(open_harmless_lock(&mut state, &zone, hazards.as_ref(), quest));
        }
        if moves.len() == earlier_moves {
            let is_out_of_danger = hazards.is_some_and(|hazards| hazards.are_none(&state));
            state.place = zone.members.iter().copied().min().unwrap_or(state.place);
            return Ok(Settled { state, zone, moves, is_out_of_danger });
        }
    }
}

/// A careful player opens a small lock that gives a key back, or any if there is a key for each.
fn open_harmless_lock(
    state: &mut State,
    zone: &PlaceSet,
    hazards: Option<&Hazards>,
    quest: &Quest,
) -> Option<Move> {
    let graph = quest.graph;
    if state.small_keys == 0 || hazards.is_some_and(|hazards| !hazards.may_unlock(state)) {
        return None;
    }
    quest.budget.spend(graph.pieces.len());
    let is_shut_lock = |&piece: &PieceId| graph[piece].role == Role::SmallLock && !state.has(piece);
    let has_enough =
        hazards.is_some() || graph.piece_ids().filter(is_shut_lock).count() <= state.small_keys as usize;
    let is_harmless = |lock: PieceId| has_enough || graph[lock].refund.is_some_and(|key| !state.has(key));
    let mut edges = zone.members.iter().flat_map(|&place| graph.edges_from(place));
    let (index, edge) = edges.find(|(_, edge)| {
        let can_step_back = edge.is_two_way && graph[edge.to].fires.is_empty();
        quest.allows(edge) && can_step_back && edge.needs.filter(is_shut_lock).is_some_and(is_harmless)
    })?;
    graph.unlock(edge, state);
    Some(Move::Take(index))
}

impl Settled {
    /// Each move that leaves the zone or changes something, with the state just after it.
    pub(super) fn choices(&self, quest: &Quest) -> Vec<(Move, State)> {
        let (graph, mut choices) = (quest.graph, Vec::new());
        for &place in self.zone.members.iter().filter(|&&place| !quest.ends_play(place)) {
            for (index, edge) in graph.edges_from(place) {
                let is_shut = edge.needs.is_some_and(|barrier| !self.state.has(barrier));
                if (is_shut || !self.zone.contains(edge.to))
                    && quest.allows(edge)
                    && graph.can_take(edge, &self.state)
                {
                    let mut after = self.state.clone();
                    graph.unlock(edge, &mut after);
                    graph.arrive(edge.to, &mut after);
                    choices.push((Move::Take(index), after));
                }
            }
            for &piece in graph[place].usable.iter().filter(|&&piece| !self.state.has(piece)) {
                let mut after = self.state.clone();
                after.place = place;
                graph.fire(piece, &mut after);
                choices.push((Move::Use(piece, place), after));
            }
        }
        quest.budget.spend(choices.len() * self.state.weight() / 4);
        choices
    }
}
