//! What an enemy's attack does at the moment that it strikes.

use level::kit::enemies::{Attack, Effect, MAX_SHOTS_A_SECOND};

use super::enemy::{EnemyBody, EnemyContext, Summons};
use super::shot::Shot;
use super::targets::{Blow, Team};
use super::volley::{Sighting, all_round, fire};
use crate::time::SECONDS_PER_TICK;

/// Tiles from an enemy of the usual size at which its help arrives.
const SUMMONS_DISTANCE: f32 = 2.0;

/// Holds one enemy to [`MAX_SHOTS_A_SECOND`], whatever game numbers have made of it.
#[derive(Default)]
pub(super) struct ShotAllowance {
    /// Shots fired that time has not yet made up for.
    spent: f32,
}

impl ShotAllowance {
    pub(super) fn tick(&mut self) {
        self.spent = (self.spent - MAX_SHOTS_A_SECOND * SECONDS_PER_TICK).max(0.0);
    }

    fn take(&mut self, shots: u32) -> bool {
        let spent = self.spent + shots as f32;
        if spent <= MAX_SHOTS_A_SECOND {
            self.spent = spent;
        }
        spent <= MAX_SHOTS_A_SECOND
    }
}

/// `earlier` counts the attack's strikes before this one.
pub(super) fn strike(
    attack: &Attack,
    earlier: u32,
    allowance: &mut ShotAllowance,
    me: &mut EnemyBody,
    context: &mut EnemyContext<'_>,
) {
    match &attack.effect {
        Effect::Shots(volley) => {
            if !context.combat.has_room_for_shots() || !allowance.take(volley.shots) {
                return;
            }
            let (shooter, target) = (me.wielder(context.room), context.target);
            let sighting = Sighting {
                pos: shooter.pos,
                facing: shooter.facing,
                velocity: me.looks.velocity,
                target_pos: target.pos,
                target_velocity: target.velocity,
            };
            fire(volley, earlier, sighting, context.rng, |missile, direction| {
                context.combat.shots.push(Shot::new(context.ids.next(), missile, &shooter, direction));
            });
        }
        &Effect::Blow { reach, damage } => {
            let side = (Some(context.room), Team::Enemies);
            let victims = context.combat.targets.within(context.obstacles(), side, me.looks.pos, reach);
            context.combat.blows.extend(victims.map(|&victim| Blow {
                victim,
                attacker: me.looks.id,
                species: Some(me.species),
                damage,
            }));
        }
        &Effect::Summon { species, count } => {
            let count = count.min(me.summons_left);
            me.summons_left -= count;
            let (distance, generation) = (SUMMONS_DISTANCE + me.bulk, me.generation + 1);
            let places = (0..count)
                .map(|index| me.looks.pos + all_round(me.looks.facing.perp(), index, count) * distance);
            context.summons.extend(places.map(|beside| Summons { species, beside, generation }));
        }
    }
}
