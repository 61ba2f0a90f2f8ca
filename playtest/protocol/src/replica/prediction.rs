//! Moving one's own player at once, and squaring that with what the server says.
//!
//! The client numbers each input, applies it to its own copy of the body, and keeps it. A snapshot holds the
//! server's body as it was after some earlier input, a round trip ago. Reconciling drops the inputs up to that
//! one, takes the server's body, and applies the rest again with the server's own movement code. Unless the
//! server knew something that the client did not, such as a door that has just locked, this ends exactly where
//! the prediction was, however late the snapshot is. If it does not, the body is corrected at once, but the
//! place that is shown keeps the difference and loses a share of it each tick, so the player drifts into line
//! rather than jumping.
//!
//! Keys, floor switches and locks are predicted along with the body, so a door that the player's own steps have
//! just opened is open at once.

use std::collections::VecDeque;

use glam::Vec2;
use level::things::ThingFlags;
use sim::Input;
use sim::movement::{Body, Mobility, Terrain};
use sim::things::touch_along;

use crate::wire::{MAX_INPUTS_PER_DATAGRAM, Snapshot};

/// With this many inputs unanswered the connection is as good as lost, and the player stops.
const MAX_PENDING: usize = 90;
/// A correction is hidden by fading it out, unless it is so large that it must be a teleport.
const LARGEST_FADED: f32 = 2.0;
const FADE_PER_TICK: f32 = 0.85;

pub(super) struct Prediction {
    pub(super) body: Body,
    pub(super) mobility: Mobility,
    /// The server's flags, and what the pending inputs have set off.
    flags: ThingFlags,
    /// Inputs that the server has not applied, oldest first. The last is number `newest`.
    pending: VecDeque<Input>,
    pub(super) newest: u32,
    /// The last input that the server is known to have.
    delivered: u32,
    /// Where the player was shown at the tick before and at this one.
    shown: [Vec2; 2],
}

impl Default for Prediction {
    fn default() -> Prediction {
        Prediction {
            body: Body::default(),
            mobility: Mobility::STILL,
            flags: ThingFlags::default(),
            pending: VecDeque::new(),
            newest: 0,
            delivered: 0,
            shown: [Vec2::ZERO; 2],
        }
    }
}

impl Prediction {
    pub(super) fn step(&mut self, input: Input, terrain: Terrain<'_>) {
        let error = self.shown[1] - self.body.pos;
        if self.pending.len() < MAX_PENDING {
            self.apply(input, terrain);
            self.pending.push_back(input);
            self.newest += 1;
        }
        self.shown = [self.shown[1], self.body.pos + error * FADE_PER_TICK];
    }

    fn apply(&mut self, input: Input, terrain: Terrain<'_>) {
        let from = self.body.pos;
        self.body.step(input, self.mobility, Terrain { flags: &self.flags, ..terrain });
        touch_along(from, self.body.pos, terrain.level, &mut self.flags);
    }

    /// Follows a map that has grown or been cropped at its left or top.
    pub(super) fn shift(&mut self, offset: Vec2) {
        self.body.shift_with_map(offset);
        self.shown = self.shown.map(|pos| pos + offset);
    }

    /// Shows the player standing for a tick in which no input is made.
    pub(super) fn rest(&mut self) {
        self.shown[0] = self.shown[1];
    }

    /// The newest inputs that may not have arrived.
    pub(super) fn undelivered(&self) -> Vec<u64> {
        let count = (self.newest.saturating_sub(self.delivered) as usize).min(MAX_INPUTS_PER_DATAGRAM);
        self.pending.iter().skip(self.pending.len().saturating_sub(count)).map(|input| input.pack()).collect()
    }

    /// Replays the later inputs on the server's state. Returns how far that moved the player, unless it
    /// was a teleport.
    pub(super) fn reconcile(
        &mut self,
        snapshot: &Snapshot,
        mobility: Mobility,
        terrain: Terrain<'_>,
    ) -> Option<f32> {
        let unapplied = self.newest.saturating_sub(snapshot.applied) as usize;
        self.pending.drain(..self.pending.len().saturating_sub(unapplied));
        self.delivered = snapshot.applied.saturating_add(snapshot.queued.into());
        let predicted = self.body.pos;
        (self.body, self.mobility) = (snapshot.body, mobility);
        self.flags.clone_from(terrain.flags);
        for index in 0..self.pending.len() {
            self.apply(self.pending[index], terrain);
        }
        let correction = predicted.distance(self.body.pos);
        if correction > LARGEST_FADED {
            self.shown = [self.body.pos; 2];
        }
        (correction <= LARGEST_FADED).then_some(correction)
    }

    /// Where to draw the player, a `share` of the way through the current tick.
    pub(super) fn shown_at(&self, share: f32) -> Vec2 {
        self.shown[0].lerp(self.shown[1], share.clamp(0.0, 1.0))
    }
}
