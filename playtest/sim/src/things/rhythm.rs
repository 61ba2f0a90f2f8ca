//! Spikes and turrets keep time by the game's tick alone, so nothing about them need be sent.

use level::Rules;
use level::things::Rhythm;

use crate::time::{Tick, ticks};

/// A shorter period could be neither seen nor timed.
const SHORTEST_PERIOD: Tick = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpikeState {
    pub is_up: bool,
    /// Ticks until they rise or sink, at least 1. None if they are always up.
    pub changes_in: Option<Tick>,
}

/// Spikes rise `phase` seconds into each `period`. With a period of 0 they are always up.
pub fn spikes_at(rhythm: Rhythm, tick: Tick, rules: &Rules) -> SpikeState {
    if rhythm.period <= 0.0 {
        return SpikeState { is_up: true, changes_in: None };
    }
    let (elapsed, length) = place_in_period(rhythm, tick);
    let up_for = ticks(rhythm.period * rules.spikes.up_share).clamp(1, length - 1);
    let is_up = elapsed < up_for;
    SpikeState { is_up, changes_in: Some(if is_up { up_for } else { length } - elapsed) }
}

/// Whether a turret fires at this tick.
pub(crate) fn is_on_the_beat(rhythm: Rhythm, tick: Tick) -> bool {
    place_in_period(rhythm, tick).0 == 0
}

/// The ticks since the period began, and its length.
fn place_in_period(Rhythm { period, phase }: Rhythm, tick: Tick) -> (Tick, Tick) {
    let length = ticks(period).max(SHORTEST_PERIOD);
    ((i64::from(tick) - i64::from(ticks(phase))).rem_euclid(length.into()) as Tick, length)
}
