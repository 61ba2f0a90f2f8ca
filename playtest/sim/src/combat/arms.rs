//! The players' three weapons, in the hands of whoever holds them.

use formats::Rect;
use glam::Vec2;
use level::Level;
use level::grid::{middle_of, tile_at};
use level::kit::enemies::ShotKind;
use level::layout::RoomId;
use level::things::ThingIndex;

use super::aim::{can_reach, crate_in_the_way};
use super::shot::{Missile, Shot, Trajectory, missile_entity};
use super::state::CombatState;
use super::targets::{Blow, CrateBlow, Team, Wielder};
use crate::entity::{Entity, EntityId, EntityIds};
use crate::input::Weapon;
use crate::movement::Obstacles;
use crate::time::{SECONDS_PER_TICK, Tick, ticks};

/// An enemy this close is under the blade whichever way the swing faces.
const POINT_BLANK: f32 = 0.5;

#[derive(Debug)]
struct Swing {
    ticks_left: Tick,
    struck: Vec<EntityId>,
    struck_crates: Vec<ThingIndex>,
}

#[derive(Debug)]
struct Boomerang {
    id: EntityId,
    team: Team,
    room: Option<RoomId>,
    pos: Vec2,
    velocity: Vec2,
    /// Tiles still to fly outwards; none on the way back.
    outward: Option<f32>,
    struck: Vec<EntityId>,
}

#[derive(Debug, Default)]
pub(crate) struct Arms {
    pub(crate) weapon: Weapon,
    pub(crate) strikes: u8,
    /// Shared by all weapons, so that changing them is no way to attack faster.
    cooldown: Tick,
    swing: Option<Swing>,
    boomerang: Option<Boomerang>,
}

impl Arms {
    /// Begins an attack if one may begin, and says whether it did.
    pub(crate) fn attack(
        &mut self,
        wielder: &Wielder,
        level: &Level,
        combat: &mut CombatState,
        ids: &mut EntityIds,
    ) -> bool {
        if self.cooldown > 0 || level.map.tile(tile_at(wielder.pos)).blocks_shots() {
            return false;
        }
        let rules = &level.rules;
        match self.weapon {
            Weapon::Bow => {
                let (speed, range, damage) = (rules.bow.speed, rules.bow.range, rules.bow.damage);
                let arrow = Missile {
                    look: ShotKind::Arrow as u8,
                    trajectory: Trajectory::Straight,
                    speed,
                    range,
                    damage,
                };
                combat.shots.push(Shot::new(ids.next(), arrow, wielder, wielder.facing));
                self.cooldown = ticks(rules.bow.interval);
            }
            Weapon::Sword => {
                self.cooldown = ticks(rules.sword.seconds);
                self.swing =
                    Some(Swing { ticks_left: self.cooldown, struck: Vec::new(), struck_crates: Vec::new() });
            }
            Weapon::Boomerang if self.boomerang.is_some() => return false,
            Weapon::Boomerang => {
                let &Wielder { team, room, pos, facing, .. } = wielder;
                let (velocity, outward) = (facing * rules.boomerang.speed, Some(rules.boomerang.reach));
                self.boomerang = Some(Boomerang {
                    id: ids.next(),
                    team,
                    room,
                    pos,
                    velocity,
                    outward,
                    struck: Vec::new(),
                });
                // Thrown at a wall it is back at once, which must not make it a machine gun.
                self.cooldown = ticks(rules.boomerang.reach / rules.boomerang.speed);
            }
        }
        self.strikes = (self.strikes + 1) % 4;
        true
    }

    /// Carries on a swing and a boomerang's flight by one tick.
    pub(crate) fn advance(&mut self, wielder: &Wielder, obstacles: Obstacles<'_>, combat: &mut CombatState) {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.swing.take_if(|swing| !swing.sweep(wielder, obstacles, combat));
        self.boomerang.take_if(|boomerang| !boomerang.fly(wielder, obstacles, combat));
    }

    pub(crate) fn has_boomerang(&self) -> bool {
        self.boomerang.is_none()
    }

    pub(crate) fn boomerang_in_flight(&self) -> Option<Entity> {
        let flying = self.boomerang.as_ref()?;
        Some(missile_entity(ShotKind::Boomerang as u8, flying.id, flying.team, flying.pos, flying.velocity))
    }

    /// Ends every attack and brings the boomerang back.
    pub(crate) fn recall(&mut self) {
        (self.swing, self.boomerang) = (None, None);
    }
}

impl Swing {
    /// Says whether it goes on.
    fn sweep(&mut self, wielder: &Wielder, obstacles: Obstacles<'_>, combat: &mut CombatState) -> bool {
        let sword = &obstacles.level.rules.sword;
        let narrowest = || libm::cosf(sword.arc_degrees.to_radians() / 2.0);
        let is_in_arc = |pos: Vec2| {
            let (towards, distance) = (pos - wielder.pos).normalize_and_length();
            distance < POINT_BLANK || towards.dot(wielder.facing) >= narrowest()
        };
        for &victim in
            combat.targets.within(obstacles, (wielder.room, wielder.team), wielder.pos, sword.reach)
        {
            if !self.struck.contains(&victim.id) && is_in_arc(victim.pos) {
                self.struck.push(victim.id);
                combat.blows.push(Blow {
                    victim,
                    attacker: wielder.id,
                    species: wielder.species,
                    damage: sword.damage,
                });
            }
        }
        for (victim, pos) in exposed_crates(obstacles, wielder.pos, sword.reach) {
            if is_in_arc(pos) && !self.struck_crates.contains(&victim) {
                self.struck_crates.push(victim);
                combat.crate_blows.push(CrateBlow { victim, attacker: wielder.id, damage: sword.damage });
            }
        }
        self.ticks_left -= 1;
        self.ticks_left > 0
    }
}

/// The crates within `reach` that nothing shields, with their middles.
fn exposed_crates(
    obstacles: Obstacles<'_>,
    from: Vec2,
    reach: f32,
) -> impl Iterator<Item = (ThingIndex, Vec2)> {
    let around = Rect::spanning(tile_at(from - reach), tile_at(from + reach));
    let tiles = obstacles.has_things().then(|| around.positions()).into_iter().flatten();
    let crates = tiles.filter_map(move |tile| Some((obstacles.crate_at(tile)?, middle_of(tile))));
    crates.filter(move |&(index, pos)| {
        pos.distance(from) <= reach && crate_in_the_way(obstacles, from, pos) == Some(index)
    })
}

impl Boomerang {
    /// Says whether it is still in the air.
    fn fly(&mut self, thrower: &Wielder, obstacles: Obstacles<'_>, combat: &mut CombatState) -> bool {
        let (level, rules) = (obstacles.level, &obstacles.level.rules);
        if let Some(left) = self.outward {
            let stride = (rules.boomerang.speed * SECONDS_PER_TICK).min(left);
            let next = self.pos + self.velocity.normalize_or_zero() * stride;
            if left > 0.0 && can_reach(obstacles, self.pos, next) {
                (self.pos, self.outward) = (next, Some(left - stride));
            } else {
                let (struck, damage) = (crate_in_the_way(obstacles, self.pos, next), rules.boomerang.damage);
                combat.crate_blows.extend(struck.map(|victim| CrateBlow {
                    victim,
                    attacker: thrower.id,
                    damage,
                }));
                self.outward = None;
                self.struck.clear();
            }
        }
        if self.outward.is_none() {
            // It must gain on a thrower who runs away.
            let speed = rules.boomerang.speed.max(rules.player.speed * 1.4);
            if self.pos.distance(thrower.pos) <= speed * SECONDS_PER_TICK + POINT_BLANK / 2.0 {
                return false;
            }
            self.velocity = (thrower.pos - self.pos).normalize_or_zero() * speed;
            self.pos += self.velocity * SECONDS_PER_TICK;
        }
        self.room = level.layout.room_at(tile_at(self.pos)).or(self.room);
        for &victim in
            combat.targets.within(obstacles, (self.room, self.team), self.pos, rules.shots.hit_radius)
        {
            if !self.struck.contains(&victim.id) {
                self.struck.push(victim.id);
                combat.blows.push(Blow {
                    victim,
                    attacker: thrower.id,
                    species: thrower.species,
                    damage: rules.boomerang.damage,
                });
            }
        }
        true
    }
}
