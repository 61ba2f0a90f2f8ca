//! The dark skeleton: scattered, wobbling bolts that are hard to read.

use glam::Vec2;
use rand::RngExt;

use crate::combat::enemy::{Brain, EnemyBody, EnemyContext, Reload};
use crate::combat::shot::{ShotKind, Trajectory};

#[derive(Default)]
pub(super) struct DarkSkeleton(Reload);

impl Brain for DarkSkeleton {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let rules = &context.level.rules.dark_skeleton;
        me.stalk(context);
        if self.0.fires(rules.interval, me.has_a_shot(context), context.rng) {
            let bolt = |side: f32| {
                let scatter = rules.scatter_degrees.to_radians() * context.rng.random_range(-1.0..1.0);
                let wobble = Trajectory::Wobble(side * rules.wobble_degrees.to_radians());
                (Vec2::from_angle(scatter).rotate(me.looks.facing), wobble)
            };
            let bolts: Vec<_> =
                [1.0, -1.0].into_iter().cycle().take(rules.shots as usize).map(bolt).collect();
            me.fire(context, ShotKind::DarkBolt, bolts);
        }
    }
}
