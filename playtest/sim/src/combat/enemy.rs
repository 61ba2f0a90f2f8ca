//! An enemy: a body that every kind shares, and a brain of its own kind.

use formats::{Pos, Tile};
use glam::Vec2;
use level::Level;
use level::grid::middle_of;
use level::layout::RoomId;
use level::things::ThingFlags;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::shot::{Missile, Shot, ShotKind, Trajectory};
use super::species::Species;
use super::state::CombatState;
use super::targets::{Target, Team, Wielder};
use crate::entity::{Entity, EntityId, EntityIds, Pose, Role};
use crate::movement::Obstacles;
use crate::movement::collision::glide;
use crate::time::{SECONDS_PER_TICK, Tick, ticks};

pub(super) const ENEMY_HALF_SIDE: f32 = 0.35;

/// How one kind of enemy fights.
pub(crate) trait Brain: Send {
    /// Called every tick while a player is in the room.
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>);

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
        species: Species,
        tile: Pos,
        health: f32,
        brain: Box<dyn Brain>,
    ) -> Enemy {
        let looks = Entity {
            id,
            role: Role::Enemy,
            look: species as u8,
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
                holds: false,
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
    pub(crate) species: Species,
    pub(crate) health: f32,
    pub(crate) full_health: f32,
    /// It never leaves its place.
    pub(super) holds: bool,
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
    /// Places beside which the chamber is to add an enemy.
    pub(super) summons: &'a mut Vec<Vec2>,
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
            team: Team::Enemies,
            room: Some(room),
            pos: self.looks.pos,
            facing: self.looks.facing,
        }
    }

    pub(super) fn target(&self, room: RoomId) -> Target {
        let Entity { id, pos, velocity, pose, .. } = self.looks;
        Target { room, team: Team::Enemies, id, pos, velocity, is_dodging: pose == Pose::Sliding }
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

    /// Walks towards the target, and backs off from one that is too close.
    pub(super) fn stalk(&mut self, context: &EnemyContext<'_>) {
        /// Standing still over this much keeps an enemy from trembling between the two.
        const COMFORT: f32 = 0.6;
        let rules = &context.level.rules.enemy;
        let advance = match self.looks.pos.distance(context.target.pos) - rules.keep_away {
            _ if !self.intent.sees_target => self.intent.approach,
            ..0.0 => -self.looks.facing,
            ..COMFORT => Vec2::ZERO,
            _ => self.intent.approach,
        };
        self.move_at((advance + self.intent.elbow_room).clamp_length_max(1.0) * rules.speed, context);
    }

    /// Whether a shot now would have a chance.
    pub(super) fn has_a_shot(&self, context: &EnemyContext<'_>) -> bool {
        self.intent.sees_target
            && self.looks.pos.distance(context.target.pos) <= context.level.rules.enemy.shot_range
    }

    pub(super) fn fire(
        &mut self,
        context: &mut EnemyContext<'_>,
        kind: ShotKind,
        shots: impl IntoIterator<Item = (Vec2, Trajectory)>,
    ) {
        let rules = &context.level.rules.enemy;
        for (direction, trajectory) in shots {
            let missile = Missile {
                kind,
                trajectory,
                speed: rules.shot_speed,
                range: rules.shot_range,
                damage: rules.shot_damage,
            };
            context.combat.shots.push(Shot::new(
                context.ids.next(),
                missile,
                &self.wielder(context.room),
                direction,
            ));
        }
        self.looks.strikes = (self.looks.strikes + 1) % 4;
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
