//! A player in a dungeon: health, weapons, death and return.

use std::collections::BTreeSet;

use formats::{Pos, Tile};
use glam::Vec2;
use level::grid::{Distances, tile_at};

use crate::combat::{Arms, CombatState, Target, Team, Wielder};
use crate::entity::{Entity, EntityIds, PlayerId, Pose};
use crate::harm::Harm;
use crate::input::Weapon;
use crate::movement::{Body, Mobility, Obstacles};
use crate::status::DungeonStatus;
use crate::things::touch_along;
use crate::time::{Tick, ticks};
use crate::world::{GameEvent, Player, World};

#[derive(Debug, Default)]
pub(crate) struct Fighter {
    pub(super) health: f32,
    pub(super) arms: Arms,
    pub(super) returns_at: Option<Tick>,
    /// Where it stood when chambers were last checked for waking.
    pub(super) last_tile: Option<Pos>,
    /// Where it came into the area that it is in.
    pub(super) entered_at: Pos,
    /// A player whom it cannot walk to, and may therefore rejoin.
    pub(super) cut_off_from: Option<PlayerId>,
    /// Spikes do not wound it again before this.
    pub(super) spared_until: Tick,
    deaths: u32,
    attacks_by_weapon: [u32; 3],
}

impl Fighter {
    pub(super) fn is_alive(&self) -> bool {
        self.returns_at.is_none()
    }

    /// The weapon that it has attacked with most.
    pub(crate) fn favourite_weapon(&self) -> Weapon {
        let most_used =
            Weapon::ALL.into_iter().rev().max_by_key(|&weapon| self.attacks_by_weapon[weapon as usize]);
        most_used.unwrap_or_default()
    }

    pub(super) fn stand_up(&mut self, world: &mut World, id: PlayerId, tile: Pos) {
        (self.health, self.returns_at) = (world.full_health(), None);
        self.move_to(world, id, tile);
    }

    /// Puts a living player on a tile at once. A crate that is there breaks.
    pub(super) fn move_to(&mut self, world: &mut World, id: PlayerId, tile: Pos) {
        while let Some(underfoot) = world.obstacles().crate_at(tile) {
            world.progress.flags.set(underfoot, true);
        }
        let mobility = world.on_foot();
        let Some(player) = world.players.get_mut(&id) else { return };
        (player.body, player.mobility) = (Body::at(&world.level, tile), mobility);
        touch_along(player.body.pos, player.body.pos, &world.level, &mut world.progress.flags);
        (self.last_tile, self.entered_at, self.cut_off_from) = (None, tile, None);
        self.arms.recall();
    }

    pub(super) fn use_weapon(
        &mut self,
        player: &Player,
        obstacles: Obstacles<'_>,
        combat: &mut CombatState,
        ids: &mut EntityIds,
    ) {
        let Body { room, pos, .. } = player.body;
        let wielder = Wielder {
            id: player.id.into(),
            species: None,
            team: Team::Players,
            room,
            pos,
            facing: player.facing,
        };
        self.arms.weapon = player.input.weapon;
        if (player.input.attack || player.attacked)
            && self.arms.attack(&wielder, obstacles.level, combat, ids)
        {
            self.attacks_by_weapon[self.arms.weapon as usize] += 1;
        }
        self.arms.advance(&wielder, obstacles, combat);
    }

    pub(super) fn hurt(&mut self, world: &mut World, id: PlayerId, damage: f32, by: Harm) {
        let Some(player) =
            world.players.get_mut(&id).filter(|player| self.is_alive() && !player.is_invulnerable)
        else {
            return;
        };
        let (damage, Body { pos, room, .. }) = (damage.min(self.health), player.body);
        self.health -= damage;
        world.events.push(GameEvent::Hurt { player: id, damage, by, pos, room });
        if self.health <= 0.0 {
            self.returns_at = Some(world.tick + ticks(world.level.rules.player.respawn_seconds));
            self.deaths += 1;
            self.cut_off_from = None;
            self.arms.recall();
            (player.mobility, player.body.velocity) = (Mobility::STILL, Vec2::ZERO);
            world.events.push(GameEvent::Died { player: id, pos, room });
        }
    }

    pub(super) fn target(&self, player: &Player) -> Option<Target> {
        let Body { room, pos, velocity, slide, .. } = player.body;
        let room = room.filter(|_| self.is_alive())?;
        Some(Target {
            room,
            team: Team::Players,
            id: player.id.into(),
            pos,
            velocity,
            bulk: 0.0,
            is_dodging: slide.is_some(),
        })
    }

    pub(super) fn entity(&self, player: &Player, full_health: f32) -> Entity {
        let entity = player.entity();
        Entity {
            item: self.arms.weapon as u8,
            strikes: self.arms.strikes,
            pose: if self.is_alive() { entity.pose } else { Pose::Dead },
            health: (self.health / full_health).min(1.0),
            ..entity
        }
    }

    pub(super) fn status(&self) -> DungeonStatus {
        let &Fighter { health, returns_at, deaths, .. } = self;
        DungeonStatus {
            health,
            returns_at,
            deaths,
            has_boomerang: self.arms.has_boomerang(),
            ..DungeonStatus::default()
        }
    }
}

/// Where players begin on the level in play.
pub(super) fn start_tile(world: &World) -> Pos {
    let wanted =
        world.start.filter(|_| world.is_at_home()).or(world.level.layout.spawn()).unwrap_or_default();
    world.level.footing_near(wanted).unwrap_or(wanted)
}

/// The tile that is the shortest walk from `place`, or else the start, is in the same room, and has none of
/// `others` on it. In a full room players overlap.
pub(super) fn arrival(world: &World, place: Option<Pos>, others: impl Iterator<Item = PlayerId>) -> Pos {
    let (level, things) = (&world.level, world.level.layout.things());
    let wanted = place.unwrap_or_else(|| start_tile(world));
    let Some(origin) = level.footing_near(wanted) else { return wanted };
    if things.barrier_at(origin).is_some() {
        return origin;
    }
    // A spawn may touch several rooms, and all of them are start rooms.
    let rooms = origin.neighbours().map(|beside| level.layout.room_at(beside));
    let taken: BTreeSet<_> =
        others.filter_map(|id| world.players.get(&id)).map(|other| tile_at(other.body.pos)).collect();
    let is_inside = |tile| match level.map.tile(tile) {
        // Nobody is put past a pit, on a trap, or on a switch that the party has walked round.
        _ if things.at(tile).next().is_some() => false,
        Tile::Floor => level.layout.room_at(tile).is_some_and(|room| rooms.contains(&Some(room))),
        marker => !marker.blocks_shots(),
    };
    Distances::until(level.map.bounds(), [origin], is_inside, |tile, _| !taken.contains(&tile))
        .1
        .unwrap_or(origin)
}
