//! Sockets and threads: [`Session`] runs the protocol's hub over QUIC, and [`Client`] its replica. Internal to
//! Doppelforge; its API may change in any release.

#[cfg(test)]
mod browser_tests;
mod client;
mod nearby;
mod session;
mod transport;

pub use client::{Client, Swarm, SwarmReport};
pub use nearby::NearbySessions;
pub use session::{
    Forwarding, ForwardingError, HostError, Hosting, ROUTERS, RecordingFailure, Session, SessionSummary,
};
