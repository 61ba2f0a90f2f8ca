//! One player's inputs on their way into the game: each once, in order, and one a tick on average.

use std::collections::VecDeque;

use sim::Input;

use crate::wire::{InputDatagram, MAX_INPUTS_PER_DATAGRAM, Malformed};

/// How many missed ticks a late burst may make up for. It is all that a cheat could save up, too.
const MAX_CREDIT: u32 = 16;
const MAX_QUEUED: usize = 32;
/// A queue this long is shortened at once.
const LONG_QUEUE: usize = 12;
/// A queue that has not run empty for this many ticks holds more than jitter needs.
const SLACK_TICKS: u32 = 45;

#[derive(Default)]
pub(super) struct InputQueue {
    queue: VecDeque<(u32, Input)>,
    pub(super) applied: u32,
    received: u32,
    credit: u32,
    ticks_with_slack: u32,
    last: Input,
}

impl InputQueue {
    pub(super) fn receive(&mut self, inputs: &InputDatagram) -> Result<(), Malformed> {
        let count = inputs.packed.len();
        let before = inputs
            .newest
            .checked_sub(count as u32)
            .filter(|_| count <= MAX_INPUTS_PER_DATAGRAM)
            .ok_or(Malformed)?;
        for (&bits, number) in inputs.packed.iter().zip((before..inputs.newest).map(|number| number + 1)) {
            if number > self.received {
                self.received = number;
                self.queue.push_back((number, Input::unpack(bits)));
            }
        }
        self.queue.drain(..self.queue.len().saturating_sub(MAX_QUEUED));
        Ok(())
    }

    pub(super) fn queued(&self) -> u8 {
        (self.received - self.applied).min(u8::MAX.into()) as u8
    }

    /// The inputs for this tick: usually one, none while waiting, two while catching up.
    pub(super) fn due(&mut self) -> impl Iterator<Item = Input> + use<> {
        self.credit += 1;
        self.ticks_with_slack = if self.queue.len() > 1 { self.ticks_with_slack + 1 } else { 0 };
        // Out of patience: stand still, so that a silent client cannot stay in a slide for ever.
        let idle = Input { walk: [0; 2], attack: false, interact: false, ..self.last };
        let first = self.next().or((self.credit > MAX_CREDIT).then_some(idle));
        self.credit = self.credit.min(MAX_CREDIT);
        let hurries = self.queue.len() >= LONG_QUEUE || self.ticks_with_slack >= SLACK_TICKS;
        let second = if hurries && self.credit > 0 { self.next() } else { None };
        if second.is_some() {
            self.ticks_with_slack = self.ticks_with_slack.min(SLACK_TICKS - 5);
        }
        first.into_iter().chain(second)
    }

    fn next(&mut self) -> Option<Input> {
        (self.applied, self.last) = self.queue.pop_front()?;
        self.credit -= 1;
        Some(self.last)
    }
}
