//! Players that the computer plays, through the same inputs as people.

mod arena;
mod cheapest;
mod duel;
mod dungeon;
mod mind;
mod navigator;
mod persona;
mod route;

use std::sync::{Arc, Weak};

use level::Level;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use duel::DuelBot;
use dungeon::DungeonBot;
use mind::BotMind;
use navigator::Navigator;
pub use persona::{Persona, Reflexes};

use crate::entity::PlayerId;
use crate::game::Sight;
use crate::input::{Choice, Input};
use crate::status::{EndlessStatus, Status};

/// What a bot does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decision {
    pub input: Input,
    pub choice: Option<Choice>,
}

pub struct Bot {
    mind: BotMind,
    /// The level that its plans were made for.
    level: Weak<Level>,
    plans: Plans,
}

#[derive(Default)]
struct Plans {
    dungeon_bot: DungeonBot,
    navigator: Navigator,
    duel_bot: DuelBot,
}

impl Bot {
    pub fn new(persona: Persona, seed: u64) -> Bot {
        let mind = BotMind {
            persona,
            skill: persona.skill(),
            leader: None,
            keeps_apart: false,
            rng: ChaCha8Rng::seed_from_u64(seed),
            ticks_to_next_look: 0,
        };
        Bot { mind, level: Weak::new(), plans: Plans::default() }
    }

    /// With none, it keeps its persona's.
    #[must_use]
    pub(crate) fn with_reflexes(mut self, reflexes: Option<Reflexes>) -> Bot {
        if let Some(reflexes) = reflexes {
            self.mind.skill = self.mind.skill.with(reflexes);
        }
        self
    }

    /// One that plays beside people, and does not stand on them or on the others.
    pub fn teammate(seed: u64) -> Bot {
        let mut bot = Bot::new(Persona::Explorer, seed);
        bot.mind.keeps_apart = true;
        bot
    }

    /// Makes it a teammate in a dungeon, who stays with `leader` and joins fights but starts none. With no leader in
    /// sight it plays by itself.
    pub fn follow(&mut self, leader: Option<PlayerId>) {
        self.mind.leader = leader;
    }

    /// Called once a tick.
    pub fn decide(&mut self, sight: &Sight<'_>) -> Decision {
        if self.level.as_ptr() != Arc::as_ptr(sight.level) {
            (self.level, self.plans) = (Arc::downgrade(sight.level), Plans::default());
        }
        let (mind, Plans { dungeon_bot, navigator, duel_bot }) = (&mut self.mind, &mut self.plans);
        match &sight.status {
            Status::Dungeon(status) | Status::Endless(EndlessStatus { dungeon: status, .. }) => {
                Decision { input: dungeon_bot.play(sight, status, mind), choice: None }
            }
            Status::Arena(_) => {
                if mind.looks() {
                    arena::look(navigator, sight, mind);
                }
                Decision { input: navigator.input(sight), choice: None }
            }
            Status::Duel(status) => {
                let choice = mind.looks().then(|| duel_bot.look(navigator, sight, status, mind)).flatten();
                Decision { input: navigator.input(sight), choice }
            }
        }
    }
}
