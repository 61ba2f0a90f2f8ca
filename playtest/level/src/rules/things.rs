//! The numbers that all placed things of a kind share, and the range that each may take.

use super::section::section;

section!(SpikeRules { up_share: f32 = 0.05..=0.95, hurt_interval: f32 = 0.05..=60 });
section!(TurretRules {
    wake_distance: f32 = 1..=64,
    shot_speed: f32 = 1..=60,
    shot_range: f32 = 1..=60,
    shot_damage: f32 = 0..=100_000,
    hit_radius: f32 = 0.1..=5,
});
section!(CrateRules { kicks: u32 = 1..=20 });
section!(AmbushRules { distance: f32 = 0..=60, patience_seconds: f32 = 0..=60 });
