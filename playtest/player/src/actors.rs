//! Remembers the entities in view from frame to frame, and notices what happens to them. The server sends
//! no events for effects: they all follow from these changes.

use std::collections::BTreeMap;

use sim::{Entity, EntityId, Pose};

/// A move longer than this in one frame is a respawn or a teleport, and not a walk.
const LEAP_TILES: f32 = 5.0;
/// Tiles between two footfalls.
const STRIDE: f32 = 1.1;

/// An entity with its recent past. The times are seconds since each thing last happened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub(crate) entity: Entity,
    pub(crate) age: f32,
    pub(crate) in_pose: f32,
    pub(crate) since_hurt: f32,
    pub(crate) since_strike: f32,
    pub(crate) since_growth: f32,
    /// Tiles moved, which drive its legs and its trail.
    pub(crate) travelled: f32,
}

impl Actor {
    fn new(entity: Entity) -> Actor {
        let never = f32::INFINITY;
        Actor {
            entity,
            age: 0.0,
            in_pose: 0.0,
            since_hurt: never,
            since_strike: never,
            since_growth: never,
            travelled: 0.0,
        }
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.entity.velocity.length_squared() > 0.1
    }

    /// The frame of its row in the actors' sheet.
    pub(crate) fn gait_frame(&self) -> u32 {
        if self.is_moving() {
            2 + (self.travelled / STRIDE * 2.0) as u32 % 4
        } else {
            ((self.age * 2.0) as u32).wrapping_add(self.entity.id.0) % 2
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ActorChange {
    Appeared,
    Vanished,
    /// It lost this share of its health.
    Hurt(f32),
    Healed,
    Struck,
    /// It has a new pose, and had this one.
    Left(Pose),
    Stepped,
    /// It is suddenly far from where it was.
    Leapt,
}

#[derive(Default)]
pub(crate) struct ActorTracker {
    actors: BTreeMap<EntityId, Actor>,
}

impl ActorTracker {
    /// Takes in a new frame, and says what has changed since the last.
    pub(crate) fn update(&mut self, entities: &[Entity], seconds: f32) -> Vec<(Actor, ActorChange)> {
        let mut before = std::mem::take(&mut self.actors);
        let mut changes = Vec::new();
        for &now in entities {
            let Some(mut actor) = before.remove(&now.id) else {
                self.actors.insert(now.id, Actor::new(now));
                changes.push((Actor::new(now), ActorChange::Appeared));
                continue;
            };
            let was = std::mem::replace(&mut actor.entity, now);
            let (moved, steps) = (was.pos.distance(now.pos), (actor.travelled / STRIDE) as u32);
            let restart = |clock: &mut f32, happened: bool| {
                *clock = if happened { 0.0 } else { *clock + seconds };
                happened
            };
            actor.age += seconds;
            actor.travelled += if moved < LEAP_TILES { moved } else { 0.0 };
            restart(&mut actor.since_growth, now.radius > was.radius);
            let noticed = [
                (
                    restart(&mut actor.since_hurt, now.health < was.health),
                    ActorChange::Hurt(was.health - now.health),
                ),
                (restart(&mut actor.since_strike, now.strikes != was.strikes), ActorChange::Struck),
                (restart(&mut actor.in_pose, now.pose != was.pose), ActorChange::Left(was.pose)),
                (now.health > was.health, ActorChange::Healed),
                ((actor.travelled / STRIDE) as u32 != steps, ActorChange::Stepped),
                (moved >= LEAP_TILES, ActorChange::Leapt),
            ];
            changes.extend(
                noticed.into_iter().filter_map(|(happened, change)| happened.then_some((actor, change))),
            );
            self.actors.insert(now.id, actor);
        }
        changes.extend(before.into_values().map(|actor| (actor, ActorChange::Vanished)));
        changes
    }

    /// From the top of the screen down, so that nearer things cover farther ones.
    pub(crate) fn back_to_front(&self) -> Vec<&Actor> {
        let mut actors: Vec<_> = self.actors.values().collect();
        actors.sort_by(|a, b| a.entity.pos.y.total_cmp(&b.entity.pos.y));
        actors
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    fn changes(tracker: &mut ActorTracker, entities: &[Entity]) -> Vec<ActorChange> {
        tracker.update(entities, 0.1).into_iter().map(|(_, change)| change).collect()
    }

    #[test]
    fn each_change_is_noticed_once() {
        let (mut tracker, whole) = (ActorTracker::default(), Entity { health: 1.0, ..Entity::default() });
        assert_eq!(changes(&mut tracker, &[whole]), [ActorChange::Appeared]);
        let slain = Entity { health: 0.0, pose: Pose::Dead, ..whole };
        assert_eq!(changes(&mut tracker, &[slain]), [ActorChange::Hurt(1.0), ActorChange::Left(Pose::Ready)]);
        assert_eq!(changes(&mut tracker, &[slain]), []);
        assert_eq!(changes(&mut tracker, &[]), [ActorChange::Vanished]);
    }

    #[test]
    fn a_teleport_is_not_a_walk() {
        let mut tracker = ActorTracker::default();
        tracker.update(&[Entity::default()], 0.1);
        let far = Entity { pos: Vec2::splat(40.0), ..Entity::default() };
        assert_eq!(changes(&mut tracker, &[far]), [ActorChange::Leapt]);
    }
}
