//! Sockets and threads: [`Session`] runs the protocol's hub over QUIC, and [`Client`] its replica. Internal to
//! Doppelforge; its API may change in any release.

#[cfg(test)]
mod browser_tests;
mod client;
mod session;
mod transport;

pub use client::{Client, Swarm, SwarmReport};
pub use session::{HostError, Hosting, RecordingFailure, Session, SessionSummary};
