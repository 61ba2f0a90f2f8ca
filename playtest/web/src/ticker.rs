//! Sixty ticks a second, for a page that is woken whenever its browser likes.

use std::time::Duration;

use protocol::wire::{LONGEST_CATCH_UP, TICK};

#[derive(Default)]
pub(crate) struct Ticker {
    due: Duration,
    given_up: Duration,
}

impl Ticker {
    /// When the next tick was due, if it is by `now`.
    pub(crate) fn next(&mut self, now: Duration) -> Option<Duration> {
        self.give_up_until(now.saturating_sub(LONGEST_CATCH_UP));
        let due = Some(self.due).filter(|&due| due <= now)?;
        self.due += TICK;
        Some(due)
    }

    /// Drops the ticks that were due before this time.
    pub(crate) fn give_up_until(&mut self, time: Duration) {
        let lost = time.saturating_sub(self.due);
        self.due += lost;
        self.given_up += lost;
    }

    /// The same moment on a clock that stood still for the ticks that were given up.
    pub(crate) fn played(&self, time: Duration) -> Duration {
        time.saturating_sub(self.given_up)
    }
}
