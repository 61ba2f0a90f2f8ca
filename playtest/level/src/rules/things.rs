//! The numbers that all placed things of a kind share, and the range that each may take.

use super::section::section;

section!(SpikeRules {
    up_share: f32 = 0.05..=0.95, "The share of their period for which they are up";
    hurt_interval: f32 = 0.05..=60, "They wound a player at most once in so many seconds";
});
section!(TurretRules {
    wake_distance: f32 = 1..=64, "It rests while no player is this near";
    shot_speed: f32 = 1..=60, "A bolt's tiles a second";
    shot_range: f32 = 1..=60, "Tiles that a bolt flies";
    shot_damage: f32 = 0..=100_000, "The health that a bolt takes";
    hit_radius: f32 = 0.1..=5, "A bolt hits whoever is within so many tiles";
});
section!(CrateRules {
    kicks: u32 = 1..=20, "So many presses of \"use\" break any crate";
});
section!(AmbushRules {
    distance: f32 = 0..=60, "A hidden enemy springs when a player is this near";
    patience_seconds: f32 = 0..=60, "It springs anyway after this long as the last of its wave";
});
