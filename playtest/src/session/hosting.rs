//! What a host asks for, and what can go wrong with that.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use formats::Pos;
use level::things::ThingFlags;
use sim::Campaign;

/// How to host. The default is private, on a free port.
#[derive(Clone, Debug)]
pub struct Hosting {
    /// Any address but loopback makes the session a shared one.
    pub bind: SocketAddr,
    pub max_players: u16,
    /// Bots that play alongside.
    pub teammates: u16,
    pub seed: u64,
    /// Where players start, in place of the spawn.
    pub start_at: Option<Pos>,
    /// The state in which the map's things begin: keys in hand, locks open, chests emptied.
    pub start_flags: ThingFlags,
    /// Where the map's exits lead.
    pub campaign: Campaign,
    /// Whether players see the whole map from the start, rather than what they have explored.
    pub reveals_map: bool,
    /// A file to record to. An earlier one is [set aside](Session::earlier_recording).
    pub record: Option<PathBuf>,
}

impl Hosting {
    pub const MAX_PLAYERS: u16 = 4096;
    pub const MAX_TEAMMATES: u16 = 256;
}

impl Default for Hosting {
    fn default() -> Hosting {
        Hosting {
            bind: (Ipv4Addr::LOCALHOST, 0).into(),
            max_players: 64,
            teammates: 0,
            seed: 1,
            start_at: None,
            start_flags: ThingFlags::default(),
            campaign: Campaign::default(),
            reveals_map: false,
            record: None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("UDP port {} is already in use; stop the program that has it, or choose another port", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Bind(SocketAddr, io::Error),
    #[error("cannot record to {path}: {1}", path = .0.display())]
    Record(PathBuf, io::Error),
    #[error("cannot announce the session: {0}")]
    Announce(io::Error),
    #[error("cannot start the server: {0}")]
    Start(io::Error),
}
