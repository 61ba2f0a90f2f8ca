//! The state that every mode shares: the level, the players and the dice.

use std::collections::BTreeMap;
use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::layout::RoomId;
use level::things::ThingFlags;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::campaign::Campaign;
use crate::entity::{Entity, EntityId, EntityIds, PlayerId, Pose, Role};
use crate::harm::Harm;
use crate::input::Input;
use crate::movement::{Body, Mobility, Obstacles, Terrain};
use crate::time::Tick;
use crate::upgrades::Upgrades;

/// Something that happened during a step, for statistics and recordings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameEvent {
    Hurt {
        player: PlayerId,
        damage: f32,
        by: Harm,
        pos: Vec2,
        room: Option<RoomId>,
    },
    Died {
        player: PlayerId,
        pos: Vec2,
        room: Option<RoomId>,
    },
    RoomCleared(RoomId),
    Won,
    /// The party has left by an exit for another of the campaign's maps.
    MovedOn,
    /// Play has begun afresh, on this map or the next.
    Restarted,
}

/// How far the party has come. Each list is in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Rooms that anyone may enter and nobody may leave.
    pub locked: Vec<RoomId>,
    /// The locked rooms that a player is in.
    pub fighting: Vec<RoomId>,
    pub cleared: Vec<RoomId>,
    /// What has become of the things on the map in play.
    pub flags: ThingFlags,
    pub upgrades: Upgrades,
}

impl Progress {
    /// What a player moves through on `level`, now that the party has come this far.
    pub fn terrain<'a>(&'a self, level: &'a Level, bumpers: &'a [Entity]) -> Terrain<'a> {
        Terrain { level, locked: &self.locked, flags: &self.flags, bumpers }
    }
}

#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub body: Body,
    pub mobility: Mobility,
    pub facing: Vec2,
    /// What the leaderboard ranks by.
    pub score: u32,
    /// False for a session's own teammates, who alone do not keep a world going.
    pub is_human: bool,
    /// The connection is lost: the character is kept, but is not in play.
    pub is_away: bool,
    pub is_invulnerable: bool,
    /// The latest input.
    pub(crate) input: Input,
    /// Whether any input since the last step attacked, so that a click in a burst of inputs counts.
    pub(crate) attacked: bool,
    /// Whether "use" has gone down since the last step.
    pub(crate) pressed_use: bool,
}

impl Player {
    pub(crate) fn new(id: PlayerId, is_human: bool) -> Player {
        Player {
            id,
            body: Body::default(),
            mobility: Mobility::STILL,
            facing: Vec2::X,
            score: 0,
            is_human,
            is_away: false,
            is_invulnerable: false,
            input: Input::default(),
            attacked: false,
            pressed_use: false,
        }
    }

    /// The player as others see it, for a mode to add to.
    pub(crate) fn entity(&self) -> Entity {
        let resting = if self.is_invulnerable { Pose::Shielded } else { Pose::Ready };
        Entity {
            id: self.id.into(),
            role: Role::Player,
            pose: self.body.pose().unwrap_or(resting),
            pos: self.body.pos,
            velocity: self.body.velocity,
            facing: self.facing,
            health: 1.0,
            ..Entity::default()
        }
    }
}

pub(crate) struct World {
    /// The level as the host gave it, which a restart returns to.
    pub(crate) home: Arc<Level>,
    /// A mode may replace it to take the party elsewhere.
    pub(crate) level: Arc<Level>,
    pub(crate) campaign: Campaign,
    /// The place in the campaign of the level in play.
    pub(crate) map_index: usize,
    pub(crate) seed: u64,
    pub(crate) tick: Tick,
    pub(crate) rng: ChaCha8Rng,
    pub(crate) ids: EntityIds,
    pub(crate) players: BTreeMap<PlayerId, Player>,
    pub(crate) progress: Progress,
    pub(crate) bumpers: Vec<Entity>,
    /// Where the host wants players to start, in place of the spawn.
    pub(crate) start: Option<Pos>,
    /// The state in which the things of the host's level begin.
    pub(crate) start_flags: ThingFlags,
    /// Enemies that have not been disturbed are entities only near a player.
    pub(crate) hides_far_enemies: bool,
    pub(crate) events: Vec<GameEvent>,
}

impl World {
    pub(crate) fn is_at_home(&self) -> bool {
        Arc::ptr_eq(&self.level, &self.home)
    }

    /// Goes back to the host's level, as it is at the start of a game.
    pub(crate) fn go_home(&mut self) {
        (self.level, self.map_index) = (Arc::clone(&self.home), 0);
        self.progress = Progress::default();
        self.take_head_start();
    }

    /// Gives the party the start flags, and what the chests among them held.
    pub(crate) fn take_head_start(&mut self) {
        let opened = self.level.layout.things().iter().filter(|&(index, _)| self.start_flags.has(index));
        self.progress.upgrades =
            opened.fold(Upgrades::default(), |all, (_, thing)| all.with(&thing.behaviour));
        self.progress.flags = self.start_flags.clone();
    }

    /// Goes on to another level. Of its progress the party keeps only the upgrades.
    pub(crate) fn move_on_to(&mut self, level: Arc<Level>) {
        self.level = level;
        self.progress = Progress { upgrades: self.progress.upgrades, ..Progress::default() };
    }

    pub(crate) fn full_health(&self) -> f32 {
        self.progress.upgrades.full_health(&self.level.rules)
    }

    /// What a blow is worth with the attacker's upgrades.
    pub(crate) fn damage_dealt(&self, attacker: EntityId, damage: f32) -> f32 {
        attacker.player().map_or(damage, |_| self.progress.upgrades.strengthen(damage))
    }

    pub(crate) fn on_foot(&self) -> Mobility {
        Mobility::on_foot(&self.level.rules, self.progress.upgrades)
    }

    pub(crate) fn obstacles(&self) -> Obstacles<'_> {
        Obstacles { level: &self.level, flags: &self.progress.flags }
    }

    /// The players who are not away.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Player> {
        self.players.values().filter(|player| !player.is_away)
    }
}
