//! The skeleton: an archer who aims ahead of a moving target.

use crate::combat::enemy::{Brain, Foe, Reload, Scene};
use crate::combat::lead;
use crate::combat::shot::{Flight, ShotKind};

#[derive(Default)]
pub(super) struct Skeleton(Reload);

impl Brain for Skeleton {
    fn act(&mut self, me: &mut Foe, scene: &mut Scene<'_>) {
        let rules = &scene.level.rules;
        me.stalk(scene);
        if self.0.fires(rules.skeleton.interval, me.has_a_shot(scene), scene.rng) {
            let aim = lead(me.looks.pos, scene.target.pos, scene.target.velocity, rules.enemy.shot_speed);
            me.fire(scene, ShotKind::Arrow, [(aim, Flight::Straight)]);
        }
    }
}
