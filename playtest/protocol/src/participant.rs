//! A person's side of a session, across all of its connections: what they hold down and want to say, and whether
//! to try again when a connection ends. The desktop and the web differ only in what carries its bytes.

use std::time::Duration;

use sim::Input;

use crate::joining::{ConnectionState, JoinError};
use crate::replica::Replica;
use crate::wire::{ClientMessage, Secret};

/// As long as the server keeps a dropped player's character.
const RECONNECTING_FOR: Duration = Duration::from_secs(30);
/// Well under the server's limit, so that leaning on a key cannot get a player dropped.
const TICKS_BETWEEN_MESSAGES: u32 = 8;
const MAX_UNSAID: usize = 8;

#[derive(Default)]
pub struct Participant {
    pub replica: Replica,
    pub state: ConnectionState,
    held: Input,
    /// The buttons pressed since the last tick, so that a click shorter than a tick still counts.
    pressed: Input,
    unsaid: Vec<ClientMessage>,
    ticks_until_message: u32,
    ticket: Option<Secret>,
    lost_at: Duration,
}

impl Participant {
    /// How long to wait before connecting again.
    pub const RETRY_AFTER: Duration = Duration::from_millis(250);

    /// What the player holds down from now on.
    pub fn hold(&mut self, input: Input) {
        self.pressed.attack |= input.attack && !self.held.attack;
        self.pressed.slide |= input.slide && !self.held.slide;
        self.pressed.interact |= input.interact && !self.held.interact;
        self.held = input;
    }

    pub fn send(&mut self, message: ClientMessage) {
        if self.unsaid.len() < MAX_UNSAID {
            self.unsaid.push(message);
        }
    }

    /// Called once a tick while connected. Gives the input for this tick, and anything else to say.
    pub fn next_input(&mut self) -> (Input, Option<ClientMessage>) {
        if self.replica.is_ready() {
            self.state = ConnectionState::Playing;
        } else if let Some(percent) =
            self.replica.kit_percent().filter(|_| self.state != ConnectionState::Reconnecting)
        {
            self.state = ConnectionState::FetchingKit(percent);
        }
        let (held, pressed) = (self.held, std::mem::take(&mut self.pressed));
        self.ticks_until_message = self.ticks_until_message.saturating_sub(1);
        let message = (self.ticks_until_message == 0 && !self.unsaid.is_empty()).then(|| {
            self.ticks_until_message = TICKS_BETWEEN_MESSAGES;
            self.unsaid.remove(0)
        });
        let input = Input {
            attack: held.attack || pressed.attack,
            slide: held.slide || pressed.slide,
            interact: held.interact || pressed.interact,
            ..held
        };
        (input, message)
    }

    /// For the next connection's greeting, to get the character back.
    pub fn ticket(&self) -> Option<Secret> {
        self.ticket
    }

    /// Takes in that a connection has ended or could not be made. An error is the reason to try no more.
    pub fn lose_connection(&mut self, error: JoinError, now: Duration) -> Result<(), JoinError> {
        if let Some(renewed) = self.replica.ticket() {
            (self.ticket, self.lost_at) = (Some(renewed), now);
        }
        if self.ticket.is_none() || matches!(error, JoinError::Refused(_) | JoinError::Garbled) {
            return Err(error);
        }
        if now.saturating_sub(self.lost_at) > RECONNECTING_FOR {
            return Err(JoinError::Lost);
        }
        self.replica.start_again();
        self.state = ConnectionState::Reconnecting;
        Ok(())
    }
}
