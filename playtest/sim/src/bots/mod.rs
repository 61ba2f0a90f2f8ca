//! Players that the computer plays, through the same inputs as people.

mod dungeon;
mod persona;
mod route;

use std::sync::{Arc, Weak};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Choice, Input, Level, PlayerId, Sight, Status};
use dungeon::Delver;
pub use persona::Persona;

/// What a bot does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decision {
    pub input: Input,
    pub choice: Option<Choice>,
}

pub struct Bot {
    mind: Mind,
    /// The level that its plans were made for.
    level: Weak<Level>,
    delver: Delver,
}

/// What a bot takes from one level and mode to the next.
struct Mind {
    persona: Persona,
    leader: Option<PlayerId>,
    rng: ChaCha8Rng,
}

impl Bot {
    pub fn new(persona: Persona, seed: u64) -> Bot {
        let mind = Mind { persona, leader: None, rng: ChaCha8Rng::seed_from_u64(seed) };
        Bot { mind, level: Weak::new(), delver: Delver::default() }
    }

    /// Makes it a teammate, who stays with `leader` and joins fights but starts none. With no leader in
    /// sight it plays by itself.
    pub fn follow(&mut self, leader: Option<PlayerId>) {
        self.mind.leader = leader;
    }

    /// Called once a tick.
    pub fn decide(&mut self, sight: &Sight<'_>) -> Decision {
        if self.level.as_ptr() != Arc::as_ptr(sight.level) {
            (self.level, self.delver) = (Arc::downgrade(sight.level), Delver::default());
        }
        match &sight.status {
            Status::Arena(_) | Status::Duel(_) => Decision::default(),
            Status::Dungeon(status)
            | Status::Endless(crate::modes::endless::EndlessStatus { dungeon: status, .. }) => {
                Decision { input: self.delver.play(sight, status, &mut self.mind), choice: None }
            }
        }
    }
}
