//! What passes between the hub and whatever carries its bytes.

use std::sync::{Arc, LazyLock};

use bytes::Bytes;

use super::kit_upload::KitUpload;
use crate::wire::Refusal;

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
    Kit(KitUpload),
    Close(Refusal),
}
