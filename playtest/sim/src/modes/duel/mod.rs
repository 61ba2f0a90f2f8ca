//! Duel mode: roam as a creature, and challenge players and CPUs to five rounds of elements.

mod battle;
mod challenge;
mod ground;
mod state;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, offset_of, tile_at};

use ground::SpawnGround;
pub(super) use ground::lack_of_space;
use state::{Duel, Duellist, set_roaming};

use super::mode::Mode;
use crate::creature::{Creature, ROUNDS};
use crate::entity::{Entity, PlayerId, Role};
use crate::input::Choice;
use crate::status::{DuelStatus, Status};
use crate::world::{Player, World};

pub(super) fn start(world: &mut World) -> Box<dyn Mode> {
    Box::new(Duel::new(world))
}

const WHICH_CREATURE: u8 = 0;
const WHICH_ORDER: u8 = 1;

/// The answer that a newcomer gives first.
pub fn pick_creature(creature: Creature) -> Choice {
    Choice { question: WHICH_CREATURE, picks: [creature as u8, 0, 0, 0, 0, 0, 0, 0] }
}

/// The answer in a battle: for each round, an index into the creature's [`attacks`](Creature::attacks).
pub fn order_attacks([a, b, c, d, e]: [u8; ROUNDS]) -> Choice {
    Choice { question: WHICH_ORDER, picks: [a, b, c, d, e, 0, 0, 0] }
}

impl Mode for Duel {
    fn join(&mut self, world: &mut World, player: PlayerId) {
        if world.players[&player].is_human {
            self.bring_opponents(world);
        }
        self.place(world, player);
        self.duellists.insert(player.into(), Duellist::default());
    }

    fn leave(&mut self, world: &mut World, player: PlayerId) {
        let battle = self
            .duellists
            .remove(&player.into())
            .and_then(|duellist| self.battles.get_mut(&duellist.battle?));
        if let Some(battle) = battle
            && let Some(side) = battle.side_of(player.into())
        {
            battle.forfeit(side, world.tick, &world.level.rules.duel);
        }
    }

    fn choose(&mut self, world: &mut World, player: PlayerId, choice: Choice) {
        let Some(duellist) = self.duellists.get(&player.into()) else { return };
        let [a, b, c, d, e, ..] = choice.picks;
        match (choice.question, duellist.status.creature, Creature::ALL.get(usize::from(a))) {
            (WHICH_CREATURE, None, Some(&creature)) => self.appear(world, player, creature),
            (WHICH_ORDER, ..) => {
                if let Some(battle) = duellist.battle.and_then(|key| self.battles.get_mut(&key))
                    && let Some(side) = battle.side_of(player.into())
                {
                    battle.choose(side, [a, b, c, d, e]);
                }
            }
            _ => {}
        }
    }

    fn step(&mut self, world: &mut World) {
        self.end_battles(world);
        self.start_battles(world);
    }

    fn edited(&mut self, world: &mut World, _: &Level, shift: Pos) {
        self.ground = SpawnGround::of(&world.level);
        for (&id, duellist) in &mut self.duellists {
            let moved = duellist.post.map(|post| post + offset_of(shift));
            duellist.post =
                moved.map(|post| world.level.nearest_reachable(tile_at(post)).map_or(post, middle_of));
            set_roaming(world, id, duellist.status.creature.is_some() && duellist.battle.is_none());
        }
        if world.players.values().any(|player| player.is_human) {
            self.bring_opponents(world);
        }
    }

    fn entities(&self, world: &World, entities: &mut Vec<Entity>) {
        entities.extend(self.duellists.iter().filter_map(|(&id, duellist)| {
            let entity = match duellist.post {
                Some(pos) => Entity {
                    id,
                    role: Role::Opponent,
                    pos,
                    facing: Vec2::NEG_X,
                    health: 1.0,
                    ..Entity::default()
                },
                None => world.players.get(&id.player()?).filter(|player| !player.is_away)?.entity(),
            };
            Duel::looks(duellist, entity, world.tick)
        }));
    }

    fn status(&self, _: &World, player: &Player) -> Status {
        let duellist = self.duellists.get(&player.id.into());
        let battle = duellist.and_then(|duellist| self.battles.get(&duellist.battle?));
        let battle = battle.and_then(|battle| Some(battle.status(battle.side_of(player.id.into())?)));
        Status::Duel(DuelStatus { battle, ..duellist.map(|duellist| duellist.status).unwrap_or_default() })
    }
}
