//! The numbers of players, weapons and enemies, and the range that each may take. A species' own are in its kit.

use super::section::section;

section!(PlayerRules {
    health: f32 = 1..=100_000, "The damage that kills a player";
    speed: f32 = 0.5..=30, "Tiles a second on foot";
    respawn_seconds: f32 = 0..=600, "The wait after a death";
});
section!(SlideRules {
    reach: f32 = 0..=20, "The most tiles that a slide covers";
    seconds: f32 = 0.1..=3, "How long a slide lasts. Nothing hurts meanwhile";
    swing: f32 = 0..=10, "How far a slide curves to the side";
    cooldown_seconds: f32 = 0..=600, "The wait before the next slide";
});
section!(BowRules {
    interval: f32 = 0.05..=60, "Seconds between arrows";
    speed: f32 = 1..=60, "An arrow's tiles a second";
    range: f32 = 1..=60, "Tiles that an arrow flies";
    damage: f32 = 0..=100_000, "The health that an arrow takes";
});
section!(SwordRules {
    seconds: f32 = 0.05..=10, "How long a swing lasts";
    reach: f32 = 0.5..=20, "Tiles that a swing reaches";
    arc_degrees: f32 = 1..=360, "How wide a swing is";
    damage: f32 = 0..=100_000, "The health that a swing takes";
});
section!(BoomerangRules {
    reach: f32 = 0.5..=30, "Tiles that it flies before it turns";
    speed: f32 = 1..=60, "Its tiles a second";
    damage: f32 = 0..=100_000, "The health that it takes, each way";
});
section!(ShotRules {
    hit_radius: f32 = 0.1..=5, "A shot hits whoever is within so many tiles";
});
section!(ChamberRules {
    wake_distance: f32 = 0..=128, "A room wakes when a player is this near its centre";
    max_living: u32 = 1..=256, "The most enemies in a room at once. The rest come in waves";
});
section!(EnemyRules {
    speed: f32 = 0..=30, "Tiles a second, for enemies with no speed of their own";
    keep_away: f32 = 0..=20, "The distance kept from a player, for enemies with none of their own";
    spacing: f32 = 0..=10, "The distance that enemies keep from each other";
    shot_speed: f32 = 1..=60, "Tiles a second, for shots with no speed of their own";
    shot_range: f32 = 1..=60, "Tiles flown, for shots with no range of their own";
    shot_damage: f32 = 0..=100_000, "The health taken, for shots with no damage of their own";
    level: u32 = 0..=1000, "Each level adds endless mode's growth to every enemy's health and damage";
    health_per_player: f32 = 0..=10, "The share of health that enemies gain for each further player in a fight";
});
