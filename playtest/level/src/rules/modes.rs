//! The numbers of each mode, and the range that each may take.

use super::section::section;

section!(DungeonRules { results_seconds: f32 = 0..=600 });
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
section!(DuelRules {
    opponents: u32 = 0..=100,
    safe_share: f32 = 0..=1,
    spawn_tries: u32 = 1..=200,
    challenge_distance: f32 = 0.5..=10,
    choosing_seconds: f32 = 1..=600,
    round_seconds: f32 = 0.1..=10,
    verdict_seconds: f32 = 0..=60,
    shield_seconds: f32 = 0..=600,
});
section!(EndlessRules {
    first_rooms: u32 = 3..=40,
    more_rooms: u32 = 0..=10,
    most_rooms: u32 = 3..=40,
    health_growth: f32 = 0..=10,
    damage_growth: f32 = 0..=10,
    doppelganger_health: f32 = 1..=1_000_000,
    doppelganger_attack_seconds: f32 = 0.1..=60,
    doppelganger_rest_seconds: f32 = 0..=60,
});

impl ArenaRules {
    /// How far a player has grown, from 0 to 1.
    pub fn growth(&self, score: u32) -> f32 {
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
}
