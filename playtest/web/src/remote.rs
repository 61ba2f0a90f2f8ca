//! A page's place in a live session: connecting, playing, and connecting again.

use std::time::Duration;

use protocol::invite::Invite;
use protocol::joining::{ConnectionState, JoinError};
use protocol::participant::Participant;
use protocol::wire::{
    ECHO, Hello, MAX_KIT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES, Malformed, PATIENCE, Refusal, encode,
};

use crate::framing::{MessageReader, framed};
use crate::meter::TrafficMeter;
use crate::ticker::Ticker;
use crate::transport::{Transport, TransportEvent};

/// A browser may first ask its user whether the page may reach the local network.
const FIRST_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Waiting,
    Opening,
    Open,
    Ended,
}

/// Dropping it leaves the session.
pub struct RemoteGame<T: Transport> {
    pub participant: Participant,
    transport: T,
    invite: Invite,
    name: String,
    phase: Phase,
    /// When the phase ends, unless something is heard first.
    deadline: Duration,
    messages: MessageReader,
    kit_pieces: MessageReader,
    ticker: Ticker,
    meter: TrafficMeter,
}

impl<T: Transport> RemoteGame<T> {
    pub fn new(transport: T, invite: &Invite, name: &str) -> RemoteGame<T> {
        RemoteGame {
            participant: Participant::default(),
            transport,
            invite: invite.clone(),
            name: sim::text::name(name),
            phase: Phase::Waiting,
            deadline: Duration::ZERO,
            messages: MessageReader::new(MAX_SERVER_MESSAGE_BYTES),
            kit_pieces: MessageReader::new(MAX_KIT_MESSAGE_BYTES),
            ticker: Ticker::default(),
            meter: TrafficMeter::default(),
        }
    }

    /// Takes in what has come, and plays the ticks that are due. It may be called as often as is handy.
    pub fn keep_up(&mut self, now: Duration) {
        let Err(error) = self.advance(now) else { return };
        // A server keeps the character of a player who has only gone silent.
        let reason = if error == JoinError::Garbled { Refusal::Malformed } else { Refusal::Silent };
        self.transport.close(reason.code());
        (self.phase, self.deadline) = (Phase::Waiting, now + Participant::RETRY_AFTER);
        if let Err(error) = self.participant.lose_connection(error, now) {
            (self.phase, self.participant.state) = (Phase::Ended, ConnectionState::Ended(error));
        }
    }

    fn advance(&mut self, now: Duration) -> Result<(), JoinError> {
        while let Some(event) = self.transport.next_event() {
            self.deadline = now + PATIENCE;
            self.on_event(event, now)?;
        }
        match self.phase {
            Phase::Waiting if now >= self.deadline => self.open(now)?,
            Phase::Opening | Phase::Open if now >= self.deadline => return Err(self.ending(None)),
            Phase::Open => self.play(now),
            Phase::Waiting | Phase::Opening | Phase::Ended => {}
        }
        Ok(())
    }

    fn open(&mut self, now: Duration) -> Result<(), JoinError> {
        let lack = match self.invite.keys {
            Some(_) => "this invite is cut short, or is from a release that browsers cannot join",
            None => "a browser cannot join by address alone; ask the host for the invite",
        };
        let fingerprint =
            self.invite.browser_fingerprint.ok_or_else(|| JoinError::Browser(lack.to_owned()))?;
        self.transport.open(&self.invite.address(), &fingerprint).map_err(JoinError::Browser)?;
        let patience = if self.participant.ticket().is_some() { PATIENCE } else { FIRST_PATIENCE };
        (self.phase, self.deadline) = (Phase::Opening, now + patience);
        self.messages = MessageReader::new(MAX_SERVER_MESSAGE_BYTES);
        self.kit_pieces = MessageReader::new(MAX_KIT_MESSAGE_BYTES);
        Ok(())
    }

    fn on_event(&mut self, event: TransportEvent, now: Duration) -> Result<(), JoinError> {
        let replica = &mut self.participant.replica;
        let mut read = |reader: &mut MessageReader, bytes: &[u8]| {
            self.meter.received += bytes.len();
            reader.read(bytes)?.iter().try_for_each(|message| replica.on_message(message))
        };
        let understood = match event {
            TransportEvent::Messages(bytes) => read(&mut self.messages, &bytes),
            TransportEvent::KitPieces(bytes) => read(&mut self.kit_pieces, &bytes),
            TransportEvent::Datagram(bytes) if bytes == ECHO => {
                self.meter.on_echo(&mut replica.net, now);
                Ok(())
            }
            TransportEvent::Datagram(bytes) => {
                self.meter.received += bytes.len();
                replica.on_datagram(&bytes, now)
            }
            TransportEvent::Opened => {
                self.greet(now);
                Ok(())
            }
            TransportEvent::Closed(code) => return Err(self.ending(code)),
        };
        understood.map_err(|Malformed| JoinError::Garbled)?;
        if let Some(request) = self.participant.replica.take_kit_request() {
            self.write(&encode(&request));
        }
        Ok(())
    }

    fn greet(&mut self, now: Duration) {
        let secret = self.invite.keys.map(|(_, secret)| secret);
        self.write(&Hello { name: self.name.clone(), secret, ticket: self.participant.ticket() }.greeting());
        self.phase = Phase::Open;
        self.ticker.give_up_until(now);
    }

    fn play(&mut self, now: Duration) {
        // A datagram repeats the inputs before it, so of those that a slow frame has held up the last is enough.
        let mut newest = None;
        while let Some(due) = self.ticker.next(now) {
            let (input, message) = self.participant.next_input();
            newest = self.participant.replica.tick(input, due).or(newest);
            if let Some(message) = message {
                self.write(&encode(&message));
            }
        }
        if let Some(datagram) = newest {
            self.meter.sent += datagram.len();
            self.transport.send_datagram(&datagram);
        }
        if self.meter.read(&mut self.participant.replica.net, now) {
            self.transport.send_datagram(ECHO);
        }
    }

    fn write(&mut self, message: &[u8]) {
        self.meter.sent += message.len();
        self.transport.write(&framed(message));
    }

    fn ending(&self, code: Option<u32>) -> JoinError {
        match code.and_then(|code| Refusal::from_code(code.into())) {
            // A browser does not tell a page why a handshake has failed.
            _ if self.phase == Phase::Opening => JoinError::Browser(format!(
                "no session at {} answers to this invite. Ask the host whether it is running and shared, and for \
                 its newest invite. If the browser asks about the local network, allow it. A VPN or a firewall \
                 that stops UDP also keeps you out",
                self.invite.address()
            )),
            // A browser also gives the code of leaving, 0, when it was told none.
            None | Some(Refusal::Silent | Refusal::Left) => JoinError::Lost,
            Some(refusal) => refusal.into(),
        }
    }
}

impl<T: Transport> Drop for RemoteGame<T> {
    fn drop(&mut self) {
        self.transport.close(Refusal::Left.code());
    }
}
