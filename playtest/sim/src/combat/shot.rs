//! Missiles that fly until they hit, meet an obstacle or run out of range.

use std::f32::consts::TAU;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::tile_at;
use level::kit::enemies::{ShotKind, SpeciesId};
use level::layout::RoomId;

use super::aim::{can_reach, crate_in_the_way};
use super::targets::{Blow, CrateBlow, Targets, Team, Wielder};
use crate::entity::{Entity, EntityId, Role};
use crate::movement::Obstacles;
use crate::movement::collision::steps;
use crate::time::SECONDS_PER_TICK;

const WOBBLES_PER_SECOND: f32 = 1.5;

pub(super) fn missile_entity(look: u8, id: EntityId, team: Team, pos: Vec2, velocity: Vec2) -> Entity {
    let role = if team == Team::Players { Role::Shot } else { Role::Hazard };
    Entity { id, role, look, pos, velocity, ..Entity::default() }
}

/// How a shot strays from the direction it was fired in. Angles are in radians.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trajectory {
    Straight,
    /// Swings this far to either side.
    Wobble(f32),
    /// Starts this far to one side and curls inwards, ever less tightly.
    Curl(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Missile {
    pub(super) look: u8,
    pub(super) trajectory: Trajectory,
    pub(super) speed: f32,
    pub(super) range: f32,
    pub(super) damage: f32,
}

impl Missile {
    #[inline]
    fn velocity(&self, direction: Vec2, seconds: f32) -> Vec2 {
        let turned = |angle: f32| Vec2::from_angle(angle).rotate(direction) * self.speed;
        match self.trajectory {
            Trajectory::Straight => direction * self.speed,
            Trajectory::Wobble(angle) => turned(angle * libm::cosf(seconds * WOBBLES_PER_SECOND * TAU)),
            Trajectory::Curl(angle) => turned(angle * (1.0 - 1.1 * seconds.sqrt())),
        }
    }

    /// Its places from the origin, tick by tick, if nothing stops it.
    pub(super) fn path(&self, direction: Vec2) -> Vec<Vec2> {
        let next = |&(pos, seconds): &(Vec2, f32)| {
            let moved = pos + self.velocity(direction, seconds) * SECONDS_PER_TICK;
            (seconds * self.speed < self.range).then_some((moved, seconds + SECONDS_PER_TICK))
        };
        std::iter::successors(Some((Vec2::ZERO, 0.0)), next).map(|(pos, _)| pos).collect()
    }
}

#[derive(Debug)]
pub(super) struct Shot {
    id: EntityId,
    missile: Missile,
    shooter: EntityId,
    species: Option<SpeciesId>,
    team: Team,
    room: Option<RoomId>,
    pos: Vec2,
    /// The one under `pos`.
    tile: Pos,
    direction: Vec2,
    velocity: Vec2,
    seconds: f32,
}

impl Shot {
    pub(super) fn new(id: EntityId, missile: Missile, shooter: &Wielder, direction: Vec2) -> Shot {
        let &Wielder { team, room, pos, .. } = shooter;
        Shot {
            id,
            missile,
            shooter: shooter.id,
            species: shooter.species,
            team,
            room,
            pos,
            tile: tile_at(pos),
            direction,
            velocity: direction * missile.speed,
            seconds: 0.0,
        }
    }

    /// A turret is no entity, so its bolt stands in as the shooter.
    pub(super) fn of_turret(id: EntityId, level: &Level, muzzle: Vec2, direction: Vec2) -> Shot {
        let rules = &level.rules.turret;
        let bolt = Missile {
            look: ShotKind::TurretBolt as u8,
            trajectory: Trajectory::Straight,
            speed: rules.shot_speed,
            range: rules.shot_range,
            damage: rules.shot_damage,
        };
        let room = level.layout.room_at(tile_at(muzzle));
        Shot::new(
            id,
            bolt,
            &Wielder { id, species: None, team: Team::Enemies, room, pos: muzzle, facing: direction },
            direction,
        )
    }

    /// Says whether it is still in the air.
    pub(super) fn fly(
        &mut self,
        obstacles: Obstacles<'_>,
        targets: &Targets,
        blows: &mut Vec<Blow>,
        crate_blows: &mut Vec<CrateBlow>,
    ) -> bool {
        let Missile { look, speed, range, damage, .. } = self.missile;
        let (level, is_of_turret) = (obstacles.level, look == ShotKind::TurretBolt as u8);
        let hit_radius =
            if is_of_turret { level.rules.turret.hit_radius } else { level.rules.shots.hit_radius };
        self.velocity = self.missile.velocity(self.direction, self.seconds);
        for step in steps(self.velocity * SECONDS_PER_TICK) {
            let (from, to) = (self.pos, self.pos + step);
            let tile = tile_at(to);
            if std::mem::replace(&mut self.tile, tile) != tile {
                if !can_reach(obstacles, from, to) {
                    let struck = crate_in_the_way(obstacles, from, to);
                    crate_blows.extend(struck.map(|victim| CrateBlow {
                        victim,
                        attacker: self.shooter,
                        damage,
                    }));
                    return false;
                }
                self.room = level.layout.room_at(tile).or(self.room);
            }
            self.pos = to;
            if let Some(&victim) = targets.within(obstacles, (self.room, self.team), to, hit_radius).next() {
                blows.push(Blow { victim, attacker: self.shooter, species: self.species, damage });
                return false;
            }
        }
        self.seconds += SECONDS_PER_TICK;
        self.seconds * speed < range
    }

    pub(super) fn resettle(&mut self, level: &Level, shift: Vec2) {
        self.pos += shift;
        self.tile = tile_at(self.pos);
        self.room = level.layout.room_at(self.tile);
    }

    pub(super) fn entity(&self) -> Entity {
        missile_entity(self.missile.look, self.id, self.team, self.pos, self.velocity)
    }
}
