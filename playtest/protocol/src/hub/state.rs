//! The game and who is in it, which admitting, publishing and the hub itself all work on.

use std::collections::BTreeMap;

use sim::recording::Recorder;
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::{Game, GameCommand, PlayerId};

use super::seat::{Occupant, Peer, Presence, Seat};
use super::traffic::{Outbound, PeerId};
use crate::wire::Refusal;

const TICKS_UNTIL_SILENT: Tick = 5 * TICKS_PER_SECOND;
/// How long a dropped player's character is kept.
const TICKS_KEPT_AWAY: Tick = 30 * TICKS_PER_SECOND;
const TICKS_UNTIL_UNANSWERED: Tick = 60 * TICKS_PER_SECOND;

/// Someone who has found the session announced, and waits for the host's yes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knock {
    pub from: PeerId,
    pub name: String,
    pub(super) since: Tick,
}

pub(super) struct HubState {
    pub(super) game: Game,
    /// Ticks since the start, paused or not.
    pub(super) clock: Tick,
    pub(super) is_paused: bool,
    pub(super) seats: BTreeMap<PlayerId, Seat>,
    pub(super) peers: BTreeMap<PeerId, Peer>,
    /// Oldest first.
    pub(super) knocks: Vec<Knock>,
    last_player: u16,
    /// Changes to the roster that are yet to be told.
    pub(super) joined: Vec<(PlayerId, String)>,
    pub(super) left: Vec<PlayerId>,
    pub(super) recorder: Option<Recorder>,
    pub(super) outbox: Vec<(PeerId, Outbound)>,
}

impl HubState {
    pub(super) fn new(game: Game, recorder: Option<Recorder>) -> HubState {
        HubState {
            game,
            clock: 0,
            is_paused: false,
            seats: BTreeMap::new(),
            peers: BTreeMap::new(),
            knocks: Vec::new(),
            last_player: 0,
            joined: Vec::new(),
            left: Vec::new(),
            recorder,
            outbox: Vec::new(),
        }
    }

    pub(super) fn seat(&mut self, name: &str, occupant: Occupant) -> PlayerId {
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
        self.joined.push((player, name));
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
        self.knocks.retain(|knock| knock.from != peer);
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
        self.left.push(player);
    }

    pub(super) fn drop_the_silent(&mut self) {
        let silent = self.peers.iter().filter(|(_, peer)| self.clock - peer.last_heard > TICKS_UNTIL_SILENT);
        for peer in silent.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            self.expel(peer, Refusal::Silent);
        }
        self.free_seats_kept_for(TICKS_KEPT_AWAY);
        self.turn_away_knocks_after(TICKS_UNTIL_UNANSWERED);
    }

    pub(super) fn turn_away_knocks_after(&mut self, ticks: Tick) {
        while let Some(knock) = self.knocks.first().filter(|knock| self.clock - knock.since >= ticks) {
            self.expel(knock.from, Refusal::Unanswered);
        }
    }

    pub(super) fn free_seats_kept_for(&mut self, ticks: Tick) {
        let is_overdue = |seat: &Seat| matches!(seat.presence(), Some(Presence::Away(since)) if self.clock - since >= ticks);
        let overdue: Vec<_> =
            self.seats.iter().filter(|(_, seat)| is_overdue(seat)).map(|(&player, _)| player).collect();
        for player in overdue {
            self.unseat(player);
        }
    }

    pub(super) fn broadcast(&mut self, outbound: &Outbound) {
        self.outbox.extend(self.peers.keys().map(|&peer| (peer, outbound.clone())));
    }
}
