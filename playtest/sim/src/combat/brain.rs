//! Plays any species from its definition: moves it, and times its attacks.

use formats::Pos;
use glam::Vec2;
use level::kit::enemies::{Attack, Species, Trigger};

use super::enemy::{Brain, Enemy, EnemyBody, EnemyContext, Reload};
use super::gait::Gait;
use super::strike::{ShotAllowance, strike};
use crate::entity::{EntityId, Pose};
use crate::time::{Tick, ticks};

pub(crate) fn spawn_enemy(species: &Species, id: EntityId, tile: Pos) -> Enemy {
    let mut enemy = Enemy::new(id, species.id, tile, species.health, Box::<SpeciesBrain>::default());
    enemy.body.bulk = species.bulk();
    enemy
}

#[derive(Default)]
struct SpeciesBrain {
    gait: Gait,
    /// For each of the species' attacks.
    attacks: Vec<AttackState>,
    /// Ticks for which it still stands before it strikes.
    windup: Tick,
    allowance: ShotAllowance,
}

#[derive(Default)]
struct AttackState {
    reload: Reload,
    uses: u32,
    /// Volleys fired in all, by which a spiral turns.
    strikes: u32,
    /// Of the use that is under way: the strikes to come, and the ticks until the next.
    strikes_left: u32,
    wait: Tick,
}

impl Brain for SpeciesBrain {
    fn act(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let phase = context.level.rules.species[me.species].phase(me.health_share());
        // They differ at first, and after the kit has been reloaded.
        if self.attacks.len() != phase.attacks.len() {
            self.attacks.resize_with(phase.attacks.len(), AttackState::default);
        }
        self.allowance.tick();
        self.windup = self.windup.saturating_sub(1);
        let has_landed = if self.windup > 0 {
            (me.looks.pose, me.looks.velocity) = (Pose::WindingUp, Vec2::ZERO);
            false
        } else {
            self.gait.step(phase, me, context)
        };
        let mut has_struck = false;
        for (attack, state) in phase.attacks.iter().zip(&mut self.attacks) {
            let is_free = attack.windup_seconds == 0.0 || (self.windup == 0 && self.gait.is_on_foot());
            if state.begins(attack, is_free, has_landed, me, context) {
                (state.uses, state.strikes_left) = (state.uses + 1, attack.repeats);
                state.wait = ticks(attack.windup_seconds);
                self.windup = self.windup.max(state.wait);
            }
            if state.is_due(attack) {
                strike(attack, state.strikes, &mut self.allowance, me, context);
                (state.strikes, has_struck) = (state.strikes.wrapping_add(1), true);
            }
        }
        me.looks.strikes = (me.looks.strikes + u8::from(has_struck)) % 4;
    }

    fn die(&mut self, me: &mut EnemyBody, context: &mut EnemyContext<'_>) {
        let phase = context.level.rules.species[me.species].phase(0.0);
        for attack in phase.attacks_in_use().filter(|attack| attack.when == Trigger::Death) {
            strike(attack, 0, &mut self.allowance, me, context);
        }
    }
}

impl AttackState {
    /// Counts one tick. An attack reloads even before its phase has come, so that it opens the phase.
    fn begins(
        &mut self,
        attack: &Attack,
        is_free: bool,
        has_landed: bool,
        me: &EnemyBody,
        context: &mut EnemyContext<'_>,
    ) -> bool {
        let may = attack.is_in_use && is_free && self.strikes_left == 0 && self.uses < attack.times;
        match attack.when {
            Trigger::Ready => {
                let has_a_chance = |range| me.intent.sees_target && me.distance_to_target(context) <= range;
                let is_wanted = may && attack.needs_sight_within.is_none_or(has_a_chance);
                self.reload.fires(attack.interval, is_wanted, context.rng)
            }
            Trigger::Landing => may && has_landed,
            Trigger::Start => may && self.uses == 0,
            Trigger::Death => false,
        }
    }

    /// Counts one tick of a use that is under way, and says whether it strikes now.
    fn is_due(&mut self, attack: &Attack) -> bool {
        if self.strikes_left == 0 {
            return false;
        }
        let is_due = self.wait == 0;
        if is_due {
            (self.strikes_left, self.wait) = (self.strikes_left - 1, ticks(attack.repeat_seconds));
        }
        self.wait = self.wait.saturating_sub(1);
        is_due
    }
}
