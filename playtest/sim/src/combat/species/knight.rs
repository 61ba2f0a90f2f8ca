//! The knight: blades that spiral in from both sides, or one straight blade at close range.

use crate::combat::enemy::{Brain, Foe, Reload, Scene};
use crate::combat::shot::{Flight, ShotKind};

#[derive(Default)]
pub(super) struct Knight(Reload);

impl Brain for Knight {
    fn act(&mut self, me: &mut Foe, scene: &mut Scene<'_>) {
        let rules = &scene.level.rules.knight;
        me.stalk(scene);
        if !self.0.fires(rules.interval, me.has_a_shot(scene), scene.rng) {
            return;
        }
        let facing = me.looks.facing;
        if me.looks.pos.distance(scene.target.pos) < rules.close_range {
            return me.fire(scene, ShotKind::Blade, [(facing, Flight::Straight)]);
        }
        // In mirrored pairs, each pair tighter than the last.
        let blade = |index: u32| {
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            (facing, Flight::Spiral(side * rules.spiral_degrees.to_radians() / (1 + index / 2) as f32))
        };
        me.fire(scene, ShotKind::Blade, (0..rules.blades).map(blade));
    }
}
