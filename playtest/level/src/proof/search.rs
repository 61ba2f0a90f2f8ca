//! The searches over settled states: for a way to the goal, for a state that has none, and for all that is in reach.

use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use super::graph::PlaceSet;
use super::pieces::Role;
use super::places::PlaceId;
use super::quest::Quest;
use super::settle::{Move, Player, Settled, settle};
use super::state::{OutOfBudget, State};

/// Soft-locks are looked for level by level among this many states, which finds the short ones. After that the
/// search goes deep, which finds those that take many wrong choices.
const STATES_SEARCHED_BY_LEVEL: usize = 200;

/// The states that a search has seen, each with the moves that led to it from an earlier one.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    seen: HashSet<State>,
}

struct Node {
    state: State,
    parent: Option<usize>,
    moves: Vec<Move>,
}

impl Tree {
    /// None if it has been seen.
    fn add(&mut self, settled: &Settled, from: Option<(usize, Move)>) -> Option<usize> {
        self.seen.insert(settled.state.clone()).then(|| {
            let moves =
                from.map(|(_, choice)| choice).into_iter().chain(settled.moves.iter().copied()).collect();
            self.nodes.push(Node {
                state: settled.state.clone(),
                parent: from.map(|(parent, _)| parent),
                moves,
            });
            self.nodes.len() - 1
        })
    }

    /// From this node back to the first.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.parent?]))
    }

    fn moves_to(&self, node: usize) -> Vec<Move> {
        let mut moves: Vec<_> =
            self.ancestry(node).flat_map(|node| node.moves.iter().rev().copied()).collect();
        moves.reverse();
        moves
    }
}

/// What to do about a state that a careful player has come to.
enum Finding {
    Stop,
    Skip,
    GoOn,
}

/// Visits a careful player's states, those with the largest zones first. Returns the node that it stopped at.
fn explore(
    start: State,
    quest: &Quest,
    mut visit: impl FnMut(&Settled) -> Finding,
) -> Result<(Tree, Option<usize>), OutOfBudget> {
    let (mut tree, mut waiting) = (Tree::default(), BinaryHeap::new());
    let mut choices = vec![(None, start)];
    loop {
        for (from, state) in choices {
            let settled = settle(state, Player::Careful, quest)?;
            let Some(node) = tree.add(&settled, from) else { continue };
            match visit(&settled) {
                Finding::Stop => return Ok((tree, Some(node))),
                Finding::Skip => {}
                Finding::GoOn => waiting.push((settled.zone.members.len(), node)),
            }
        }
        let Some((_, node)) = waiting.pop() else { return Ok((tree, None)) };
        // Zones are found again rather than kept, because they are most of a state's size.
        let settled = settle(tree.nodes[node].state.clone(), Player::Careful, quest)?;
        choices =
            settled.choices(quest).into_iter().map(|(choice, state)| (Some((node, choice)), state)).collect();
    }
}

fn goal_in(settled: &Settled, quest: &Quest) -> Option<PlaceId> {
    settled.zone.members.iter().copied().find(|&place| quest.is_goal(place))
}

/// All that could be reached if every key that is found fitted every lock of its kind, and no gate ever shut.
pub(super) fn reach_at_best(start: &State, quest: &Quest) -> Result<PlaceSet, OutOfBudget> {
    let (graph, mut state) = (quest.graph, start.clone());
    loop {
        quest.budget.check()?;
        let reached = quest.flood([start.place], |edge| graph.can_take(edge, &state));
        let before = state.clone();
        for place in reached.members.iter().map(|&place| &graph[place]) {
            for &piece in place.fires.iter().chain(&place.usable) {
                match graph[piece].role {
                    Role::Lever => graph[piece].targets.iter().for_each(|&gate| state.set(gate)),
                    _ => graph.fire(piece, &mut state),
                }
            }
        }
        if state == before {
            return Ok(reached);
        }
    }
}

fn is_hopeless(state: &State, quest: &Quest) -> Result<bool, OutOfBudget> {
    Ok(!reach_at_best(state, quest)?.members.iter().any(|&place| quest.is_goal(place)))
}

/// Moves that reach the goal, if any do.
pub(super) fn way_to_goal(start: &State, quest: &Quest) -> Result<Option<Vec<Move>>, OutOfBudget> {
    if is_hopeless(start, quest)? {
        return Ok(None);
    }
    let mut goal = None;
    let (tree, end) = explore(start.clone(), quest, |settled| {
        goal = goal_in(settled, quest);
        if goal.is_some() { Finding::Stop } else { Finding::GoOn }
    })?;
    Ok(end.map(|node| tree.moves_to(node).into_iter().chain(goal.map(Move::Visit)).collect()))
}

/// Every place that some order of play gets to. Past the budget, it may hold more.
pub(super) fn reach(start: &State, quest: &Quest) -> PlaceSet {
    let Ok(at_best) = reach_at_best(start, quest) else { return quest.flood([start.place], |_| true) };
    let mut reached = PlaceSet::empty(quest.graph);
    let searched = explore(start.clone(), quest, |settled| {
        settled.zone.members.iter().for_each(|&place| reached.insert(place));
        if reached.members.len() == at_best.members.len() { Finding::Stop } else { Finding::GoOn }
    });
    if searched.is_ok() { reached } else { at_best }
}

/// Remembers which states can still be won, since one search asks about many.
#[derive(Default)]
pub(super) struct Outlooks(HashMap<State, bool>);

impl Outlooks {
    pub(super) fn can_win(&mut self, state: &State, quest: &Quest) -> Result<bool, OutOfBudget> {
        let settled = settle(state.clone(), Player::Careful, quest)?;
        if let Some(&known) = self.0.get(&settled.state) {
            return Ok(known);
        }
        if is_hopeless(&settled.state, quest)? {
            return Ok(false);
        }
        let (tree, end) = explore(settled.state, quest, |settled| match self.0.get(&settled.state) {
            Some(true) => Finding::Stop,
            Some(false) => Finding::Skip,
            None if goal_in(settled, quest).is_some() => Finding::Stop,
            None => Finding::GoOn,
        })?;
        match end {
            Some(node) => self.0.extend(tree.ancestry(node).map(|node| (node.state.clone(), true))),
            None => self.0.extend(tree.seen.into_iter().map(|state| (state, false))),
        }
        Ok(end.is_some())
    }
}

/// Moves that lead from a state that can be won to one that cannot, with that state.
pub(super) fn way_to_soft_lock(
    start: &State,
    outlooks: &mut Outlooks,
    quest: &Quest,
) -> Result<Option<(Vec<Move>, State)>, OutOfBudget> {
    let mut tree = Tree::default();
    let mut waiting = VecDeque::from_iter(tree.add(&settle(start.clone(), Player::Careless, quest)?, None));
    loop {
        let next = if tree.nodes.len() < STATES_SEARCHED_BY_LEVEL {
            waiting.pop_front()
        } else {
            waiting.pop_back()
        };
        let Some(node) = next else { return Ok(None) };
        let settled = settle(tree.nodes[node].state.clone(), Player::Careless, quest)?;
        if settled.is_out_of_danger {
            continue;
        }
        for (choice, after) in
            settled.choices(quest).into_iter().filter(|(_, after)| !quest.ends_play(after.place))
        {
            let child = tree.add(&settle(after.clone(), Player::Careless, quest)?, Some((node, choice)));
            // A lever can be pulled back, so pulling it loses nothing.
            let is_lever = matches!(choice, Move::Use(piece, _) if quest.graph[piece].role == Role::Lever);
            if child.is_some() && !is_lever && !outlooks.can_win(&after, quest)? {
                return Ok(Some((tree.moves_to(node).into_iter().chain([choice]).collect(), after)));
            }
            waiting.extend(child);
        }
    }
}
