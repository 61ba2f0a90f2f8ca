//! Who comes to battle with whom, and what follows when it is over.

use glam::Vec2;
use rand::seq::SliceRandom;

use super::battle::{Battle, Contestant};
use super::state::{Duel, set_roaming};
use crate::entity::EntityId;
use crate::modes::pairs::close_pairs;
use crate::status::BattleVerdict;
use crate::time::ticks;
use crate::world::World;

/// Beyond the challenge distance, so that a shuffle at its edge does not count as parting.
const PARTING_MARGIN: f32 = 0.5;

impl Duel {
    /// Of two who reach one rival in the same tick, the nearer gets the battle.
    pub(super) fn start_battles(&mut self, world: &mut World) {
        let reach = world.level.rules.duel.challenge_distance;
        let mut lingering = std::mem::take(&mut self.lingering);
        lingering.retain(|&[a, b]| {
            self.pos_of(world, a)
                .zip(self.pos_of(world, b))
                .is_some_and(|(a, b)| a.distance(b) <= reach + PARTING_MARGIN)
        });
        self.lingering = lingering;

        let open = self.duellists.keys().filter(|&&id| self.is_open_to_challenge(world, id));
        let (ids, places): (Vec<EntityId>, Vec<Vec2>) =
            open.filter_map(|&id| Some((id, self.pos_of(world, id)?))).unzip();
        for (a, b) in close_pairs(&places, reach) {
            let pair = [ids[a], ids[b]];
            if pair.iter().any(|id| id.player().is_some())
                && pair.iter().all(|&id| self.is_open_to_challenge(world, id))
                && !self.lingering.contains(&pair)
                && world.level.is_open_between(places[a], places[b])
            {
                self.begin(world, pair);
            }
        }
    }

    fn is_open_to_challenge(&self, world: &World, id: EntityId) -> bool {
        let duellist = &self.duellists[&id];
        let player = id.player().and_then(|id| world.players.get(&id));
        duellist.status.creature.is_some()
            && duellist.battle.is_none()
            && world.tick >= duellist.status.shielded_until
            && player.is_none_or(|player| !player.is_away && !player.is_invulnerable)
    }

    fn begin(&mut self, world: &mut World, pair: [EntityId; 2]) {
        let sides = pair.map(|id| {
            let duellist = self.duellists.get_mut(&id)?;
            let creature = duellist.status.creature?;
            duellist.battle = Some(pair[0]);
            set_roaming(world, id, false);
            let order = duellist.post.map(|_| {
                let mut order = creature.attacks();
                order.shuffle(&mut world.rng);
                order
            });
            Some(Contestant { id, creature, order })
        });
        if let [Some(first), Some(second)] = sides {
            self.battles.insert(pair[0], Battle::new([first, second], world.tick, &world.level.rules.duel));
        }
    }

    pub(super) fn end_battles(&mut self, world: &mut World) {
        let rules = &world.level.rules.duel;
        let shielded_until = world.tick + ticks(rules.shield_seconds);
        let ended: Vec<_> =
            self.battles.extract_if(.., |_, battle| battle.advance(world.tick, rules)).collect();
        for (_, battle) in ended {
            let pair = [battle.sides[0].id, battle.sides[1].id];
            self.lingering.push(pair);
            for (side, id) in pair.into_iter().enumerate() {
                let Some(duellist) = self.duellists.get_mut(&id) else { continue };
                let status = &mut duellist.status;
                match battle.verdict(side) {
                    Some(BattleVerdict::Won) => status.wins += 1,
                    Some(BattleVerdict::Lost) => status.losses += 1,
                    _ => status.draws += 1,
                }
                (duellist.battle, status.shielded_until) = (None, shielded_until);
                if let Some(player) = id.player().and_then(|id| world.players.get_mut(&id)) {
                    player.score = status.wins;
                }
                set_roaming(world, id, true);
            }
        }
    }
}
