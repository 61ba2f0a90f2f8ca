//! The doppelganger: a boss that presses a player's keys, and so is bound by a player's rules.

use std::cmp::Reverse;

use formats::Pos;
use glam::Vec2;
use level::Rules;
use rand::RngExt;

use crate::combat::{Arms, Brain, Enemy, EnemyBody, EnemyContext, lead};
use crate::entity::{Entity, PlayerId, Role};
use crate::input::{Input, Weapon};
use crate::modes::dungeon::Party;
use crate::movement::{Body, Mobility, Terrain};
use crate::time::{Tick, ticks};
use crate::upgrades::Upgrades;
use crate::world::World;

/// It slides away from a missile this close.
const FLINCH_DISTANCE: f32 = 2.5;

pub(super) fn raise(world: &mut World, party: &Party, tile: Pos) -> Enemy {
    let copied = leader(world).and_then(|leader| party.get(&leader));
    let mut brain = Doppelganger {
        body: Body::at(&world.level, tile),
        arms: Arms::default(),
        age: 0,
        circling: 1.0,
        slide_towards: Vec2::ZERO,
    };
    let weapon = copied.map_or(Weapon::Bow, |fighter| fighter.favourite_weapon());
    brain.arms.weapon = weapon;
    let health = world.level.rules.endless.doppelganger_health;
    let mut enemy = Enemy::new(world.ids.next(), world.level.boss().id, tile, health, Box::new(brain));
    enemy.body.looks.item = weapon as u8;
    enemy
}

struct Doppelganger {
    body: Body,
    arms: Arms,
    age: Tick,
    /// 1 or -1: which way it goes round its target.
    circling: f32,
    slide_towards: Vec2,
}

/// The distance that it fights from, and the farthest that it attacks from.
fn ranges(weapon: Weapon, rules: &Rules) -> (f32, f32) {
    let reach = [rules.bow.range, rules.sword.reach, rules.boomerang.reach][weapon as usize];
    (reach * if weapon == Weapon::Bow { 0.5 } else { 0.75 }, reach)
}

impl Doppelganger {
    fn decide(&mut self, me: &EnemyBody, context: &mut EnemyContext<'_>) -> Input {
        let (rules, pos, target) = (&context.level.rules, self.body.pos, context.target);
        let (towards, distance) = (me.looks.facing, pos.distance(target.pos));
        let (preferred, reach) = ranges(self.arms.weapon, rules);
        // It stops for breath, which is when it can be caught.
        let rest = ticks(rules.endless.doppelganger_rest_seconds);
        if self.age % (rest + ticks(rules.endless.doppelganger_attack_seconds)) < rest {
            return Input {
                aim: if self.body.aiming_slide { self.slide_towards } else { towards },
                ..Input::default()
            };
        }
        if self.body.velocity == Vec2::ZERO || context.rng.random_ratio(1, 90) {
            self.circling = -self.circling;
        }
        let round = towards.perp() * self.circling;
        let heading = match distance - preferred {
            _ if !me.intent.sees_target => me.intent.approach,
            1.0.. => me.intent.approach,
            ..-1.0 => round * 0.5 - towards,
            _ => round,
        };
        let is_threatened = || {
            context
                .combat
                .shots()
                .any(|shot| shot.role == Role::Shot && shot.pos.distance(pos) < FLINCH_DISTANCE)
        };
        let slide = self.body.can_slide() && !self.body.aiming_slide && is_threatened();
        if slide {
            self.slide_towards = (round + towards * (distance - preferred).clamp(-1.0, 1.0)).normalize()
                * rules.slide.reach
                / 2.0;
        }
        let aim = match self.arms.weapon {
            _ if self.body.aiming_slide => self.slide_towards,
            Weapon::Bow => lead(pos, target.pos, target.velocity, rules.bow.speed),
            _ => towards,
        };
        let attack = me.intent.sees_target && distance <= reach && !self.body.aiming_slide;
        Input {
            walk: Input::keys_for(heading),
            aim,
            attack,
            slide,
            weapon: self.arms.weapon,
            ..Input::default()
        }
    }
}

impl Brain for Doppelganger {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        // A live edit may have moved it, or renumbered its room.
        if self.body.pos != me.looks.pos {
            self.body = Body { pos: me.looks.pos, ..Body::default() };
            self.arms.recall();
        }
        self.body.room = Some(context.room);
        let input = self.decide(me, context);
        self.age += 1;
        let terrain =
            Terrain { level: context.level, locked: &[context.room], flags: context.flags, bumpers: &[] };
        self.body.step(input, Mobility::on_foot(&context.level.rules, Upgrades::default()), terrain);
        let (Body { pos, velocity, .. }, pose) = (self.body, self.body.pose().unwrap_or_default());
        me.looks =
            Entity { pos, velocity, pose, facing: input.aim.normalize_or(me.looks.facing), ..me.looks };
        let wielder = me.wielder(context.room);
        if input.attack {
            self.arms.attack(&wielder, context.level, context.combat, context.ids);
        }
        self.arms.advance(&wielder, context.obstacles(), context.combat);
        me.looks.strikes = self.arms.strikes;
    }

    fn missile(&self) -> Option<Entity> {
        self.arms.boomerang_in_flight()
    }

    fn pause(&mut self) {
        self.body.slide = None;
        self.arms.recall();
    }
}

/// The player with the most kills; of equals, the first to have joined.
pub(super) fn leader(world: &World) -> Option<PlayerId> {
    world.present().min_by_key(|player| Reverse(player.score)).map(|player| player.id)
}
