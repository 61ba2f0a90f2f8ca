//! A bot in a duel: it picks a creature, goes from rival to rival, and orders its attacks.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::mind::BotMind;
use super::navigator::Navigator;
use super::persona::Persona;
use crate::creature::Creature;
use crate::entity::{Entity, EntityId, Pose, Role};
use crate::game::Sight;
use crate::input::Choice;
use crate::modes::duel::{order_attacks, pick_creature};
use crate::status::{BattlePhase, DuelStatus};

/// The chance, at each look, that it has made up its mind, so that it takes a moment as people do.
const DECISIVENESS: f64 = 0.2;

#[derive(Default)]
pub(super) struct DuelBot {
    /// Its latest rivals, whom it leaves alone. The last is the newest.
    met: Vec<EntityId>,
}

/// How many rivals it remembers, and how far it goes for a new one, in tiles.
fn appetite(persona: Persona) -> (usize, f32) {
    match persona {
        Persona::Rusher => (1, f32::MAX),
        Persona::Explorer => (5, f32::MAX),
        Persona::Novice => (2, 12.0),
    }
}

impl DuelBot {
    pub(super) fn look(
        &mut self,
        navigator: &mut Navigator,
        sight: &Sight<'_>,
        status: &DuelStatus,
        mind: &mut BotMind,
    ) -> Option<Choice> {
        if status.creature.is_none() {
            return Some(pick_creature(Creature::ALL[mind.rng.random_range(0..Creature::ALL.len())]));
        }
        let (memory, range) = appetite(mind.persona);
        if let Some(battle) = status.battle {
            self.met.retain(|&rival| rival != battle.rival);
            self.met.push(battle.rival);
            self.met.drain(..self.met.len().saturating_sub(memory));
            let BattlePhase::Ordering { mine: None, deadline, .. } = battle.phase else { return None };
            let is_last_chance = sight.tick + 3 * mind.skill.reaction >= deadline;
            // Against a secret order, no order is better than a random one.
            let mut order = std::array::from_fn(|attack| attack as u8);
            order.shuffle(&mut mind.rng);
            return (is_last_chance || mind.rng.random_bool(DECISIVENESS)).then(|| order_attacks(order));
        }
        let distance = |rival: &&Entity| rival.pos.distance(sight.body.pos);
        let others = sight.entities.iter().filter(|entity| {
            matches!(entity.role, Role::Player | Role::Opponent) && entity.id != sight.me.into()
        });
        let rivals = others.filter(|rival| {
            rival.pose == Pose::Ready && !self.met.contains(&rival.id) && distance(rival) < range
        });
        let rival = rivals.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if !rival.is_some_and(|rival| navigator.head_for(sight, rival.pos)) {
            navigator.stroll(sight, mind);
            // Where rivals are few, an old one will do after a while.
            if !self.met.is_empty() && mind.rng.random_ratio(1, 30) {
                self.met.remove(0);
            }
        }
        None
    }
}
