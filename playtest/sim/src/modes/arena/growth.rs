//! The arena's numbers, and how size and speed follow from a score.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::movement::Mobility;
use crate::rules::section;
use crate::time::SECONDS_PER_TICK;

/// So that nobody outgrows the gaps between obstacles.
pub(super) const LARGEST_BOUNCING_RADIUS: f32 = 0.9;

section!(ArenaRules {
    smallest_radius: f32 = 0.1..=6,
    largest_radius: f32 = 0.1..=6,
    growth_rate: f32 = 0..=10,
    linear_growth: f32 = 0..=6,
    largest_half_side: f32 = 0.1..=0.48,
    fastest_speed: f32 = 0.5..=30,
    slowest_speed: f32 = 0.5..=30,
    grip: f32 = 1..=60,
    restitution: f32 = 0..=0.99,
    respawn_seconds: f32 = 0..=600,
    food_per_100_tiles: f32 = 0..=100,
    max_food: u32 = 0..=10_000,
    obstacles_per_1000_tiles: f32 = 0..=100,
    obstacle_radius: f32 = 0.3..=3,
});

impl ArenaRules {
    /// How far a player has grown, from 0 to 1.
    fn growth(&self, score: u32) -> f32 {
        if self.linear_growth > 0.0 {
            (self.linear_growth * score as f32
                / (self.largest_radius - self.smallest_radius).max(f32::EPSILON))
            .min(1.0)
        } else {
            1.0 - libm::expf(-self.growth_rate * score as f32)
        }
    }

    pub fn radius(&self, score: u32) -> f32 {
        self.smallest_radius + (self.largest_radius - self.smallest_radius).max(0.0) * self.growth(score)
    }

    pub(super) fn mobility(&self, score: u32) -> Mobility {
        let radius = self.radius(score);
        Mobility {
            speed: self.fastest_speed + (self.slowest_speed - self.fastest_speed) * self.growth(score),
            // The square inside the circle, so that a big player reaches into corners.
            half_side: (radius * FRAC_1_SQRT_2).min(self.largest_half_side),
            grip: (self.grip * SECONDS_PER_TICK).min(1.0),
            bounce: Some((radius.min(LARGEST_BOUNCING_RADIUS), self.restitution)),
            slides: false,
        }
    }
}
