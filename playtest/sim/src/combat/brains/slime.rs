//! The slime: it rests, hops at its target, and bursts where it lands.

use glam::Vec2;

use crate::combat::enemy::{Brain, EnemyBody, EnemyContext, Reload};
use crate::combat::shot::{ShotKind, ring};
use crate::combat::targets::{Blow, Team};
use crate::entity::Pose;
use crate::time::{Tick, ticks};

#[derive(Default)]
pub(super) struct Slime {
    rest: Reload,
    hop: Option<Hop>,
}

struct Hop {
    ticks_left: Tick,
    /// Fixed at take-off if the target is in sight, so that the landing can be dodged.
    velocity: Option<Vec2>,
}

impl Brain for Slime {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let rules = &context.level.rules.slime;
        let Some(hop) = &mut self.hop else {
            me.move_at(me.intent.elbow_room.clamp_length_max(1.0) * context.level.rules.enemy.speed, context);
            if self.rest.fires(rules.rest_seconds, true, context.rng) {
                let leap = ((context.target.pos - me.looks.pos) / rules.hop_seconds)
                    .clamp_length_max(rules.hop_speed);
                self.hop = Some(Hop {
                    ticks_left: ticks(rules.hop_seconds),
                    velocity: me.intent.sees_target.then_some(leap),
                });
            }
            return;
        };
        me.looks.pose = Pose::Hopping;
        me.move_at(hop.velocity.unwrap_or(me.intent.approach * rules.hop_speed), context);
        hop.ticks_left -= 1;
        if hop.ticks_left == 0 {
            (self.hop, me.looks.pose) = (None, Pose::Ready);
            let under = context.combat.targets.within(
                context.obstacles(),
                (Some(context.room), Team::Enemies),
                me.looks.pos,
                rules.landing_radius,
            );
            context.combat.blows.extend(under.map(|&victim| Blow {
                victim,
                attacker: me.looks.id,
                damage: rules.landing_damage,
            }));
            me.fire(context, ShotKind::SlimeBall, ring(Vec2::X, rules.shots));
        }
    }
}
