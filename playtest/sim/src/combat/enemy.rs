//! An enemy: a body, and a brain that moves it.

use formats::{Pos, Tile};
use glam::Vec2;
use level::Level;
use level::grid::middle_of;
use level::kit::enemies::{SUMMONS_BY_GENERATION, SpeciesId};
use level::layout::RoomId;
use level::things::ThingFlags;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::state::CombatState;
use super::targets::{Target, Team, Wielder};
use crate::entity::{Entity, EntityId, EntityIds, Pose, Role};
use crate::movement::Obstacles;
use crate::movement::collision::glide;
use crate::time::{SECONDS_PER_TICK, Tick, ticks};

pub(super) const ENEMY_HALF_SIDE: f32 = 0.35;

/// How an enemy fights: as its species is defined, unless a mode brings a boss of its own.
pub(crate) trait Brain: Send {
    /// Called every tick while a player is in the room.
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>);

    /// Called once, as it is slain.
    fn die(&mut self, _: &mut EnemyBody, _: &mut EnemyContext<'_>) {}

    /// The last player has gone, and it will not act until one is back.
    fn pause(&mut self) {}

    /// A missile that it keeps track of itself.
    fn missile(&self) -> Option<Entity> {
        None
    }
}

pub(crate) struct Enemy {
    pub(crate) body: EnemyBody,
    pub(crate) brain: Box<dyn Brain>,
}

impl Enemy {
    pub(crate) fn new(
        id: EntityId,
        species: SpeciesId,
        tile: Pos,
        health: f32,
        brain: Box<dyn Brain>,
    ) -> Enemy {
        let looks = Entity {
            id,
            role: Role::Enemy,
            look: species.0,
            pos: middle_of(tile),
            facing: Vec2::X,
            ..Entity::default()
        };
        Enemy {
            body: EnemyBody {
                looks,
                species,
                health,
                full_health: health,
                bulk: 0.0,
                is_boss: false,
                holds: false,
                generation: 0,
                summons_left: SUMMONS_BY_GENERATION[0],
                intent: Intent::default(),
            },
            brain,
        }
    }
}

/// What an enemy last decided. Deciding costs searches, so it is done a few times a second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub(super) target: Option<EntityId>,
    pub(crate) sees_target: bool,
    /// The way to the target, round obstacles.
    pub(crate) approach: Vec2,
    /// Away from enemies that are too close.
    pub(super) elbow_room: Vec2,
}

pub(crate) struct EnemyBody {
    pub(crate) looks: Entity,
    pub(crate) species: SpeciesId,
    pub(crate) health: f32,
    pub(crate) full_health: f32,
    /// That of its species.
    pub(super) bulk: f32,
    /// Its death wins the map. Another of the same species is an enemy like any other.
    pub(crate) is_boss: bool,
    /// It never leaves its place.
    pub(super) holds: bool,
    /// 0 unless it was summoned.
    pub(super) generation: usize,
    pub(super) summons_left: u32,
    pub(crate) intent: Intent,
}

/// What an enemy acts on.
pub(crate) struct EnemyContext<'a> {
    pub(crate) level: &'a Level,
    pub(crate) flags: &'a ThingFlags,
    pub(crate) room: RoomId,
    /// The nearest player.
    pub(crate) target: Target,
    pub(crate) combat: &'a mut CombatState,
    pub(crate) rng: &'a mut ChaCha8Rng,
    pub(crate) ids: &'a mut EntityIds,
    pub(super) summons: &'a mut Vec<Summons>,
}

/// An enemy that the chamber is to add.
pub(super) struct Summons {
    /// With none, it is drawn by the shares.
    pub(super) species: Option<SpeciesId>,
    pub(super) beside: Vec2,
    pub(super) generation: usize,
}

impl<'a> EnemyContext<'a> {
    pub(crate) fn obstacles(&self) -> Obstacles<'a> {
        Obstacles { level: self.level, flags: self.flags }
    }
}

#[inline]
pub(super) fn may_stand(obstacles: Obstacles<'_>, room: RoomId, tile: Pos) -> bool {
    is_within(obstacles.level, room, tile) && !obstacles.is_pit_or_crate(tile)
}

/// Enemies stay in their room and on the markers in it.
#[inline]
pub(super) fn is_within(level: &Level, room: RoomId, tile: Pos) -> bool {
    match level.map.tile(tile) {
        Tile::Floor => level.layout.room_at(tile) == Some(room),
        tile => !tile.blocks_shots(),
    }
}

impl EnemyBody {
    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub(crate) fn health_share(&self) -> f32 {
        self.health / self.full_health
    }

    pub(crate) fn entity(&self) -> Entity {
        Entity { health: self.health_share(), ..self.looks }
    }

    pub(crate) fn wielder(&self, room: RoomId) -> Wielder {
        Wielder {
            id: self.looks.id,
            species: Some(self.species),
            team: Team::Enemies,
            room: Some(room),
            pos: self.looks.pos,
            facing: self.looks.facing,
        }
    }

    pub(super) fn target(&self, room: RoomId) -> Target {
        let Entity { id, pos, velocity, pose, .. } = self.looks;
        Target {
            room,
            team: Team::Enemies,
            id,
            pos,
            velocity,
            bulk: self.bulk,
            is_dodging: pose == Pose::Sliding,
        }
    }

    pub(super) fn move_at(&mut self, velocity: Vec2, context: &EnemyContext<'_>) {
        if self.holds {
            return;
        }
        let from = self.looks.pos;
        let is_solid = |tile| !may_stand(context.obstacles(), context.room, tile);
        self.looks.pos = glide(from, ENEMY_HALF_SIDE, velocity * SECONDS_PER_TICK, is_solid);
        self.looks.velocity = (self.looks.pos - from) / SECONDS_PER_TICK;
    }

    pub(super) fn distance_to_target(&self, context: &EnemyContext<'_>) -> f32 {
        self.looks.pos.distance(context.target.pos)
    }

    /// Follows an edit of the kit or the game numbers, keeping the share of its health. Says whether its species
    /// is still there.
    pub(super) fn follow_species(&mut self, old: &Level, new: &Level) -> bool {
        let before = &old.rules.species[self.species];
        let Some(now) = new.rules.species.named(&before.name) else { return false };
        if now.health != before.health && now.id != new.rules.species.doppelganger().id {
            (self.health, self.full_health) = (self.health_share() * now.health, now.health);
        }
        (self.species, self.looks.look, self.bulk) = (now.id, now.id.0, now.bulk());
        true
    }
}

/// Paces an attack. The first comes after half to one and a half intervals, so that a room does not
/// fire in one volley, nor the moment that a player comes in.
#[derive(Default)]
pub(super) struct Reload(Option<Tick>);

impl Reload {
    /// Counts one tick, and says whether to attack now.
    pub(super) fn fires(&mut self, interval: f32, wanted: bool, rng: &mut ChaCha8Rng) -> bool {
        let left = self.0.get_or_insert_with(|| ticks(interval * rng.random_range(0.5..1.5)));
        *left = left.saturating_sub(1);
        let fires = *left == 0 && wanted;
        if fires {
            *left = ticks(interval);
        }
        fires
    }
}
