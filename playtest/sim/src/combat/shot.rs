//! Missiles that fly until they hit, meet an obstacle or run out of range.

use std::f32::consts::TAU;

use glam::Vec2;
use level::Level;
use level::grid::tile_at;
use level::layout::RoomId;

use super::aim::{can_reach, crate_in_the_way};
use super::targets::{Blow, CrateBlow, Targets, Team, Wielder};
use crate::entity::{Entity, EntityId, Role};
use crate::movement::Obstacles;
use crate::movement::collision::steps;
use crate::time::SECONDS_PER_TICK;

const WOBBLES_PER_SECOND: f32 = 1.5;

/// The `look` of a missile. Recordings store the discriminant, so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum ShotKind {
    Arrow,
    Boomerang,
    SlimeBall,
    DarkBolt,
    Blade,
    BossBolt,
    TurretBolt,
}

impl ShotKind {
    pub fn of(entity: &Entity) -> Option<ShotKind> {
        ShotKind::from_repr(entity.look).filter(|_| matches!(entity.role, Role::Shot | Role::Hazard))
    }

    pub(super) fn entity(self, id: EntityId, team: Team, pos: Vec2, velocity: Vec2) -> Entity {
        let role = if team == Team::Players { Role::Shot } else { Role::Hazard };
        Entity { id, role, look: self as u8, pos, velocity, ..Entity::default() }
    }
}

/// How a shot strays from the direction it was fired in. Angles are in radians.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trajectory {
    Straight,
    /// Swings this far to either side.
    Wobble(f32),
    /// Starts this far to one side and curls inwards, ever less tightly.
    Spiral(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Missile {
    pub(super) kind: ShotKind,
    pub(super) trajectory: Trajectory,
    pub(super) speed: f32,
    pub(super) range: f32,
    pub(super) damage: f32,
}

#[derive(Debug)]
pub(super) struct Shot {
    id: EntityId,
    missile: Missile,
    shooter: EntityId,
    team: Team,
    room: Option<RoomId>,
    pos: Vec2,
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
            team,
            room,
            pos,
            direction,
            velocity: direction * missile.speed,
            seconds: 0.0,
        }
    }

    /// A turret is no entity, so its bolt stands in as the shooter.
    pub(super) fn of_turret(id: EntityId, level: &Level, muzzle: Vec2, direction: Vec2) -> Shot {
        let rules = &level.rules.turret;
        let bolt = Missile {
            kind: ShotKind::TurretBolt,
            trajectory: Trajectory::Straight,
            speed: rules.shot_speed,
            range: rules.shot_range,
            damage: rules.shot_damage,
        };
        let room = level.layout.room_at(tile_at(muzzle));
        Shot::new(
            id,
            bolt,
            &Wielder { id, team: Team::Enemies, room, pos: muzzle, facing: direction },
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
        let Missile { kind, trajectory, speed, range, damage } = self.missile;
        let level = obstacles.level;
        let hit_radius = match kind {
            ShotKind::TurretBolt => level.rules.turret.hit_radius,
            _ => level.rules.shots.hit_radius,
        };
        let turned = |angle: f32| Vec2::from_angle(angle).rotate(self.direction) * speed;
        match trajectory {
            Trajectory::Straight => {}
            Trajectory::Wobble(angle) => {
                self.velocity = turned(angle * libm::cosf(self.seconds * WOBBLES_PER_SECOND * TAU))
            }
            Trajectory::Spiral(angle) => self.velocity = turned(angle * (1.0 - 1.1 * self.seconds.sqrt())),
        }
        for step in steps(self.velocity * SECONDS_PER_TICK) {
            let (from, to) = (self.pos, self.pos + step);
            if tile_at(from) != tile_at(to) {
                if !can_reach(obstacles, from, to) {
                    let struck = crate_in_the_way(obstacles, from, to);
                    crate_blows.extend(struck.map(|victim| CrateBlow {
                        victim,
                        attacker: self.shooter,
                        damage,
                    }));
                    return false;
                }
                self.room = level.layout.room_at(tile_at(to)).or(self.room);
            }
            self.pos = to;
            if let Some(&victim) = targets.within(obstacles, (self.room, self.team), to, hit_radius).next() {
                blows.push(Blow { victim, attacker: self.shooter, damage });
                return false;
            }
        }
        self.seconds += SECONDS_PER_TICK;
        self.seconds * speed < range
    }

    pub(super) fn resettle(&mut self, level: &Level, shift: Vec2) {
        self.pos += shift;
        self.room = level.layout.room_at(tile_at(self.pos));
    }

    pub(super) fn entity(&self) -> Entity {
        self.missile.kind.entity(self.id, self.team, self.pos, self.velocity)
    }
}

/// Straight shots spread evenly round a circle, the first along `first`.
pub(super) fn ring(first: Vec2, count: u32) -> impl Iterator<Item = (Vec2, Trajectory)> {
    (0..count).map(move |index| {
        (Vec2::from_angle(TAU * index as f32 / count as f32).rotate(first), Trajectory::Straight)
    })
}
