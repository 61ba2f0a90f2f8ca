//! Who gets in, as a newcomer or back to a kept character.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use sim::{GameCommand, PlayerId};

use super::seat::{Occupant, Presence, Seat};
use super::settings::HubSettings;
use super::state::{HubState, Knock};
use super::traffic::{Outbound, PeerId};
use crate::wire::{
    Greeting, Hello, MAX_CLIENT_MESSAGE_BYTES, Refusal, Secret, VERSION, decode, decode_within,
};

/// More would be a flood, not a party.
const MAX_KNOCKS: usize = 8;

pub(super) struct Admission {
    settings: HubSettings,
    tickets: ChaCha20Rng,
    pub(super) is_shared: bool,
    /// That of the announcement, while there is one.
    pub(super) knock_secret: Option<Secret>,
}

impl Admission {
    pub(super) fn new(settings: HubSettings) -> Admission {
        Admission {
            tickets: ChaCha20Rng::from_seed(settings.ticket_seed),
            settings,
            is_shared: false,
            knock_secret: None,
        }
    }

    pub(super) fn renew_invite(&mut self, secret: Secret) {
        self.settings.guest_secret = secret;
    }

    /// Seats the sender of a greeting, and returns its player and its ticket; none while it waits for the host.
    pub(super) fn admit(
        &mut self,
        state: &mut HubState,
        from: PeerId,
        greeting: &[u8],
        is_local: bool,
    ) -> Result<Option<(PlayerId, Secret)>, Refusal> {
        let greeting: Greeting = decode_within(greeting, MAX_CLIENT_MESSAGE_BYTES)?;
        if greeting.version != VERSION {
            return Err(Refusal::Version(VERSION));
        }
        if state.peers.contains_key(&from) || state.knocks.iter().any(|knock| knock.from == from) {
            return Err(Refusal::Malformed);
        }
        let hello: Hello = decode(&greeting.hello)?;
        // A ticket outlives the invite that it was got with, so renewing that costs nobody present their seat.
        if let Some(returning) =
            hello.ticket.and_then(|ticket| Some((take_back(state, ticket, from)?, ticket)))
        {
            return Ok(Some(returning));
        }
        let is_host = hello.secret == Some(self.settings.host_secret);
        match hello.secret {
            None if self.is_shared || !is_local => Err(Refusal::NeedsInvite),
            Some(secret) if Some(secret) == self.knock_secret => {
                knock(state, from, &hello.name).map(|()| None)
            }
            Some(secret) if !is_host && secret != self.settings.guest_secret => Err(Refusal::WrongInvite),
            _ => self.seat_newcomer(state, from, &hello.name, is_host).map(Some),
        }
    }

    pub(super) fn seat_newcomer(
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

fn knock(state: &mut HubState, from: PeerId, name: &str) -> Result<(), Refusal> {
    if state.knocks.len() == MAX_KNOCKS {
        return Err(Refusal::Unanswered);
    }
    let name = Some(sim::text::name(name)).filter(|name| !name.is_empty()).unwrap_or("Someone".to_owned());
    tracing::info!("{name} asks to join");
    state.knocks.push(Knock { from, name, since: state.clock });
    Ok(())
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
