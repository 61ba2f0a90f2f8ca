//! A player's place in a session, and the connection that fills it.

use std::sync::Arc;

use sim::bots::Bot;
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::{PlayerId, Status};

use super::inputs::InputQueue;
use super::interest::Interest;
use super::traffic::PeerId;
use crate::wire::{Secret, Standings};

pub(super) struct Seat {
    pub(super) name: Arc<str>,
    pub(super) occupant: Occupant,
}

pub(super) enum Occupant {
    Teammate(Box<Bot>),
    Remote { ticket: Secret, is_host: bool, presence: Presence },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Connected(PeerId),
    /// Kept for the ticket's holder, since this clock.
    Away(Tick),
}

impl Seat {
    pub(super) fn presence(&self) -> Option<Presence> {
        match self.occupant {
            Occupant::Remote { presence, .. } => Some(presence),
            Occupant::Teammate(_) => None,
        }
    }

    pub(super) fn is_host(&self) -> bool {
        matches!(self.occupant, Occupant::Remote { is_host: true, .. })
    }
}

/// An admitted connection, and what it has been told.
pub(super) struct Peer {
    pub(super) player: PlayerId,
    pub(super) inputs: InputQueue,
    pub(super) interest: Interest,
    pub(super) datagrams: RateLimit,
    pub(super) messages: RateLimit,
    /// Each may be answered once, which bounds what a client can make the server send.
    pub(super) unanswered_kit_offers: u32,
    pub(super) last_heard: Tick,
    pub(super) ping_ms: u32,
    pub(super) status: Option<Status>,
    pub(super) standings: Standings,
}

impl Peer {
    pub(super) fn new(player: PlayerId, clock: Tick) -> Peer {
        Peer {
            player,
            inputs: InputQueue::default(),
            interest: Interest::default(),
            // Twice what an honest client sends, and a burst that covers a stall as long as the timeout.
            datagrams: RateLimit::new(120, 600, clock),
            messages: RateLimit::new(10, 40, clock),
            unanswered_kit_offers: 1,
            last_heard: clock,
            ping_ms: 0,
            status: None,
            standings: Standings::default(),
        }
    }
}

/// A token bucket, counted in sixtieths so that it fills by whole numbers each tick.
pub(super) struct RateLimit {
    per_second: u32,
    most: u32,
    left: u32,
    counted_at: Tick,
}

impl RateLimit {
    fn new(per_second: u32, burst: u32, clock: Tick) -> RateLimit {
        let most = burst * TICKS_PER_SECOND;
        RateLimit { per_second, most, left: most, counted_at: clock }
    }

    /// Takes one, if there is one.
    pub(super) fn take(&mut self, clock: Tick) -> bool {
        let earned = (clock - std::mem::replace(&mut self.counted_at, clock)).saturating_mul(self.per_second);
        self.left = self.left.saturating_add(earned).min(self.most);
        self.left.checked_sub(TICKS_PER_SECOND).map(|left| self.left = left).is_some()
    }
}
