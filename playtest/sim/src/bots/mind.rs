//! The part of a bot that is the same in every mode: who it is, its dice, and when it next looks.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::persona::{Persona, Skill};
use crate::entity::PlayerId;
use crate::time::Tick;

/// What a bot takes from one level and mode to the next.
pub(super) struct BotMind {
    pub(super) persona: Persona,
    pub(super) skill: Skill,
    pub(super) leader: Option<PlayerId>,
    /// Whether it minds standing on another player, which matters only where people watch.
    pub(super) keeps_apart: bool,
    pub(super) rng: ChaCha8Rng,
    pub(super) ticks_to_next_look: Tick,
}

impl BotMind {
    /// Counts one tick, and says whether to look at the world again. Between looks a bot holds its course.
    pub(super) fn looks(&mut self) -> bool {
        let is_due = self.ticks_to_next_look == 0;
        if is_due {
            // An uneven rhythm keeps a party out of step, and spreads its searches over the ticks.
            let reaction = self.skill.reaction;
            self.ticks_to_next_look = self.rng.random_range(reaction - 2..=reaction + 2);
        }
        self.ticks_to_next_look -= 1;
        is_due
    }
}
