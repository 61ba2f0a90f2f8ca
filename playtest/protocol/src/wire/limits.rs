//! The protocol's version, and the sizes and rates that both ends hold each other to.

use sim::time::Tick;

/// Raised with every change to a message, to the movement code or to the default rules: a client
/// predicts with its own copy of all three.
pub const VERSION: u32 = 5;

pub const MAX_CLIENT_MESSAGE_BYTES: usize = 1024;
pub(crate) const MAX_INPUT_DATAGRAM_BYTES: usize = 192;
/// Room for the largest map, filled with noise.
pub const MAX_SERVER_MESSAGE_BYTES: usize = 64 << 20;
pub(crate) const KIT_PIECE_BYTES: usize = 32 << 10;
/// On the stream that carries only a kit's pieces.
pub const MAX_KIT_MESSAGE_BYTES: usize = KIT_PIECE_BYTES + 128;
pub const MAX_SNAPSHOT_BYTES: usize = 1100;
/// The most inputs that one datagram repeats.
pub(crate) const MAX_INPUTS_PER_DATAGRAM: usize = 16;
pub(crate) const TICKS_PER_SNAPSHOT: Tick = 2;
