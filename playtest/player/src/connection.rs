//! All that the window asks of a session, whatever carries the bytes.

use protocol::invite::Invite;
use protocol::joining::ConnectionState;
use protocol::replica::Frame;
use protocol::wire::ClientMessage;
use sim::Input;

/// Starts to join a session under a name, and returns at once.
pub type Connect = Box<dyn Fn(&Invite, &str) -> Box<dyn Connection>>;

/// One player's way into a session. No method waits, and dropping it leaves the session.
pub trait Connection {
    fn state(&self) -> ConnectionState;

    /// The world to draw now. None while connecting, and for a moment during a reconnection.
    fn frame(&mut self) -> Option<Frame>;

    /// What the player holds down from now on.
    fn hold(&mut self, input: Input);

    fn send(&mut self, message: ClientMessage);
}
