//! The slime: it rests, hops at its target, and bursts where it lands.

use glam::Vec2;

use super::ring;
use crate::Pose;
use crate::combat::enemy::{Brain, Foe, Reload, Scene};
use crate::combat::fray::{Blow, Side};
use crate::combat::shot::ShotKind;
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
    fn act(&mut self, me: &mut Foe, scene: &mut Scene<'_>) {
        let rules = &scene.level.rules.slime;
        let Some(hop) = &mut self.hop else {
            me.move_at(me.plan.elbow_room.clamp_length_max(1.0) * scene.level.rules.enemy.speed, scene);
            if self.rest.fires(rules.rest_seconds, true, scene.rng) {
                let leap =
                    ((scene.target.pos - me.looks.pos) / rules.hop_seconds).clamp_length_max(rules.hop_speed);
                self.hop = Some(Hop {
                    ticks_left: ticks(rules.hop_seconds),
                    velocity: me.plan.sees_target.then_some(leap),
                });
            }
            return;
        };
        me.looks.pose = Pose::Hopping;
        me.move_at(hop.velocity.unwrap_or(me.plan.approach * rules.hop_speed), scene);
        hop.ticks_left -= 1;
        if hop.ticks_left == 0 {
            (self.hop, me.looks.pose) = (None, Pose::Ready);
            let under = scene.fray.targets.within(
                scene.level,
                (Some(scene.room), Side::Enemies),
                me.looks.pos,
                rules.landing_radius,
            );
            scene.fray.blows.extend(under.map(|&victim| Blow {
                victim,
                attacker: me.looks.id,
                damage: rules.landing_damage,
            }));
            me.fire(scene, ShotKind::SlimeBall, ring(Vec2::X, rules.shots));
        }
    }
}
