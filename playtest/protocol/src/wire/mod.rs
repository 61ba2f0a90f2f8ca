//! Everything that travels between a server and a client. `docs/protocol.md` describes the exchange.

mod codec;
pub(crate) mod delta;
mod kit;
mod limits;
mod messages;
mod refusal;

pub use codec::{LengthPrefix, Malformed, encode, length_prefix, length_within};
pub(crate) use codec::{decode, decode_within};
pub use kit::{KitFileId, KitRequest};
pub(crate) use kit::{KitOffer, KitPiece};
pub(crate) use limits::{
    KIT_PIECE_BYTES, MAX_INPUT_DATAGRAM_BYTES, MAX_INPUTS_PER_DATAGRAM, TICKS_PER_SNAPSHOT,
};
pub use limits::{
    LONGEST_CATCH_UP, MAX_CLIENT_MESSAGE_BYTES, MAX_KIT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES,
    MAX_SNAPSHOT_BYTES, PATIENCE, TICK, VERSION,
};
pub use messages::{ClientMessage, ECHO, Greeting, Hello, InputDatagram, MapStay, Secret, Standings};
pub(crate) use messages::{ServerMessage, Snapshot};
pub use refusal::Refusal;
