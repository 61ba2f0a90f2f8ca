//! The bookkeeping of the search for a corridor's route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use formats::{Pos, Rect};

pub(super) fn index_in(field: Rect, pos: Pos) -> usize {
    ((pos.x - field.min.x) * field.height() + pos.y - field.min.y) as usize
}

/// A cost that no way from a corner to a goal can be under. The cheapest goal is reckoned apart from the rest,
/// since it is usually far cheaper, and that draws the search straight to it.
pub(super) struct Guess {
    /// Each a rectangle of goals, and the least that one of them costs.
    goals: [(Rect, u32); 2],
    least_step: u32,
}

impl Guess {
    /// `costs` holds the cost and the corner of each goal.
    pub(super) fn of(mut costs: Vec<(u32, Pos)>, least_step: u32) -> Option<Guess> {
        costs.sort_unstable();
        let (least, cheapest) = *costs.first()?;
        let all = costs.iter().map(|&(_, at)| Rect::new(at, 1, 1)).fold(Rect::default(), Rect::union);
        let next_least = costs.get(1).map_or(least, |next| next.0);
        Some(Guess { goals: [(Rect::new(cheapest, 1, 1), least), (all, next_least)], least_step })
    }

    fn from(&self, at: Pos) -> u32 {
        let to = |(goals, cost): (Rect, u32)| {
            let x = (goals.min.x - at.x).max(at.x + 1 - goals.max.x).max(0);
            let y = (goals.min.y - at.y).max(at.y + 1 - goals.max.y).max(0);
            (x + y) as u32 * self.least_step + cost
        };
        to(self.goals[0]).min(to(self.goals[1]))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State {
    pub(super) corner: Pos,
    pub(super) is_vertical: bool,
    /// Whether it has run along the leg that it must follow, if there is one.
    pub(super) has_passed: bool,
}

/// The states that have been reached, and which to go on from. Each is known by a number.
pub(super) struct Frontier {
    field: Rect,
    /// Zero until it is reached, so that untouched memory costs nothing.
    costs: Vec<u32>,
    /// One more than the number of the state before it.
    came_from: Vec<u32>,
    /// With the guess at its whole cost first, and its cost so far second.
    waiting: BinaryHeap<(Reverse<u32>, u32, u32)>,
}

impl Frontier {
    pub(super) fn over(field: Rect) -> Frontier {
        let states = (field.width() * field.height()) as usize * 4;
        Frontier { field, costs: vec![0; states], came_from: vec![0; states], waiting: BinaryHeap::new() }
    }

    fn number(&self, state: State) -> usize {
        index_in(self.field, state.corner) * 4
            + usize::from(state.is_vertical) * 2
            + usize::from(state.has_passed)
    }

    fn state(&self, number: u32) -> State {
        let (place, height) = (number as i32 / 4, self.field.height());
        let corner = self.field.min + Pos::new(place / height, place % height);
        State { corner, is_vertical: number & 2 != 0, has_passed: number & 1 != 0 }
    }

    pub(super) fn offer(&mut self, state: State, cost: u32, before: Option<State>, guess: &Guess) {
        let number = self.number(state);
        if self.costs[number] == 0 || cost < self.costs[number] {
            self.costs[number] = cost;
            self.came_from[number] = before.map_or(0, |before| self.number(before) as u32 + 1);
            self.waiting.push((Reverse(cost + guess.from(state.corner)), cost, number as u32));
        }
    }

    pub(super) fn take_cheapest_below(&mut self, limit: u32) -> Option<(State, u32)> {
        loop {
            let (_, cost, number) = self.waiting.pop().filter(|&(Reverse(guess), ..)| guess < limit)?;
            if self.costs[number as usize] == cost {
                return Some((self.state(number), cost));
            }
        }
    }

    pub(super) fn before(&self, state: State) -> Option<State> {
        Some(self.state(self.came_from[self.number(state)].checked_sub(1)?))
    }
}
