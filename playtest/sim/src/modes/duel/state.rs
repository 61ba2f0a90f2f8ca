//! A duel in play: who is in it, and where they appear.

use std::collections::BTreeMap;

use glam::Vec2;
use level::grid::middle_of;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::battle::Battle;
use super::ground::SpawnGround;
use crate::creature::Creature;
use crate::entity::{Entity, EntityId, PlayerId, Pose};
use crate::movement::{Body, Mobility};
use crate::status::DuelStatus;
use crate::time::Tick;
use crate::world::World;

/// A player or a CPU.
#[derive(Default)]
pub(super) struct Duellist {
    /// Kept up in all but the battle, which is looked up.
    pub(super) status: DuelStatus,
    /// Where a CPU stands.
    pub(super) post: Option<Vec2>,
    /// The battle that it is in, by the id of that battle's first side.
    pub(super) battle: Option<EntityId>,
}

pub(super) struct Duel {
    pub(super) ground: SpawnGround,
    pub(super) duellists: BTreeMap<EntityId, Duellist>,
    pub(super) battles: BTreeMap<EntityId, Battle>,
    /// Pairs that have fought and not yet walked apart.
    pub(super) lingering: Vec<[EntityId; 2]>,
    /// Dice of their own, so that the CPUs stand where the editor shows them whoever has joined before.
    pub(super) opponents_dice: ChaCha8Rng,
}

impl Duel {
    pub(super) fn new(world: &mut World) -> Duel {
        let (duellists, battles, lingering) = Default::default();
        Duel {
            ground: SpawnGround::of(&world.level),
            duellists,
            battles,
            lingering,
            opponents_dice: ChaCha8Rng::from_rng(&mut world.rng),
        }
    }

    pub(super) fn pos_of(&self, world: &World, id: EntityId) -> Option<Vec2> {
        self.duellists.get(&id)?.post.or_else(|| Some(world.players.get(&id.player()?)?.body.pos))
    }

    pub(super) fn others_than(&self, world: &World, id: EntityId) -> Vec<Vec2> {
        self.duellists
            .keys()
            .filter(|&&other| other != id)
            .filter_map(|&other| self.pos_of(world, other))
            .collect()
    }

    pub(super) fn bring_opponents(&mut self, world: &mut World) {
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
    pub(super) fn place(&self, world: &mut World, id: PlayerId) -> bool {
        let others = self.others_than(world, id.into());
        let spot = self.ground.spot(&others, &mut world.rng);
        if let Some((player, tile)) = world.players.get_mut(&id).zip(spot) {
            player.body = Body::at(&world.level, tile);
        }
        spot.is_some_and(|tile| self.ground.is_safe(middle_of(tile), &others))
    }

    pub(super) fn appear(&mut self, world: &mut World, id: PlayerId, creature: Creature) {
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

    pub(super) fn looks(duellist: &Duellist, entity: Entity, tick: Tick) -> Option<Entity> {
        let resting = if tick < duellist.status.shielded_until { Pose::Shielded } else { entity.pose };
        Some(Entity {
            look: duellist.status.creature? as u8,
            pose: duellist.battle.map_or(resting, |_| Pose::Busy),
            ..entity
        })
    }
}

pub(super) fn set_roaming(world: &mut World, id: EntityId, is_roaming: bool) {
    if let Some(player) = id.player().and_then(|id| world.players.get_mut(&id)) {
        player.mobility = Mobility {
            speed: if is_roaming { world.level.rules.player.speed } else { 0.0 },
            ..Mobility::STILL
        };
    }
}
