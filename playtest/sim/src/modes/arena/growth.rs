//! How a player's movement follows from its score.

use std::f32::consts::FRAC_1_SQRT_2;

use level::rules::ArenaRules;

use crate::movement::Mobility;
use crate::time::SECONDS_PER_TICK;

/// So that nobody outgrows the gaps between obstacles.
pub(super) const LARGEST_BOUNCING_RADIUS: f32 = 0.9;

pub(super) fn mobility(rules: &ArenaRules, score: u32) -> Mobility {
    let radius = rules.radius(score);
    Mobility {
        speed: rules.fastest_speed + (rules.slowest_speed - rules.fastest_speed) * rules.growth(score),
        // The square inside the circle, so that a big player reaches into corners.
        half_side: (radius * FRAC_1_SQRT_2).min(rules.largest_half_side),
        grip: (rules.grip * SECONDS_PER_TICK).min(1.0),
        bounce: Some((radius.min(LARGEST_BOUNCING_RADIUS), rules.restitution)),
        slides: false,
    }
}
