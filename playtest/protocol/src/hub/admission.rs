//! Who gets in, as a newcomer or back to a kept character.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use sim::{GameCommand, PlayerId};

use super::seat::{Occupant, Peer, Presence, Seat};
use super::settings::HubSettings;
use super::state::HubState;
use super::traffic::{Outbound, PeerId};
use crate::wire::{
    Greeting, Hello, MAX_CLIENT_MESSAGE_BYTES, Refusal, Secret, VERSION, decode, decode_within,
};

pub(super) struct Admission {
    settings: HubSettings,
    tickets: ChaCha20Rng,
    pub(super) is_shared: bool,
}

impl Admission {
    pub(super) fn new(settings: HubSettings) -> Admission {
        Admission { tickets: ChaCha20Rng::from_seed(settings.ticket_seed), settings, is_shared: false }
    }

    /// Seats the sender of a greeting, and returns its player and its ticket.
    pub(super) fn admit(
        &mut self,
        state: &mut HubState,
        from: PeerId,
        greeting: &[u8],
        is_local: bool,
    ) -> Result<(PlayerId, Secret), Refusal> {
        let greeting: Greeting = decode_within(greeting, MAX_CLIENT_MESSAGE_BYTES)?;
        if greeting.version != VERSION {
            return Err(Refusal::Version(VERSION));
        }
        if state.peers.contains_key(&from) {
            return Err(Refusal::Malformed);
        }
        let hello: Hello = decode(&greeting.hello)?;
        let is_host = hello.secret == Some(self.settings.host_secret);
        match hello.secret {
            None if self.is_shared || !is_local => return Err(Refusal::NeedsInvite),
            Some(secret) if !is_host && secret != self.settings.guest_secret => {
                return Err(Refusal::WrongInvite);
            }
            _ => {}
        }
        let (player, ticket) =
            match hello.ticket.and_then(|ticket| Some((take_back(state, ticket, from)?, ticket))) {
                Some(returning) => returning,
                None => self.seat_newcomer(state, from, &hello.name, is_host)?,
            };
        state.peers.insert(from, Peer::new(player, state.clock));
        Ok((player, ticket))
    }

    fn seat_newcomer(
        &mut self,
        state: &mut HubState,
        from: PeerId,
        name: &str,
        is_host: bool,
    ) -> Result<(PlayerId, Secret), Refusal> {
        // With everyone gone, a newcomer is owed a fresh world more than the dropped are their seats.
        if state.peers.is_empty() {
            state.free_seats_kept_for(0);
        }
        if !is_host && state.seats.values().filter_map(Seat::presence).count() >= self.settings.max_players {
            return Err(Refusal::Full);
        }
        let ticket = Secret(self.tickets.random());
        let player =
            state.seat(name, Occupant::Remote { ticket, is_host, presence: Presence::Connected(from) });
        tracing::info!("{} joined ({} playing)", state.seats[&player].name, state.peers.len() + 1);
        Ok((player, ticket))
    }
}

/// Gives the ticket's seat to a new connection, even if the old one has not been missed yet.
fn take_back(state: &mut HubState, offered: Secret, from: PeerId) -> Option<PlayerId> {
    let (player, before) = state.seats.iter_mut().find_map(|(&player, seat)| match &mut seat.occupant {
        Occupant::Remote { ticket, presence, .. } if *ticket == offered => {
            Some((player, std::mem::replace(presence, Presence::Connected(from))))
        }
        _ => None,
    })?;
    if let Presence::Connected(old) = before {
        state.peers.remove(&old);
        state.outbox.push((old, Outbound::Close(Refusal::Replaced)));
    }
    state.game.apply(GameCommand::Away(player, false));
    tracing::info!("{} is back", state.seats[&player].name);
    Some(player)
}
