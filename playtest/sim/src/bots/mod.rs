//! Players that the computer plays, through the same inputs as people.

use crate::combat::{can_reach, lead};
use crate::{Choice, Input, Pose, Role, Sight};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Persona {
    Rusher,
    #[default]
    Explorer,
    Novice,
}

/// What a bot does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decision {
    pub input: Input,
    pub choice: Option<Choice>,
}

pub struct Bot {
    rng: rand_chacha::ChaCha8Rng,
    walk: [i8; 2],
}

impl Bot {
    pub fn new(_persona: Persona, seed: u64) -> Bot {
        Bot { rng: rand::SeedableRng::seed_from_u64(seed), walk: [0, 0] }
    }

    /// Called once a tick. It wanders, and shoots at what it sees.
    pub fn decide(&mut self, sight: &Sight<'_>) -> Decision {
        use rand::RngExt;
        if self.rng.random_ratio(1, 30) {
            self.walk = [(); 2].map(|()| self.rng.random_range(-1..=1));
        }
        let pos = sight.body.pos;
        let mut enemies =
            sight.entities.iter().filter(|entity| entity.role == Role::Enemy && entity.pose != Pose::Dead);
        let target = enemies.find(|enemy| can_reach(sight.level, pos, enemy.pos));
        let aim = target.map(|enemy| lead(pos, enemy.pos, enemy.velocity, sight.level.rules.bow.speed));
        let input = Input {
            walk: self.walk,
            aim: aim.unwrap_or_default(),
            attack: aim.is_some(),
            ..Input::default()
        };
        Decision { input, choice: None }
    }
}
