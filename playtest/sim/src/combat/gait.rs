//! The ways in which enemies move.

use glam::Vec2;
use level::kit::enemies::{Leap, Moves, Phase};

use super::enemy::{EnemyBody, EnemyContext, Reload};
use super::targets::Team;
use crate::entity::Pose;
use crate::time::{SECONDS_PER_TICK, Tick, ticks};

/// Standing still over this much keeps an enemy from trembling between going on and backing off.
const COMFORT: f32 = 0.6;
/// How near to its middle a player is when an enemy of the usual size has run into it.
const CONTACT: f32 = 0.8;

#[derive(Default)]
pub(super) struct Gait {
    /// It is finished even if a new phase has another way of moving.
    leaping: Option<Leaping>,
    rest: Reload,
    /// A patrol's direction, and how far it has gone since it last turned back.
    beat: Option<(Vec2, f32)>,
    /// Whether it circles the other way than it began.
    has_turned: bool,
}

enum Leaping {
    Hop {
        ticks_left: Tick,
        /// Fixed at take-off if the target is in sight, so that the landing can be dodged.
        velocity: Option<Vec2>,
        speed: f32,
    },
    /// Its direction is fixed as it crouches, for the same reason.
    Charge { crouch_left: Tick, ticks_left: Tick, velocity: Vec2 },
}

impl Gait {
    pub(super) fn is_on_foot(&self) -> bool {
        self.leaping.is_none()
    }

    /// Moves it by one tick, and says whether a hop or a charge has just ended.
    pub(super) fn step(&mut self, phase: &Phase, me: &mut EnemyBody, context: &mut EnemyContext<'_>) -> bool {
        if let Some(leaping) = &mut self.leaping {
            let has_landed = leaping.step(me, context);
            if has_landed {
                (self.leaping, me.looks.pose) = (None, Pose::Ready);
            }
            return has_landed;
        }
        me.looks.pose = Pose::Ready;
        match phase.moves {
            Moves::Stand => me.looks.velocity = Vec2::ZERO,
            Moves::Chase => walk(chase(phase, me, context), phase, me, context),
            Moves::KeepAway { distance } => walk(keep_away(distance, me, context), phase, me, context),
            Moves::Circle { distance } => self.circle(distance, phase, me, context),
            Moves::Patrol { heading, length } => self.patrol(heading, length, phase, me, context),
            Moves::Hop(leap) => {
                me.move_at(me.intent.elbow_room.clamp_length_max(1.0) * phase.speed, context);
                if self.rest.fires(leap.rest_seconds, true, context.rng) {
                    self.leaping = Some(hop(leap, me, context));
                }
            }
            Moves::Charge { crouch_seconds, leap } => {
                walk(chase(phase, me, context), phase, me, context);
                let can_arrive = me.distance_to_target(context) <= leap.speed * leap.seconds + contact(me);
                if self.rest.fires(leap.rest_seconds, me.intent.sees_target && can_arrive, context.rng) {
                    let (crouch_left, ticks_left) = (ticks(crouch_seconds), ticks(leap.seconds));
                    let velocity = me.looks.facing * leap.speed;
                    self.leaping = Some(Leaping::Charge { crouch_left, ticks_left, velocity });
                }
            }
        }
        false
    }

    fn circle(&mut self, distance: f32, phase: &Phase, me: &mut EnemyBody, context: &EnemyContext<'_>) {
        let way = if me.looks.id.0.is_multiple_of(2) == self.has_turned { 1.0 } else { -1.0 };
        let round = if me.intent.sees_target { me.looks.facing.perp() * way } else { Vec2::ZERO };
        walk(keep_away(distance, me, context) + round, phase, me, context);
        self.has_turned ^= me.looks.velocity.dot(round) < 0.1 * phase.speed;
    }

    /// Straight on, bouncing off what is in the way.
    fn patrol(
        &mut self,
        heading: f32,
        length: f32,
        phase: &Phase,
        me: &mut EnemyBody,
        context: &EnemyContext<'_>,
    ) {
        let (direction, gone) = self.beat.get_or_insert_with(|| (Vec2::from_angle(heading), 0.0));
        let wanted = *direction * phase.speed;
        me.move_at(wanted, context);
        *gone += phase.speed * SECONDS_PER_TICK;
        // The tiny share across a straight way is lost to rounding, which is no reason to turn.
        let is_blocked = (wanted.abs() - me.looks.velocity.abs()).cmpgt(Vec2::splat(0.1 * phase.speed));
        if is_blocked.any() {
            (*direction, *gone) = (Vec2::select(is_blocked, -*direction, *direction), 0.0);
        } else if *gone >= length {
            (*direction, *gone) = (-*direction, 0.0);
        }
    }
}

impl Leaping {
    /// Says whether it has ended.
    fn step(&mut self, me: &mut EnemyBody, context: &EnemyContext<'_>) -> bool {
        match self {
            Leaping::Hop { ticks_left, velocity, speed } => {
                me.looks.pose = Pose::Hopping;
                me.move_at(velocity.unwrap_or(me.intent.approach * *speed), context);
                *ticks_left -= 1;
                *ticks_left == 0
            }
            Leaping::Charge { crouch_left: crouch_left @ 1.., velocity, .. } => {
                *crouch_left -= 1;
                (me.looks.pose, me.looks.velocity) = (Pose::Crouching, Vec2::ZERO);
                me.looks.facing = velocity.normalize();
                false
            }
            Leaping::Charge { ticks_left, velocity, .. } => {
                (me.looks.pose, me.looks.facing) = (Pose::Charging, velocity.normalize());
                me.move_at(*velocity, context);
                *ticks_left -= 1;
                let is_blocked = me.looks.velocity.length() < velocity.length() / 2.0;
                let side = (Some(context.room), Team::Enemies);
                let mut run_into =
                    context.combat.targets.within(context.obstacles(), side, me.looks.pos, contact(me));
                *ticks_left == 0 || is_blocked || run_into.next().is_some()
            }
        }
    }
}

fn walk(advance: Vec2, phase: &Phase, me: &mut EnemyBody, context: &EnemyContext<'_>) {
    me.move_at((advance + me.intent.elbow_room).clamp_length_max(1.0) * phase.speed, context);
}

fn contact(me: &EnemyBody) -> f32 {
    CONTACT + me.bulk.max(0.0)
}

/// Towards the target until it touches, and is near enough for its blows.
fn chase(phase: &Phase, me: &EnemyBody, context: &EnemyContext<'_>) -> Vec2 {
    let near_enough =
        if phase.blow_reach > 0.0 { contact(me).min(0.8 * phase.blow_reach) } else { contact(me) };
    let has_arrived = me.intent.sees_target && me.distance_to_target(context) <= near_enough;
    if has_arrived { Vec2::ZERO } else { me.intent.approach }
}

/// Towards the target, and back from one that is too close.
fn keep_away(distance: f32, me: &EnemyBody, context: &EnemyContext<'_>) -> Vec2 {
    match me.distance_to_target(context) - distance {
        _ if !me.intent.sees_target => me.intent.approach,
        ..0.0 => -me.looks.facing,
        ..COMFORT => Vec2::ZERO,
        _ => me.intent.approach,
    }
}

fn hop(leap: Leap, me: &EnemyBody, context: &EnemyContext<'_>) -> Leaping {
    let onto_target = ((context.target.pos - me.looks.pos) / leap.seconds).clamp_length_max(leap.speed);
    let velocity = me.intent.sees_target.then_some(onto_target);
    Leaping::Hop { ticks_left: ticks(leap.seconds), velocity, speed: leap.speed }
}
