//! Duel mode: roam as a creature, and challenge players and CPUs to five rounds of elements.

mod battle;
mod challenge;
mod creature;
mod ground;

use std::collections::BTreeMap;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, offset_of, tile_at};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use battle::Battle;
pub use battle::{BattlePhase, BattleStatus, BattleVerdict, Order};
pub use creature::{Creature, Element, ROUNDS};
use ground::SpawnGround;
pub(super) use ground::lack_of_space;

use super::{Mode, Status};
use crate::movement::{Body, Mobility};
use crate::time::Tick;
use crate::world::{Player, World};
use crate::{Choice, Entity, EntityId, PlayerId, Pose, Role};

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

/// What one player's HUD shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelStatus {
    /// None until the player has picked one; until then it is not in the world.
    pub creature: Option<Creature>,
    pub appeared_at: Tick,
    /// No safe spot was found, and the player is to be told so.
    pub appeared_in_danger: bool,
    pub shielded_until: Tick,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub battle: Option<BattleStatus>,
}

/// A player or a CPU.
#[derive(Default)]
struct Duellist {
    /// Kept up in all but the battle, which is looked up.
    status: DuelStatus,
    /// Where a CPU stands.
    post: Option<Vec2>,
    /// The battle that it is in, by the id of that battle's first side.
    battle: Option<EntityId>,
}

struct Duel {
    ground: SpawnGround,
    duellists: BTreeMap<EntityId, Duellist>,
    battles: BTreeMap<EntityId, Battle>,
    /// Pairs that have fought and not yet walked apart.
    lingering: Vec<[EntityId; 2]>,
    /// Dice of their own, so that the CPUs stand where the editor shows them whoever has joined before.
    opponents_dice: ChaCha8Rng,
}

impl Duel {
    fn new(world: &mut World) -> Duel {
        let (duellists, battles, lingering) = Default::default();
        Duel {
            ground: SpawnGround::of(&world.level),
            duellists,
            battles,
            lingering,
            opponents_dice: ChaCha8Rng::from_rng(&mut world.rng),
        }
    }

    fn pos_of(&self, world: &World, id: EntityId) -> Option<Vec2> {
        self.duellists.get(&id)?.post.or_else(|| Some(world.players.get(&id.player()?)?.body.pos))
    }

    fn others_than(&self, world: &World, id: EntityId) -> Vec<Vec2> {
        self.duellists
            .keys()
            .filter(|&&other| other != id)
            .filter_map(|&other| self.pos_of(world, other))
            .collect()
    }

    fn bring_opponents(&mut self, world: &mut World) {
        let mut posts: Vec<_> = self.duellists.values().filter_map(|duellist| duellist.post).collect();
        while posts.len() < world.level.rules.duel.opponents as usize
            && let Some(post) = self.ground.spot(&posts, &mut self.opponents_dice).map(middle_of)
        {
            posts.push(post);
            let creature = Some(Creature::ALL[self.opponents_dice.random_range(0..Creature::ALL.len())]);
            let status = DuelStatus { creature, ..DuelStatus::default() };
            self.duellists.insert(world.ids.next(), Duellist { status, post: Some(post), battle: None });
        }
    }

    /// Says whether the spot is a safe one.
    fn place(&self, world: &mut World, id: PlayerId) -> bool {
        let others = self.others_than(world, id.into());
        let spot = self.ground.spot(&others, &mut world.rng);
        if let Some((player, tile)) = world.players.get_mut(&id).zip(spot) {
            player.body = Body::at(&world.level, tile);
        }
        spot.is_some_and(|tile| self.ground.is_safe(middle_of(tile), &others))
    }

    fn appear(&mut self, world: &mut World, id: PlayerId, creature: Creature) {
        // Others may have come near the spot while the player was picking.
        let is_safe = self
            .pos_of(world, id.into())
            .is_some_and(|pos| self.ground.is_safe(pos, &self.others_than(world, id.into())));
        let appeared_in_danger = !is_safe && !self.place(world, id);
        let status = DuelStatus {
            creature: Some(creature),
            appeared_at: world.tick,
            appeared_in_danger,
            ..DuelStatus::default()
        };
        self.duellists.entry(id.into()).or_default().status = status;
        set_roaming(world, id.into(), true);
    }

    fn looks(duellist: &Duellist, entity: Entity, tick: Tick) -> Option<Entity> {
        let resting = if tick < duellist.status.shielded_until { Pose::Shielded } else { entity.pose };
        Some(Entity {
            look: duellist.status.creature? as u8,
            pose: duellist.battle.map_or(resting, |_| Pose::Busy),
            ..entity
        })
    }
}

fn set_roaming(world: &mut World, id: EntityId, is_roaming: bool) {
    if let Some(player) = id.player().and_then(|id| world.players.get_mut(&id)) {
        player.mobility = Mobility {
            speed: if is_roaming { world.level.rules.player.speed } else { 0.0 },
            ..Mobility::STILL
        };
    }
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
