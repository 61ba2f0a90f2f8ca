//! The boss: a stream of bolts, rings once it is hurt, and two calls for help.

use crate::combat::enemy::{Brain, EnemyBody, EnemyContext, Reload};
use crate::combat::shot::{ShotKind, Trajectory, ring};

#[derive(Default)]
pub(super) struct Boss {
    stream: Reload,
    ring: Reload,
    has_summoned: [bool; 2],
}

impl Brain for Boss {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let rules = &context.level.rules.boss;
        me.stalk(context);
        let (facing, health) = (me.looks.facing, me.health_share());
        if self.stream.fires(rules.interval, me.has_a_shot(context), context.rng) {
            me.fire(context, ShotKind::BossBolt, [(facing, Trajectory::Straight)]);
        }
        if self.ring.fires(rules.ring_interval, health < rules.ring_below, context.rng) {
            me.fire(context, ShotKind::BossBolt, ring(facing, rules.ring_shots));
        }
        for (done, threshold) in
            self.has_summoned.iter_mut().zip([rules.first_summons_at, rules.last_summons_at])
        {
            if !*done && health <= threshold {
                *done = true;
                context
                    .summons
                    .extend(ring(facing.perp(), rules.summons).map(|(side, _)| me.looks.pos + side * 2.0));
            }
        }
    }
}
