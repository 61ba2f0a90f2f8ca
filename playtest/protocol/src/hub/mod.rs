//! The server's end of the protocol: it owns the game, takes bytes in and gives bytes out. It has no
//! socket and no clock but its own ticks, so tests drive it on virtual time.

mod admission;
mod broadcaster;
mod diff;
mod index;
mod inputs;
mod interest;
mod kit_upload;
mod overview;
mod seat;
mod settings;
mod state;
mod traffic;
mod versions;

use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::grid::offset_of;
use sim::bots::Bot;
use sim::recording::{Note, Recorder, RecordingChunk};
use sim::{Campaign, Game, GameCommand, PlayerId};

use admission::Admission;
use broadcaster::Broadcaster;
pub use kit_upload::KitUpload;
pub use overview::{PlayerOverview, SessionOverview};
use seat::{Occupant, Peer};
pub use settings::HubSettings;
use state::HubState;
pub use state::Knock;
pub use traffic::{Inbound, LazyMessage, Outbound, PeerId};

use crate::wire::{
    ClientMessage, InputDatagram, MAX_CLIENT_MESSAGE_BYTES, MAX_INPUT_DATAGRAM_BYTES, Refusal, Secret,
    decode_within,
};

const MAX_NOTES: usize = 1000;

/// What the host asks for.
pub enum HostOrder {
    Edit {
        level: Arc<Level>,
        shift: Pos,
    },
    /// As for [`GameCommand::Campaign`].
    Campaign(Campaign),
    /// Once shared, a plain address no longer joins, even from this machine.
    Share(bool),
    /// From now on, newcomers need this secret.
    RenewInvite(Secret),
    /// The secret with which strangers may ask to join, or none to stop them asking.
    Announce(Option<Secret>),
    AnswerKnock {
        from: PeerId,
        lets_in: bool,
    },
    Kick(PlayerId),
    Pause(bool),
    Restart,
}

pub struct Hub {
    state: HubState,
    admission: Admission,
    broadcaster: Broadcaster,
    peak_players: usize,
    notes: Arc<Vec<Note>>,
}

impl Hub {
    pub fn new(level: Arc<Level>, settings: HubSettings) -> Hub {
        let mut game = Game::new(Arc::clone(&level), settings.seed);
        if let Some(tile) = settings.start_at {
            game.apply(GameCommand::StartAt(tile));
        }
        game.apply(GameCommand::StartWith(settings.start_flags.clone()));
        game.apply(GameCommand::Campaign(settings.campaign.clone()));
        let mut recorder = settings.records.then(Recorder::default);
        if let Some(recorder) = &mut recorder {
            recorder.level(&level, None);
        }
        let mut state = HubState::new(game, recorder);
        for number in 1..=settings.teammates {
            let bot = Bot::teammate(settings.seed.wrapping_add(number.into()));
            state.seat(&sim::text::teammate_name(number), Occupant::Teammate(Box::new(bot)));
        }
        Hub {
            state,
            broadcaster: Broadcaster::new(level, settings.reveals_map),
            admission: Admission::new(settings),
            peak_players: 0,
            notes: Arc::default(),
        }
    }

    pub fn receive(&mut self, from: PeerId, inbound: Inbound) {
        let outcome = match inbound {
            Inbound::Greeting { bytes, is_local } => self.admit(from, &bytes, is_local),
            Inbound::Message(bytes) => self.read_message(from, &bytes),
            Inbound::Datagram(bytes) => self.read_inputs(from, &bytes),
            Inbound::Ping { ms } => {
                self.state.peers.entry(from).and_modify(|peer| peer.ping_ms = ms);
                Ok(())
            }
            Inbound::Closed(reason) => return self.state.part(from, reason.unwrap_or(Refusal::Silent)),
        };
        if let Err(refusal) = outcome {
            self.state.expel(from, refusal);
        }
    }

    fn admit(&mut self, from: PeerId, greeting: &[u8], is_local: bool) -> Result<(), Refusal> {
        if let Some((player, ticket)) = self.admission.admit(&mut self.state, from, greeting, is_local)? {
            self.welcome(from, player, ticket);
        }
        Ok(())
    }

    fn welcome(&mut self, from: PeerId, player: PlayerId, ticket: Secret) {
        self.state.peers.insert(from, Peer::new(player, self.state.clock));
        self.peak_players = self.peak_players.max(self.state.peers.len());
        self.broadcaster.welcome(&mut self.state, from, player, ticket);
    }

    fn answer_knock(&mut self, from: PeerId, lets_in: bool) {
        let Some(knock) = self.state.knocks.extract_if(.., |knock| knock.from == from).next() else { return };
        let seated = if lets_in {
            self.admission.seat_newcomer(&mut self.state, from, &knock.name, false)
        } else {
            Err(Refusal::Declined)
        };
        match seated {
            Ok((player, ticket)) => self.welcome(from, player, ticket),
            Err(refusal) => self.state.expel(from, refusal),
        }
    }

    fn read_inputs(&mut self, from: PeerId, bytes: &[u8]) -> Result<(), Refusal> {
        let Some(peer) = self.state.peers.get_mut(&from) else { return Ok(()) };
        peer.datagrams.take(self.state.clock).then_some(()).ok_or(Refusal::Flooding)?;
        let inputs: InputDatagram = decode_within(bytes, MAX_INPUT_DATAGRAM_BYTES)?;
        peer.inputs.receive(&inputs)?;
        if let Some(clock) = inputs.decoded {
            peer.interest.acknowledge(clock);
        }
        peer.last_heard = self.state.clock;
        Ok(())
    }

    fn read_message(&mut self, from: PeerId, bytes: &[u8]) -> Result<(), Refusal> {
        let Some(peer) = self.state.peers.get_mut(&from) else { return Ok(()) };
        let (player, message) = (peer.player, decode_within(bytes, MAX_CLIENT_MESSAGE_BYTES)?);
        if let ClientMessage::WantKit(_) = message {
            peer.unanswered_kit_offers =
                peer.unanswered_kit_offers.checked_sub(1).ok_or(Refusal::Flooding)?;
        } else {
            peer.messages.take(self.state.clock).then_some(()).ok_or(Refusal::Flooding)?;
        }
        match message {
            ClientMessage::WantKit(request) => self.broadcaster.upload_kit(&mut self.state, from, request),
            ClientMessage::Choose(choice) => self.state.game.apply(GameCommand::Choose(player, choice)),
            ClientMessage::Cheat(cheat) if self.state.seats[&player].is_host() => {
                self.state.game.apply(GameCommand::Cheat(player, cheat))
            }
            ClientMessage::Cheat(_) => {}
            ClientMessage::Note { at, .. } if !at.is_finite() => return Err(Refusal::Malformed),
            ClientMessage::Note { text, at } => self.pin_note(player, &text, at),
        }
        Ok(())
    }

    fn pin_note(&mut self, player: PlayerId, text: &str, at: Vec2) {
        let (text, author) = (sim::text::note(text), self.state.seats[&player].name.to_string());
        if text.is_empty() || self.notes.len() == MAX_NOTES {
            return;
        }
        let pos = at.clamp(Vec2::ZERO, offset_of(self.state.game.level().map.bounds().max));
        tracing::info!("{author} pinned a note at {}: {text}", level::grid::tile_at(pos));
        if let Some(recorder) = &mut self.state.recorder {
            recorder.note(player, &text, pos);
        }
        Arc::make_mut(&mut self.notes).push(Note { author, text, pos, tick: self.state.game.tick() });
    }

    pub fn control(&mut self, order: HostOrder) {
        match order {
            HostOrder::Edit { level, shift } => {
                // An edit is told as a change to the level before it, so that one must have been told.
                self.broadcaster.announce_level(&mut self.state, None);
                let was_at_home = self.state.game.is_at_home();
                self.state.game.apply(GameCommand::Edit { level, shift });
                let shift_in_play = match (was_at_home, self.state.game.is_at_home()) {
                    (true, _) => Some(shift),
                    (false, false) => Some(formats::Pos::ZERO),
                    // Another mode has brought the party back.
                    (false, true) => None,
                };
                self.broadcaster.announce_level(&mut self.state, shift_in_play);
                for note in Arc::make_mut(&mut self.notes).iter_mut() {
                    note.pos += offset_of(shift);
                }
            }
            HostOrder::Campaign(campaign) => {
                self.broadcaster.announce_level(&mut self.state, None);
                let shift = campaign.shift_of(self.state.game.map_index());
                self.state.game.apply(GameCommand::Campaign(campaign));
                self.broadcaster.announce_level(&mut self.state, Some(shift));
            }
            HostOrder::Share(is_shared) => self.admission.is_shared = is_shared,
            HostOrder::RenewInvite(secret) => self.admission.renew_invite(secret),
            HostOrder::Announce(secret) => {
                self.admission.knock_secret = secret;
                self.state.turn_away_knocks_after(0);
            }
            HostOrder::AnswerKnock { from, lets_in } => self.answer_knock(from, lets_in),
            HostOrder::Kick(player) => self.state.kick(player),
            HostOrder::Pause(is_paused) => self.state.is_paused = is_paused,
            HostOrder::Restart => self.state.game.apply(GameCommand::Restart),
        }
    }

    /// One tick of the simulation, with the inputs that are due. Follow it with [`publish`](Hub::publish).
    pub fn step(&mut self) {
        self.state.clock += 1;
        for peer in self.state.peers.values_mut() {
            for input in peer.inputs.due().filter(|_| !self.state.is_paused) {
                self.state.game.apply(GameCommand::Move(peer.player, input));
            }
        }
        if self.state.is_paused {
            return self.state.game.publish();
        }
        self.move_teammates();
        self.state.game.step();
    }

    /// Teammates wait for a human, who would otherwise find the map already played.
    fn move_teammates(&mut self) {
        let Some(leader) = self.state.peers.values().next().map(|peer| peer.player) else { return };
        for (&player, seat) in &mut self.state.seats {
            if let Occupant::Teammate(bot) = &mut seat.occupant
                && let Some(sight) = self.state.game.sight(player)
            {
                bot.follow(Some(leader));
                let decision = bot.decide(&sight);
                self.state.game.apply(GameCommand::Move(player, decision.input));
                if let Some(choice) = decision.choice {
                    self.state.game.apply(GameCommand::Choose(player, choice));
                }
            }
        }
    }

    /// All that is to be sent, in order, since the last call.
    pub fn publish(&mut self) -> Vec<(PeerId, Outbound)> {
        self.state.drop_the_silent();
        self.broadcaster.publish(&mut self.state);
        std::mem::take(&mut self.state.outbox)
    }

    pub fn overview(&self) -> SessionOverview {
        SessionOverview::of(&self.state, Arc::clone(&self.notes))
    }

    /// The next piece of the recording, when one is due or is wanted `at_once`.
    pub fn recorded(&mut self, at_once: bool) -> Option<RecordingChunk> {
        let recorder = self.state.recorder.as_mut()?;
        if at_once { Some(recorder.chunk()) } else { recorder.chunk_due(self.state.clock) }
    }

    pub fn game(&self) -> &Game {
        &self.state.game
    }

    /// The most connections that were admitted at once.
    pub fn peak_players(&self) -> usize {
        self.peak_players
    }
}
