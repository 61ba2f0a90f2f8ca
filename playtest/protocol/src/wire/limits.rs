//! The protocol's version, and the sizes and rates that both ends hold each other to.

use std::time::Duration;

use sim::time::{TICKS_PER_SECOND, Tick};

/// Raised with every change to a message, to the movement code or to the default rules: a client
/// predicts with its own copy of all three.
pub const VERSION: u32 = 6;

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

/// One step of the game, at either end.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall the lost time is given up, rather than played at high speed.
pub const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
/// How long either end waits for a sign of life, or for a handshake.
pub const PATIENCE: Duration = Duration::from_secs(5);
