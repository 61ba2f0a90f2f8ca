//! The play-test server, its client and the protocol between them. Internal to Doppelforge; its API may
//! change in any release.
//!
//! [`hub::Hub`] and [`replica::Replica`] are the two ends of the protocol, with no socket, thread or
//! clock. [`Session`] and [`Client`] run them over QUIC.

mod client;
pub mod hub;
mod invite;
pub mod protocol;
pub mod replica;
mod session;
mod transport;

pub use client::{Client, JoinError, Link, Swarm, SwarmReport};
pub use hub::{Attendee, Overview};
pub use invite::{BadInvite, Invite};
pub use replica::{Frame, NetStats};
pub use session::{HostError, Hosting, Session, Summary};

const TICK: std::time::Duration =
    std::time::Duration::from_nanos(1_000_000_000 / sim::time::TICKS_PER_SECOND as u64);
