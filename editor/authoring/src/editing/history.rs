//! The steps that can be undone and redone.

use std::collections::VecDeque;

use formats::Patch;

use crate::coordinates::DocumentPos;

/// Past this, the oldest steps are forgotten. A stroke takes a few hundred bytes.
const MAX_BYTES: usize = 128 << 20;

#[derive(Debug)]
struct Step {
    label: String,
    place: Option<DocumentPos>,
    patch: Patch,
    bytes: usize,
    /// Names the state of the map after this step.
    state: u64,
}

#[derive(Debug, Default)]
pub struct History {
    steps: VecDeque<Step>,
    applied: usize,
    first_state: u64,
    last_state: u64,
}

impl History {
    /// What each step did, oldest first, including those that are undone.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// One of the tiles that a step changed, if it changed any.
    pub fn place_of(&self, step: usize) -> Option<DocumentPos> {
        self.steps.get(step)?.place
    }

    /// How many of the steps are in effect.
    pub fn applied(&self) -> usize {
        self.applied
    }

    pub fn can_redo(&self) -> bool {
        self.applied < self.steps.len()
    }

    /// A number that is the same whenever undo or redo returns to the same map.
    pub(super) fn state(&self) -> u64 {
        self.applied.checked_sub(1).map_or(self.first_state, |last| self.steps[last].state)
    }

    pub(super) fn push(&mut self, label: String, place: Option<DocumentPos>, patch: Patch) {
        self.push_within(label, place, patch, MAX_BYTES);
    }

    fn push_within(&mut self, label: String, place: Option<DocumentPos>, patch: Patch, max_bytes: usize) {
        let bytes = size_of::<Step>() + label.len() + patch.memory();
        self.last_state += 1;
        self.steps.truncate(self.applied);
        self.steps.push_back(Step { label, place, patch, bytes, state: self.last_state });
        let mut total: usize = self.steps.iter().map(|step| step.bytes).sum();
        while total > max_bytes && self.steps.len() > 1 {
            total -= self.steps[0].bytes;
            self.first_state = self.steps[0].state;
            self.steps.pop_front();
        }
        self.applied = self.steps.len();
    }

    /// Takes one step towards having `applied` steps in effect, and returns the change to make.
    pub(super) fn step_towards(&mut self, applied: usize) -> Option<Patch> {
        if applied < self.applied {
            self.applied -= 1;
            return Some(self.steps[self.applied].patch.inverse());
        }
        let step = self.steps.get(self.applied).filter(|_| applied > self.applied)?;
        self.applied += 1;
        Some(step.patch.clone())
    }
}

#[cfg(test)]
mod tests {
    use formats::{Map, Pos, Tile};

    use super::*;

    #[test]
    fn past_its_memory_limit_the_oldest_steps_are_forgotten() {
        let patch = Patch::set_tiles(&Map::new(4, 4).unwrap(), [(Pos::ZERO, Tile::Wall)]);
        let mut history = History::default();
        for label in ["a", "b", "c"] {
            let limit = 2 * (size_of::<Step>() + label.len() + patch.memory());
            history.push_within(label.into(), None, patch.clone(), limit);
        }
        assert_eq!(history.labels().collect::<Vec<_>>(), ["b", "c"]);
        while history.step_towards(0).is_some() {}
        assert_ne!(history.state(), History::default().state());
    }

    #[test]
    fn details_count_against_the_limit() {
        let map = Map::new(4, 4).unwrap();
        let mut named = map.clone();
        named.details_mut().name = Some("x".repeat(6000));
        let mut history = History::default();
        for label in ["a", "b"] {
            history.push_within(label.into(), None, Patch::between(&map, &named, Pos::ZERO), 10_000);
        }
        assert_eq!(history.labels().collect::<Vec<_>>(), ["b"]);
    }
}
