//! The numbers of each mode, and the range that each may take.

use super::section::section;

section!(DungeonRules {
    results_seconds: f32 = 0..=600, "How long the results show after a win";
});
section!(ArenaRules {
    smallest_radius: f32 = 0.1..=6, "A player's radius with no score";
    largest_radius: f32 = 0.1..=6, "The radius that a player grows towards";
    growth_rate: f32 = 0..=10, "How quickly score turns into size";
    linear_growth: f32 = 0..=6, "Above 0, the radius instead grows by this much a point";
    largest_half_side: f32 = 0.1..=0.48, "Half the widest that a player is against walls";
    fastest_speed: f32 = 0.5..=30, "Tiles a second at the smallest radius";
    slowest_speed: f32 = 0.5..=30, "Tiles a second at the largest radius";
    grip: f32 = 1..=60, "How quickly a player takes up a new direction. 60 is at once";
    restitution: f32 = 0..=0.99, "The share of its speed that a bounce keeps";
    respawn_seconds: f32 = 0..=600, "The wait after being eaten";
    food_per_100_tiles: f32 = 0..=100, "How much food lies about";
    max_food: u32 = 0..=10_000, "The most food on a map";
    obstacles_per_1000_tiles: f32 = 0..=100, "How many bumpers there are";
    obstacle_radius: f32 = 0.3..=3, "The size of a bumper";
});
section!(DuelRules {
    opponents: u32 = 0..=100, "How many the computer plays";
    safe_share: f32 = 0..=1, "A safe spawn is this share of the longer side away from everyone";
    spawn_tries: u32 = 1..=200, "Places tried for a safe spawn";
    challenge_distance: f32 = 0.5..=10, "A battle begins within so many tiles";
    choosing_seconds: f32 = 1..=600, "The time to order one's attacks";
    round_seconds: f32 = 0.1..=10, "How long a round shows";
    verdict_seconds: f32 = 0..=60, "How long a battle's result shows";
    shield_seconds: f32 = 0..=600, "The time after a battle in which there is no other";
});
section!(EndlessRules {
    first_rooms: u32 = 3..=40, "Rooms in the first generated dungeon";
    more_rooms: u32 = 0..=10, "Rooms added at each depth after that";
    most_rooms: u32 = 3..=40, "The most rooms in a dungeon";
    first_difficulty: f32 = 0..=100, "The health bars that a chamber of depth 2 should cost. At 0, each depth adds a level";
    more_difficulty: f32 = 0..=100, "What each further depth adds to that";
    pair_cost: f32 = 0.001..=1000, "What a chamber of two enemies costs, as Balance measures it";
    crowd_cost: f32 = 0.001..=1000, "What a chamber of six enemies costs, as Balance measures it";
    tough_crowd_cost: f32 = 0.001..=1000, "What six enemies cost five levels up, as Balance measures it";
    deadly_crowd_cost: f32 = 0.001..=1000, "What six enemies cost twelve levels up, as Balance measures it";
    health_growth: f32 = 0..=10, "The share that each level adds to enemies' health";
    damage_growth: f32 = 0..=10, "The share that each level adds to enemies' damage";
    doppelganger_health: f32 = 1..=1_000_000, "The damage that kills the doppelganger";
    doppelganger_attack_seconds: f32 = 0.1..=60, "It fights for so long";
    doppelganger_rest_seconds: f32 = 0..=60, "Then it stands still for so long";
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
