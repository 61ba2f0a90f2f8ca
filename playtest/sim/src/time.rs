//! The game's clock, which counts steps.

/// Steps since the game began.
pub type Tick = u32;

pub const TICKS_PER_SECOND: u32 = 60;
pub const SECONDS_PER_TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of steps.
#[inline]
pub fn ticks(seconds: f32) -> Tick {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Tick
}

pub fn seconds(ticks: Tick) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}
