//! The server's end of the protocol: it owns the game, takes bytes in and gives bytes out. It has no
//! socket and no clock but its own ticks, so tests drive it on virtual time.

mod admission;
mod diff;
mod index;
mod inputs;
mod interest;
mod overview;
mod publish;
mod seat;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::offset_of;
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use sim::recording::{Note, Recorder, RecordingChunk};
use sim::time::Tick;
use sim::{Game, GameCommand, PlayerId};

pub use overview::{PlayerOverview, SessionOverview};
use publish::Announced;
use seat::{Occupant, Peer, Seat};

use crate::wire::{
    ClientMessage, InputDatagram, MAX_CLIENT_MESSAGE_BYTES, MAX_INPUT_DATAGRAM_BYTES, Malformed, Refusal,
    Secret, decode,
};

const MAX_NOTES: usize = 1000;

/// One connection. The transport numbers them, and never uses a number twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

#[derive(Debug)]
pub enum Inbound {
    /// A connection's first message, and whether it comes from this machine.
    Greeting {
        bytes: Bytes,
        is_local: bool,
    },
    Message(Bytes),
    Datagram(Bytes),
    Ping {
        ms: u32,
    },
    /// No reason means that the connection was lost, and the player may come back.
    Closed(Option<Refusal>),
}

/// A message that is costly to pack, which is left to whichever thread first sends it.
pub type LazyMessage = Arc<LazyLock<Bytes, Box<dyn FnOnce() -> Bytes + Send>>>;

#[derive(Clone)]
pub enum Outbound {
    Datagram(Bytes),
    Message(Bytes),
    LazyMessage(LazyMessage),
    Close(Refusal),
}

/// What the host asks for.
pub enum HostOrder {
    Edit {
        level: Arc<Level>,
        shift: Pos,
    },
    /// Once shared, a plain address no longer joins, even from this machine.
    Share(bool),
    Kick(PlayerId),
    Pause(bool),
    Restart,
}

#[derive(Clone)]
pub struct HubSettings {
    pub seed: u64,
    /// Teammates are not counted.
    pub max_players: usize,
    pub teammates: u16,
    pub start_at: Option<Pos>,
    pub records: bool,
    pub guest_secret: Secret,
    pub host_secret: Secret,
    /// Random bytes that nobody else may know. The tickets for reconnecting are drawn from them.
    pub ticket_seed: [u8; 32],
}

pub struct Hub {
    settings: HubSettings,
    tickets: ChaCha20Rng,
    game: Game,
    /// Ticks since the start, paused or not.
    clock: Tick,
    is_paused: bool,
    is_shared: bool,
    seats: BTreeMap<PlayerId, Seat>,
    peers: BTreeMap<PeerId, Peer>,
    last_player: u16,
    peak_players: usize,
    notes: Arc<Vec<Note>>,
    recorder: Option<Recorder>,
    announced: Announced,
    outbox: Vec<(PeerId, Outbound)>,
}

impl Hub {
    pub fn new(level: Arc<Level>, settings: HubSettings) -> Hub {
        let mut game = Game::new(Arc::clone(&level), settings.seed);
        if let Some(tile) = settings.start_at {
            game.apply(GameCommand::StartAt(tile));
        }
        let mut recorder = settings.records.then(Recorder::default);
        if let Some(recorder) = &mut recorder {
            recorder.level(&level, None);
        }
        let mut hub = Hub {
            tickets: ChaCha20Rng::from_seed(settings.ticket_seed),
            settings,
            game,
            clock: 0,
            is_paused: false,
            is_shared: false,
            seats: BTreeMap::new(),
            peers: BTreeMap::new(),
            last_player: 0,
            peak_players: 0,
            notes: Arc::default(),
            recorder,
            announced: Announced::new(level),
            outbox: Vec::new(),
        };
        hub.seat_teammates();
        hub
    }

    pub fn receive(&mut self, from: PeerId, inbound: Inbound) {
        let outcome = match inbound {
            Inbound::Greeting { bytes, is_local } => self.admit(from, &bytes, is_local),
            Inbound::Message(bytes) => self.read_message(from, &bytes),
            Inbound::Datagram(bytes) => self.read_inputs(from, &bytes),
            Inbound::Ping { ms } => {
                self.peers.entry(from).and_modify(|peer| peer.ping_ms = ms);
                Ok(())
            }
            Inbound::Closed(reason) => return self.part(from, reason.unwrap_or(Refusal::Silent)),
        };
        if let Err(refusal) = outcome {
            self.expel(from, refusal);
        }
    }

    fn read_inputs(&mut self, from: PeerId, bytes: &[u8]) -> Result<(), Refusal> {
        let Some(peer) = self.peers.get_mut(&from) else { return Ok(()) };
        peer.datagrams.take(self.clock).then_some(()).ok_or(Refusal::Flooding)?;
        let inputs: InputDatagram = decode_within(bytes, MAX_INPUT_DATAGRAM_BYTES)?;
        peer.inputs.receive(&inputs)?;
        if let Some(clock) = inputs.decoded {
            peer.interest.acknowledge(clock);
        }
        peer.last_heard = self.clock;
        Ok(())
    }

    fn read_message(&mut self, from: PeerId, bytes: &[u8]) -> Result<(), Refusal> {
        let Some(peer) = self.peers.get_mut(&from) else { return Ok(()) };
        peer.messages.take(self.clock).then_some(()).ok_or(Refusal::Flooding)?;
        let player = peer.player;
        match decode_within(bytes, MAX_CLIENT_MESSAGE_BYTES)? {
            ClientMessage::Choose(choice) => self.game.apply(GameCommand::Choose(player, choice)),
            ClientMessage::Cheat(cheat) if self.seats[&player].is_host() => {
                self.game.apply(GameCommand::Cheat(player, cheat))
            }
            ClientMessage::Cheat(_) => {}
            ClientMessage::Note { at, .. } if !at.is_finite() => return Err(Refusal::Malformed),
            ClientMessage::Note { text, at } => self.pin_note(player, &text, at),
        }
        Ok(())
    }

    fn pin_note(&mut self, player: PlayerId, text: &str, at: Vec2) {
        let (text, author) = (sim::text::note(text), self.seats[&player].name.to_string());
        if text.is_empty() || self.notes.len() == MAX_NOTES {
            return;
        }
        let pos = at.clamp(Vec2::ZERO, offset_of(self.game.level().map.bounds().max));
        tracing::info!("{author} pinned a note at {}: {text}", level::grid::tile_at(pos));
        if let Some(recorder) = &mut self.recorder {
            recorder.note(player, &text, pos);
        }
        Arc::make_mut(&mut self.notes).push(Note { author, text, pos, tick: self.game.tick() });
    }

    pub fn control(&mut self, order: HostOrder) {
        match order {
            HostOrder::Edit { level, shift } => {
                // An edit is told as a change to the level before it, so that one must have been told.
                self.announce_level(None);
                let is_in_play = self.game.is_at_home();
                self.game.apply(GameCommand::Edit { level, shift });
                self.announce_level(is_in_play.then_some(shift));
                for note in Arc::make_mut(&mut self.notes).iter_mut() {
                    note.pos += offset_of(shift);
                }
            }
            HostOrder::Share(is_shared) => self.is_shared = is_shared,
            HostOrder::Kick(player) => self.kick(player),
            HostOrder::Pause(is_paused) => self.is_paused = is_paused,
            HostOrder::Restart => self.game.apply(GameCommand::Restart),
        }
    }

    /// One tick of the simulation, with the inputs that are due. Follow it with [`publish`](Hub::publish).
    pub fn step(&mut self) {
        self.clock += 1;
        for peer in self.peers.values_mut() {
            for input in peer.inputs.due().filter(|_| !self.is_paused) {
                self.game.apply(GameCommand::Move(peer.player, input));
            }
        }
        if self.is_paused {
            return self.game.publish();
        }
        self.move_teammates();
        self.game.step();
    }

    /// Teammates wait for a human, who would otherwise find the map already played.
    fn move_teammates(&mut self) {
        let Some(leader) = self.peers.values().next().map(|peer| peer.player) else { return };
        for (&player, seat) in &mut self.seats {
            if let Occupant::Teammate(bot) = &mut seat.occupant
                && let Some(sight) = self.game.sight(player)
            {
                bot.follow(Some(leader));
                let decision = bot.decide(&sight);
                self.game.apply(GameCommand::Move(player, decision.input));
                if let Some(choice) = decision.choice {
                    self.game.apply(GameCommand::Choose(player, choice));
                }
            }
        }
    }

    /// The next piece of the recording, when one is due or the session `is_ending`.
    pub fn recorded(&mut self, is_ending: bool) -> Option<RecordingChunk> {
        let recorder = self.recorder.as_mut()?;
        if is_ending { Some(recorder.chunk()) } else { recorder.chunk_due(self.clock) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The most connections that were admitted at once.
    pub fn peak_players(&self) -> usize {
        self.peak_players
    }
}

fn decode_within<T: serde::de::DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<T, Malformed> {
    if bytes.len() > limit { Err(Malformed) } else { decode(bytes) }
}

impl From<Malformed> for Refusal {
    fn from(_: Malformed) -> Refusal {
        Refusal::Malformed
    }
}
