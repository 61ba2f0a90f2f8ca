//! Dodging: which keys, or which slide, keep a bot clear of what is flying at it.

use glam::Vec2;
use level::grid::tile_at;
use rand::RngExt;

use super::ground::is_plain;
use super::threat::{Threat, threat_of};
use crate::bots::mind::BotMind;
use crate::bots::route::{STAND, Walk, heading};
use crate::entity::EntityId;
use crate::game::Sight;

/// Seconds that a bot thinks ahead.
const HORIZON: f32 = 0.5;
/// A miss by less than this still counts for something.
const MARGIN: f32 = 0.4;
/// The stride at which the floor ahead is tested.
const STRIDE: f32 = 0.7;
const DIRECTIONS: [Walk; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

struct Danger {
    /// From the bot.
    offset: Vec2,
    velocity: Vec2,
    radius: f32,
}

pub(super) struct Dodge {
    pub(super) walk: Walk,
    /// Even these keys do not avoid a hit.
    pub(super) is_hit: bool,
}

#[derive(Default)]
pub(super) struct Dangers {
    /// What was in the air at the last look, in order.
    glimpsed: Vec<EntityId>,
    noticed: Vec<Danger>,
}

impl Dangers {
    /// Takes in most of the shots and threatening enemies near by that were there at the last look too.
    pub(super) fn notice(&mut self, sight: &Sight<'_>, mind: &mut BotMind) {
        let rules = &sight.level.rules;
        let earlier = std::mem::take(&mut self.glimpsed);
        self.noticed.clear();
        for entity in sight.entities {
            let Some(Threat { velocity, radius }) = threat_of(entity, rules) else { continue };
            let offset = entity.pos - sight.body.pos;
            let can_arrive = offset.length() < (velocity.length() + sight.mobility.speed) * HORIZON + radius;
            if can_arrive
                && earlier.binary_search(&entity.id).is_ok()
                && mind.rng.random_bool(mind.skill.attention)
            {
                self.noticed.push(Danger { offset, velocity, radius });
            }
            self.glimpsed.push(entity.id);
        }
        self.glimpsed.sort_unstable();
    }

    pub(super) fn any(&self) -> bool {
        !self.noticed.is_empty()
    }

    /// The keys that best trade going the `wanted` way against being hit.
    pub(super) fn best_step(&self, sight: &Sight<'_>, wanted: Vec2, caution: f32) -> Dodge {
        let full = sight.mobility.speed * HORIZON;
        let (mut best, mut best_risk) = (STAND, self.risk(Vec2::ZERO));
        let mut best_worth = -caution * best_risk;
        for walk in DIRECTIONS {
            let direction = heading(walk);
            let free = free_run(sight, direction, full);
            let risk = self.risk(direction * free / HORIZON);
            let worth = direction.dot(wanted) * (0.5 + 0.5 * free / full) - caution * risk;
            if free > 0.0 && worth > best_worth {
                (best, best_risk, best_worth) = (walk, risk, worth);
            }
        }
        Dodge { walk: best, is_hit: best_risk >= 1.0 }
    }

    /// At least 1 for each hit that moving at this velocity would take, and a little for a near miss.
    fn risk(&self, velocity: Vec2) -> f32 {
        let risk_of = |danger: &Danger| {
            let closing = danger.velocity - velocity;
            let when =
                (-danger.offset.dot(closing) / closing.length_squared().max(1e-3)).clamp(0.05, HORIZON);
            let miss = (danger.offset + closing * when).length() - danger.radius;
            if miss < 0.0 { 1.0 - miss / 2.0 } else { 0.3 * (1.0 - miss / MARGIN).max(0.0) }
        };
        self.noticed.iter().map(risk_of).sum()
    }

    /// The aim of the slide that ends in the open and nearest to `distance` from the target.
    pub(super) fn way_out(&self, sight: &Sight<'_>, target: Vec2, distance: f32) -> Option<Vec2> {
        let longest = sight.level.rules.slide.reach.min(distance + 2.0);
        let slides =
            DIRECTIONS.into_iter().map(|walk| heading(walk) * free_run(sight, heading(walk), longest));
        let misplacement =
            |aim: &Vec2| ((sight.body.pos + *aim).distance(target) - distance).abs() - aim.length() / 2.0;
        slides
            .filter(|aim| aim.length() > 2.0 * STRIDE)
            .min_by(|a, b| misplacement(a).total_cmp(&misplacement(b)))
    }
}

/// About how far the bot could go in a direction, up to `limit`.
fn free_run(sight: &Sight<'_>, direction: Vec2, limit: f32) -> f32 {
    let mut free = 0.0;
    while free < limit && is_plain(sight, tile_at(sight.body.pos + direction * (free + STRIDE))) {
        free += STRIDE;
    }
    free.min(limit)
}
