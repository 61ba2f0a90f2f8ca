//! What one search is about.

use super::graph::{Direction, Edge, Graph, PlaceSet};
use super::places::PlaceId;
use super::state::Budget;
use crate::things::ThingIndex;

/// Where play is heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The boss's room, where play ends.
    Boss,
    /// Any exit. The boss's room is then a room like any other.
    Exit,
    /// A place that a player could be in before the map ends.
    Place(PlaceId),
}

/// A graph, where play on it is heading, and the work that may be spent on it.
#[derive(Clone, Copy)]
pub(super) struct Quest<'a> {
    pub(super) graph: &'a Graph,
    pub(super) goal: Goal,
    /// Whether play ends in the boss's room, so that nothing beyond it is reached.
    pub(super) ends_at_boss: bool,
    /// A barrier that is never passed, to learn whether it is needed.
    pub(super) shunned: Option<ThingIndex>,
    pub(super) budget: &'a Budget,
}

impl Quest<'_> {
    pub(super) fn is_goal(&self, place: PlaceId) -> bool {
        match self.goal {
            Goal::Boss => self.graph[place].is_boss_room,
            Goal::Exit => self.graph[place].exit.is_some(),
            Goal::Place(wanted) => place == wanted,
        }
    }

    pub(super) fn ends_play(&self, place: PlaceId) -> bool {
        self.ends_at_boss && self.graph[place].is_boss_room
    }

    /// Whether the edge could ever be taken, with every barrier open.
    #[inline]
    pub(super) fn allows(&self, edge: &Edge) -> bool {
        !self.ends_play(edge.from) && (self.shunned.is_none() || self.graph[edge.to].barrier != self.shunned)
    }

    pub(super) fn flood(
        &self,
        starts: impl IntoIterator<Item = PlaceId>,
        open: impl Fn(&Edge) -> bool,
    ) -> PlaceSet {
        self.graph.flood(starts, Direction::Forwards, self.budget, |edge| self.allows(edge) && open(edge))
    }

    pub(super) fn flood_back(&self, end: PlaceId, open: impl Fn(&Edge) -> bool) -> PlaceSet {
        self.graph.flood([end], Direction::Backwards, self.budget, |edge| self.allows(edge) && open(edge))
    }
}
