//! The dark skeleton: scattered, wobbling bolts that are hard to read.

use glam::Vec2;
use rand::RngExt;

use crate::combat::enemy::{Brain, Foe, Reload, Scene};
use crate::combat::shot::{Flight, ShotKind};

#[derive(Default)]
pub(super) struct DarkSkeleton(Reload);

impl Brain for DarkSkeleton {
    fn act(&mut self, me: &mut Foe, scene: &mut Scene<'_>) {
        let rules = &scene.level.rules.dark_skeleton;
        me.stalk(scene);
        if self.0.fires(rules.interval, me.has_a_shot(scene), scene.rng) {
            let bolt = |side: f32| {
                let scatter = rules.scatter_degrees.to_radians() * scene.rng.random_range(-1.0..1.0);
                let wobble = Flight::Wobble(side * rules.wobble_degrees.to_radians());
                (Vec2::from_angle(scatter).rotate(me.looks.facing), wobble)
            };
            let bolts: Vec<_> =
                [1.0, -1.0].into_iter().cycle().take(rules.shots as usize).map(bolt).collect();
            me.fire(scene, ShotKind::DarkBolt, bolts);
        }
    }
}
