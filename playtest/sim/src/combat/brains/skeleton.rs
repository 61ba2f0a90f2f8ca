//! The skeleton: an archer who aims ahead of a moving target.

use crate::combat::aim::lead;
use crate::combat::enemy::{Brain, EnemyBody, EnemyContext, Reload};
use crate::combat::shot::{ShotKind, Trajectory};

#[derive(Default)]
pub(super) struct Skeleton(Reload);

impl Brain for Skeleton {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let rules = &context.level.rules;
        me.stalk(context);
        if self.0.fires(rules.skeleton.interval, me.has_a_shot(context), context.rng) {
            let aim = lead(me.looks.pos, context.target.pos, context.target.velocity, rules.enemy.shot_speed);
            me.fire(context, ShotKind::Arrow, [(aim, Trajectory::Straight)]);
        }
    }
}
