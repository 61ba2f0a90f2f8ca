//! Who gets in, who goes, and whose character is kept.

use rand::RngExt;
use sim::bots::{Bot, Persona};
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::{GameCommand, PlayerId};

use super::seat::{Occupant, Peer, Presence, Seat};
use super::{Hub, Outbound, PeerId, decode_within};
use crate::wire::{Greeting, Hello, MAX_CLIENT_MESSAGE_BYTES, Refusal, Secret, VERSION, decode};

const TICKS_UNTIL_SILENT: Tick = 5 * TICKS_PER_SECOND;
/// How long a dropped player's character is kept.
const TICKS_KEPT_AWAY: Tick = 30 * TICKS_PER_SECOND;

impl Hub {
    pub(super) fn seat_teammates(&mut self) {
        for number in 1..=self.settings.teammates {
            let bot = Bot::new(Persona::Explorer, self.settings.seed.wrapping_add(number.into()));
            self.seat(&format!("Bot {number}"), Occupant::Teammate(Box::new(bot)));
        }
    }

    pub(super) fn admit(&mut self, from: PeerId, greeting: &[u8], is_local: bool) -> Result<(), Refusal> {
        let greeting: Greeting = decode_within(greeting, MAX_CLIENT_MESSAGE_BYTES)?;
        if greeting.version != VERSION {
            return Err(Refusal::Version(VERSION));
        }
        if self.peers.contains_key(&from) {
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
            match hello.ticket.and_then(|ticket| Some((self.take_back(ticket, from)?, ticket))) {
                Some(returning) => returning,
                None => self.seat_newcomer(from, &hello.name, is_host)?,
            };
        self.peers.insert(from, Peer::new(player, self.clock));
        self.peak_players = self.peak_players.max(self.peers.len());
        self.welcome(from, player, ticket);
        Ok(())
    }

    /// Gives the ticket's seat to a new connection, even if the old one has not been missed yet.
    fn take_back(&mut self, offered: Secret, from: PeerId) -> Option<PlayerId> {
        let (player, before) =
            self.seats.iter_mut().find_map(|(&player, seat)| match &mut seat.occupant {
                Occupant::Remote { ticket, presence, .. } if *ticket == offered => {
                    Some((player, std::mem::replace(presence, Presence::Connected(from))))
                }
                _ => None,
            })?;
        if let Presence::Connected(old) = before {
            self.peers.remove(&old);
            self.outbox.push((old, Outbound::Close(Refusal::Replaced)));
        }
        self.game.apply(GameCommand::Away(player, false));
        tracing::info!("{} is back", self.seats[&player].name);
        Some(player)
    }

    fn seat_newcomer(
        &mut self,
        from: PeerId,
        name: &str,
        is_host: bool,
    ) -> Result<(PlayerId, Secret), Refusal> {
        // With everyone gone, a newcomer is owed a fresh world more than the dropped are their seats.
        if self.peers.is_empty() {
            self.free_seats_kept_for(0);
        }
        if !is_host && self.seats.values().filter_map(Seat::presence).count() >= self.settings.max_players {
            return Err(Refusal::Full);
        }
        let ticket = Secret(self.tickets.random());
        let player =
            self.seat(name, Occupant::Remote { ticket, is_host, presence: Presence::Connected(from) });
        tracing::info!("{} joined ({} playing)", self.seats[&player].name, self.peers.len() + 1);
        Ok((player, ticket))
    }

    fn seat(&mut self, name: &str, occupant: Occupant) -> PlayerId {
        // Ids go round rather than being used again at once, so that nobody inherits a trail or a name.
        let player = loop {
            self.last_player = self.last_player.checked_add(1).unwrap_or(1);
            if !self.seats.contains_key(&PlayerId(self.last_player)) {
                break PlayerId(self.last_player);
            }
        };
        let name = match sim::text::name(name) {
            name if name.is_empty() => format!("Player {}", player.0),
            name if self.seats.values().any(|seat| *seat.name == name) => {
                let stem: String = name.chars().take(sim::text::MAX_NAME_CHARS - 6).collect();
                format!("{stem} {}", player.0)
            }
            name => name,
        };
        self.game.apply(GameCommand::Join { player, is_human: matches!(occupant, Occupant::Remote { .. }) });
        if let Some(recorder) = &mut self.recorder {
            recorder.joined(player, &name);
        }
        self.seats.insert(player, Seat { name: name.as_str().into(), occupant });
        self.announced.joined.push((player, name));
        player
    }

    /// Closes a connection from this side.
    pub(super) fn expel(&mut self, peer: PeerId, refusal: Refusal) {
        self.outbox.push((peer, Outbound::Close(refusal)));
        if !self.peers.contains_key(&peer) {
            tracing::info!("refused a connection: {}", refusal.for_the_log());
        }
        self.part(peer, refusal);
    }

    /// Only a player who went silent keeps a seat.
    pub(super) fn part(&mut self, peer: PeerId, reason: Refusal) {
        let Some(Peer { player, .. }) = self.peers.remove(&peer) else { return };
        let Some(Seat { name, occupant: Occupant::Remote { presence, .. } }) = self.seats.get_mut(&player)
        else {
            return;
        };
        match reason {
            Refusal::Left => tracing::info!("{name} left ({} playing)", self.peers.len()),
            _ => {
                tracing::info!("{name} was dropped: {} ({} playing)", reason.for_the_log(), self.peers.len())
            }
        }
        if reason == Refusal::Silent {
            *presence = Presence::Away(self.clock);
            self.game.apply(GameCommand::Away(player, true));
        } else {
            self.unseat(player);
        }
    }

    pub(super) fn kick(&mut self, player: PlayerId) {
        match self.seats.get(&player).map(Seat::presence) {
            Some(Some(Presence::Connected(peer))) => self.expel(peer, Refusal::Kicked),
            Some(_) => self.unseat(player),
            None => {}
        }
    }

    fn unseat(&mut self, player: PlayerId) {
        self.seats.remove(&player);
        self.game.apply(GameCommand::Leave(player));
        self.announced.left.push(player);
    }

    pub(super) fn drop_the_silent(&mut self) {
        let silent = self.peers.iter().filter(|(_, peer)| self.clock - peer.last_heard > TICKS_UNTIL_SILENT);
        for peer in silent.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            self.expel(peer, Refusal::Silent);
        }
        self.free_seats_kept_for(TICKS_KEPT_AWAY);
    }

    fn free_seats_kept_for(&mut self, ticks: Tick) {
        let is_overdue = |seat: &Seat| matches!(seat.presence(), Some(Presence::Away(since)) if self.clock - since >= ticks);
        let overdue: Vec<_> =
            self.seats.iter().filter(|(_, seat)| is_overdue(seat)).map(|(&player, _)| player).collect();
        for player in overdue {
            self.unseat(player);
        }
    }
}
