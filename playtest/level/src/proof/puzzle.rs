//! The questions that the editor, the validator and the bots ask of a level's keys and locks.

use std::collections::BTreeSet;

use formats::{Map, Pos};

use super::blocker::{Blocker, blocker};
use super::graph::{Graph, PlaceSet};
use super::places::{PlaceId, Places};
use super::progression::{Progression, progression};
use super::quest::{Goal, Quest};
use super::route::{Hop, Route, Walker};
use super::search::{self, Outlooks};
use super::state::{Budget, OutOfBudget, PieceId, State};
use crate::layout::{Layout, RoomId};
use crate::things::{Behaviour, ThingFlags, ThingIndex, Things};

/// Work for a verdict: a second or two.
const VERDICT_BUDGET: i64 = 200_000_000;
/// Work for a verdict that the editor waits for: a few hundredths of a second.
const QUICK_BUDGET: i64 = 4_000_000;
/// Work for each of the lesser answers, which fall back on less exact ones.
const SIDE_BUDGET: i64 = 10_000_000;
/// Work for a plan, which a bot may ask for often.
const PLAN_BUDGET: i64 = 40_000_000;

#[derive(Clone, Debug)]
pub enum Verdict {
    /// From every state that play can reach, the goal can still be reached.
    Safe,
    /// No order of play reaches the goal. There is no blocker if no way leads there even without barriers.
    Unwinnable(Option<Blocker>),
    /// The goal can be reached, but not once this route has been followed, which ends on this tile.
    SoftLock { route: Route, end: Pos, blocker: Option<Blocker> },
    /// The search ran out of its budget.
    Unproven,
    /// The map has no spawn, or neither a boss nor an exit.
    NothingToProve,
}

#[derive(Debug)]
pub struct Proof {
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub enum Plan {
    Way(Vec<Hop>),
    /// The goal can no longer be reached.
    Stuck,
    /// The search ran out of its budget.
    Unknown,
}

#[derive(Debug)]
pub struct Puzzle {
    places: Places,
    graph: Graph,
    spawn: Option<Pos>,
    /// The boss if there is one, and else any exit.
    goal: Option<Goal>,
    /// Whether play goes on after the boss, to an exit.
    has_exits: bool,
}

impl Puzzle {
    pub(crate) fn of(map: &Map, layout: &Layout) -> Puzzle {
        let places = Places::of(map, layout);
        let has_exits =
            layout.things().iter().any(|(_, thing)| matches!(thing.behaviour, Behaviour::Exit { .. }));
        let goal = layout.boss().map(|_| Goal::Boss).or(has_exits.then_some(Goal::Exit));
        Puzzle { graph: Graph::of(map, layout, &places), places, spawn: layout.spawn(), goal, has_exits }
    }

    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// None where a player cannot stand.
    pub fn place_at(&self, tile: Pos) -> Option<PlaceId> {
        self.places.at(tile)
    }

    /// The first tile of a place, in scan order.
    pub fn tile_of(&self, place: PlaceId) -> Pos {
        self.places.first_tiles[place.index()]
    }

    /// A number for the ground round this tile, up to the nearest barriers. None in a barred door.
    pub fn area_at(&self, tile: Pos) -> Option<u32> {
        self.places.areas.at(tile)
    }

    fn quest<'a>(&'a self, goal: Goal, budget: &'a Budget) -> Quest<'a> {
        let ends_at_boss = goal == Goal::Boss || !self.has_exits;
        Quest { graph: &self.graph, goal, ends_at_boss, shunned: None, budget }
    }

    /// Before anything on the spawn's own tile has fired.
    fn start(&self) -> Option<State> {
        Some(self.graph.state_of(self.place_at(self.spawn?)?, ThingFlags::NONE))
    }

    fn arrived(&self, state: &State) -> State {
        let mut state = state.clone();
        self.graph.arrive(state.place, &mut state);
        state
    }

    /// Whether open barriers and teleporters lead from the one tile to the other as things stand.
    pub fn can_walk(&self, from: Pos, to: Pos, flags: &ThingFlags) -> bool {
        let Some((from, to)) = self.place_at(from).zip(self.place_at(to)) else { return false };
        let (state, budget) = (self.graph.state_of(from, flags), Budget::of(0));
        let quest = Quest { ends_at_boss: false, ..self.quest(Goal::Place(to), &budget) };
        quest.flood([from], |edge| edge.needs.is_none_or(|barrier| state.has(barrier))).contains(to)
    }

    /// A way to the goal with no needless detour, for a player on this tile in a game with these flags.
    pub fn plan(&self, from: Pos, flags: &ThingFlags, goal: Goal) -> Plan {
        let Some(place) = self.place_at(from) else { return Plan::Unknown };
        match self.route(&self.graph.state_of(place, flags), goal) {
            Ok(Some(route)) => Plan::Way(route.hops),
            Ok(None) => Plan::Stuck,
            Err(OutOfBudget) => Plan::Unknown,
        }
    }

    /// A way from the spawn to this tile, if one is found.
    pub fn route_to(&self, tile: Pos) -> Option<Route> {
        self.route(&self.start()?, Goal::Place(self.place_at(tile)?)).ok()?
    }

    fn route(&self, start: &State, goal: Goal) -> Result<Option<Route>, OutOfBudget> {
        let (for_search, for_shortening) = (Budget::of(PLAN_BUDGET), Budget::of(SIDE_BUDGET));
        let Some(moves) = search::way_to_goal(&self.arrived(start), &self.quest(goal, &for_search))? else {
            return Ok(None);
        };
        let quest = self.quest(goal, &for_shortening);
        let mut walker = Walker::shortest(start, moves, &|_| true, &quest, |end| quest.is_goal(end.place));
        walker
            .route
            .hops
            .extend(self.graph[walker.state.place].exit.filter(|_| goal == Goal::Exit).map(Hop::Use));
        Ok(Some(walker.route))
    }

    pub(crate) fn prove(&self) -> Proof {
        self.prove_within(VERDICT_BUDGET).unwrap_or(Proof { verdict: Verdict::Unproven })
    }

    /// What [`prove`](Puzzle::prove) would give, unless that takes long.
    pub(crate) fn prove_quickly(&self) -> Option<Proof> {
        self.prove_within(QUICK_BUDGET)
    }

    fn prove_within(&self, work: i64) -> Option<Proof> {
        let verdict = match self.start().zip(self.goal) {
            Some((start, goal)) => self.verdict(&start, goal, work).ok()?,
            None => Verdict::NothingToProve,
        };
        Some(Proof { verdict })
    }

    fn verdict(&self, start: &State, goal: Goal, work: i64) -> Result<Verdict, OutOfBudget> {
        let budgets = [work, SIDE_BUDGET, SIDE_BUDGET].map(Budget::of);
        let [quest, for_shortening, for_explaining] =
            budgets.each_ref().map(|budget| self.quest(goal, budget));
        let (mut outlooks, first) = (Outlooks::default(), self.arrived(start));
        if !outlooks.can_win(&first, &quest)? {
            return Ok(Verdict::Unwinnable(blocker(&first, &for_explaining)));
        }
        let Some((moves, lost)) = search::way_to_soft_lock(&first, &mut outlooks, &quest)? else {
            return Ok(Verdict::Safe);
        };
        // Picking up more on the way could be the player's rescue.
        let may_pass = |piece: PieceId| lost.has(piece);
        let is_lost = |end: &State| outlooks.can_win(end, &for_shortening) == Ok(false);
        let Walker { route, state, .. } = Walker::shortest(start, moves, &may_pass, &for_shortening, is_lost);
        Ok(Verdict::SoftLock {
            route,
            end: self.tile_of(state.place),
            blocker: blocker(&state, &for_explaining),
        })
    }

    /// What some order of play gets to.
    pub fn reach(&self) -> Option<Reach<'_>> {
        let (start, budget) = (self.arrived(&self.start()?), Budget::of(SIDE_BUDGET));
        let places = search::reach(&start, &self.quest(Goal::Exit, &budget));
        Some(Reach { puzzle: self, places })
    }

    /// The locks whose every side can be reached with no barrier opened.
    pub fn bypassed_locks(&self, things: &Things, map: &Map) -> Vec<ThingIndex> {
        let (Some(start), budget) = (self.start(), Budget::of(0)) else { return Vec::new() };
        let free = self
            .quest(Goal::Exit, &budget)
            .flood([start.place], |edge| edge.needs.is_none_or(|it| start.has(it)));
        let (mut has_two_sides, mut has_shut_side) = (BTreeSet::new(), BTreeSet::new());
        let is_lock =
            |&(_, barrier): &(Pos, ThingIndex)| matches!(things[barrier].behaviour, Behaviour::Lock { .. });
        let mut ways_out = BTreeSet::new();
        for (tile, lock) in things.barriers_within(map.bounds()).filter(is_lock) {
            for beside in tile.neighbours().into_iter().filter(|&beside| things.barrier_at(beside).is_none())
            {
                let Some(place) = self.place_at(beside) else { continue };
                ways_out.insert((lock, beside - tile));
                has_two_sides.extend(ways_out.contains(&(lock, tile - beside)).then_some(lock));
                has_shut_side.extend((!free.contains(place)).then_some(lock));
            }
        }
        has_two_sides.difference(&has_shut_side).copied().collect()
    }

    /// `layout` is the level's own.
    pub fn progression(&self, layout: &Layout) -> Option<Progression> {
        let (start, budget) = (self.arrived(&self.start()?), Budget::of(PLAN_BUDGET));
        Some(progression(&start, &self.places, layout, &self.quest(self.goal.unwrap_or(Goal::Exit), &budget)))
    }
}

pub struct Reach<'a> {
    puzzle: &'a Puzzle,
    places: PlaceSet,
}

impl Reach<'_> {
    pub fn has_tile(&self, tile: Pos) -> bool {
        self.puzzle.place_at(tile).is_some_and(|place| self.places.contains(place))
    }

    pub fn has_room(&self, room: RoomId, layout: &Layout) -> bool {
        layout
            .strips_of(room)
            .flat_map(|strip| self.puzzle.places.along(strip))
            .any(|place| self.places.contains(place))
    }
}
