//! The numbers of players, weapons and enemies, and the range that each may take.

use super::section::section;

section!(PlayerRules { health: f32 = 1..=100_000, speed: f32 = 0.5..=30, respawn_seconds: f32 = 0..=600 });
section!(SlideRules {
    reach: f32 = 0..=20,
    seconds: f32 = 0.1..=3,
    swing: f32 = 0..=10,
    cooldown_seconds: f32 = 0..=600,
});
section!(BowRules {
    interval: f32 = 0.05..=60,
    speed: f32 = 1..=60,
    range: f32 = 1..=60,
    damage: f32 = 0..=100_000,
});
section!(SwordRules {
    seconds: f32 = 0.05..=10,
    reach: f32 = 0.5..=20,
    arc_degrees: f32 = 1..=360,
    damage: f32 = 0..=100_000,
});
section!(BoomerangRules { reach: f32 = 0.5..=30, speed: f32 = 1..=60, damage: f32 = 0..=100_000 });
section!(ShotRules { hit_radius: f32 = 0.1..=5 });
section!(ChamberRules { wake_distance: f32 = 0..=128, max_living: u32 = 1..=256 });
section!(EnemyRules {
    speed: f32 = 0..=30,
    keep_away: f32 = 0..=20,
    spacing: f32 = 0..=10,
    shot_speed: f32 = 1..=60,
    shot_range: f32 = 1..=60,
    shot_damage: f32 = 0..=100_000,
});
section!(SkeletonRules { share: u32 = 0..=1000, health: f32 = 1..=100_000, interval: f32 = 0.1..=60 });
section!(SlimeRules {
    share: u32 = 0..=1000,
    health: f32 = 1..=100_000,
    rest_seconds: f32 = 0.1..=60,
    hop_seconds: f32 = 0.1..=10,
    hop_speed: f32 = 0..=30,
    landing_damage: f32 = 0..=100_000,
    landing_radius: f32 = 0..=20,
    shots: u32 = 0..=32,
});
section!(DarkSkeletonRules {
    share: u32 = 0..=1000,
    health: f32 = 1..=100_000,
    interval: f32 = 0.1..=60,
    shots: u32 = 0..=32,
    scatter_degrees: f32 = 0..=180,
    wobble_degrees: f32 = 0..=90,
});
section!(KnightRules {
    share: u32 = 0..=1000,
    health: f32 = 1..=100_000,
    interval: f32 = 0.1..=60,
    close_range: f32 = 0..=60,
    blades: u32 = 0..=32,
    spiral_degrees: f32 = 0..=180,
});
section!(BossRules {
    health: f32 = 1..=1_000_000,
    interval: f32 = 0.05..=60,
    ring_below: f32 = 0..=1,
    first_summons_at: f32 = 0..=1,
    last_summons_at: f32 = 0..=1,
    ring_shots: u32 = 0..=64,
    ring_interval: f32 = 0.1..=60,
    summons: u32 = 0..=32,
});
