//! The knight: blades that spiral in from both sides, or one straight blade at close range.

use crate::combat::enemy::{Brain, EnemyBody, EnemyContext, Reload};
use crate::combat::shot::{ShotKind, Trajectory};

#[derive(Default)]
pub(super) struct Knight(Reload);

impl Brain for Knight {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let rules = &context.level.rules.knight;
        me.stalk(context);
        if !self.0.fires(rules.interval, me.has_a_shot(context), context.rng) {
            return;
        }
        let facing = me.looks.facing;
        if me.looks.pos.distance(context.target.pos) < rules.close_range {
            return me.fire(context, ShotKind::Blade, [(facing, Trajectory::Straight)]);
        }
        // In mirrored pairs, each pair tighter than the last.
        let blade = |index: u32| {
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            (facing, Trajectory::Spiral(side * rules.spiral_degrees.to_radians() / (1 + index / 2) as f32))
        };
        me.fire(context, ShotKind::Blade, (0..rules.blades).map(blade));
    }
}
