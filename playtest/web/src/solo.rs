//! A published game: the hub and its one player, with nothing between them, and the recording of the run.

use std::sync::Arc;
use std::time::Duration;

use protocol::hub::{Hub, HubSettings, Inbound, Outbound, PeerId};
use protocol::joining::{ConnectionState, JoinError};
use protocol::participant::Participant;
use protocol::replica::Frame;
use protocol::wire::{ClientMessage, Hello, Malformed, Secret, encode};
use sim::published::PublishedGame;
use sim::recording::RecordingChunk;

use crate::ticker::Ticker;

const PEER: PeerId = PeerId(0);
const UNNAMED: &str = "Tester";

pub struct SoloGame {
    pub participant: Participant,
    hub: Hub,
    ticker: Ticker,
    /// The recording up to the player's joining, after which a name can be put in, and the rest of it.
    opening: Vec<u8>,
    play: Vec<u8>,
}

impl SoloGame {
    /// Some hours of play. A page that is left open must not fill the memory.
    pub const MAX_RECORDING_BYTES: usize = 64 << 20;

    pub fn new(game: &PublishedGame, name: &str, now: Duration) -> SoloGame {
        // Nobody else can reach this hub, so it needs no real secrets.
        let settings = HubSettings {
            seed: game.seed,
            max_players: 1,
            teammates: game.teammates,
            start_at: None,
            start_flags: Default::default(),
            campaign: game.campaign.clone(),
            reveals_map: game.reveals_map,
            records: true,
            guest_secret: Secret([0; 16]),
            host_secret: Secret([1; 16]),
            ticket_seed: [0; 32],
        };
        let mut hub = Hub::new(Arc::clone(&game.level), settings);
        let hello = Hello { name: shown_name(name), ..Hello::default() };
        hub.receive(PEER, Inbound::Greeting { bytes: hello.greeting(), is_local: true });
        let opening = hub.recorded(true).map(RecordingChunk::encode).unwrap_or_default();
        let mut ticker = Ticker::default();
        ticker.give_up_until(now);
        SoloGame { participant: Participant::default(), hub, ticker, opening, play: Vec::new() }
    }

    /// Plays the ticks that are due.
    pub fn keep_up(&mut self, now: Duration) {
        while let Some(due) = self.ticker.next(now) {
            if self.tick(self.ticker.played(due)).is_err() {
                self.participant.state = ConnectionState::Ended(JoinError::Garbled);
            }
        }
    }

    /// Lets time pass with the game standing still.
    pub fn wait(&mut self, now: Duration) {
        self.ticker.give_up_until(now);
    }

    pub fn frame(&self, now: Duration) -> Option<Frame> {
        self.participant.replica.frame(self.ticker.played(now))
    }

    fn tick(&mut self, now: Duration) -> Result<(), Malformed> {
        if matches!(self.participant.state, ConnectionState::Ended(_)) {
            return Ok(());
        }
        let (input, message) = self.participant.next_input();
        let replica = &mut self.participant.replica;
        if let Some(datagram) = replica.tick(input, now) {
            self.hub.receive(PEER, Inbound::Datagram(datagram));
        }
        for message in message.into_iter().chain(replica.take_kit_request()) {
            self.hub.receive(PEER, Inbound::Message(encode(&message)));
        }
        self.hub.step();
        for (_, outbound) in self.hub.publish() {
            match outbound {
                Outbound::Datagram(bytes) => replica.on_datagram(&bytes, now)?,
                Outbound::Message(bytes) => replica.on_message(&bytes)?,
                Outbound::LazyMessage(bytes) => replica.on_message(&bytes)?,
                Outbound::Kit(upload) => {
                    upload.messages().try_for_each(|piece| replica.on_message(&piece))?
                }
                Outbound::Close(refusal) => self.participant.state = ConnectionState::Ended(refusal.into()),
            }
        }
        self.record(false);
        Ok(())
    }

    fn record(&mut self, at_once: bool) {
        if let Some(chunk) = self.hub.recorded(at_once).filter(|_| !self.is_recording_full()) {
            self.play.extend(chunk.encode());
        }
    }

    pub fn is_recording_full(&self) -> bool {
        self.play.len() >= SoloGame::MAX_RECORDING_BYTES
    }

    /// Where the player stands. It need not wait for a tick, so it works while the game stands still.
    pub fn pin_note(&mut self, text: &str) {
        let tester = self.hub.game().players().find(|player| player.is_human);
        if let Some(at) = tester.map(|tester| tester.body.pos) {
            let note = ClientMessage::Note { text: sim::text::note(text), at };
            self.hub.receive(PEER, Inbound::Message(encode(&note)));
        }
    }

    pub fn notes_pinned(&self) -> usize {
        self.hub.overview().notes.len()
    }

    /// The file of the run so far, signed with a name. Testers are asked for it last, so that play can begin at once.
    pub fn recording(&mut self, name: &str) -> Vec<u8> {
        self.record(true);
        let tester = self.hub.game().players().find(|player| player.is_human);
        let renaming = tester.map(|tester| RecordingChunk::renaming(tester.id, &shown_name(name)).encode());
        [self.opening.as_slice(), &renaming.unwrap_or_default(), &self.play].concat()
    }
}

fn shown_name(typed: &str) -> String {
    Some(sim::text::name(typed)).filter(|name| !name.is_empty()).unwrap_or_else(|| UNNAMED.to_owned())
}
