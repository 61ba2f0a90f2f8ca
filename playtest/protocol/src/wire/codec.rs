//! Messages to MessagePack and back.

use bytes::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_NESTING: usize = 16;

/// The other end has sent something that is not the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed;

pub fn encode(message: &impl Serialize) -> Bytes {
    // Room for a usual snapshot, so that the buffer seldom grows.
    let mut bytes = Vec::with_capacity(512);
    rmp_serde::encode::write(&mut bytes, message).expect("messages are plain data");
    bytes.into()
}

/// What goes before a message on a stream.
pub type LengthPrefix = [u8; 4];

pub fn length_prefix(message: &[u8]) -> LengthPrefix {
    (message.len() as u32).to_be_bytes()
}

pub fn length_within(prefix: LengthPrefix, limit: usize) -> Result<usize, Malformed> {
    Some(u32::from_be_bytes(prefix) as usize).filter(|&length| length <= limit).ok_or(Malformed)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder).map_err(|_| Malformed)
}

pub(crate) fn decode_within<T: DeserializeOwned>(bytes: &[u8], limit: usize) -> Result<T, Malformed> {
    if bytes.len() > limit { Err(Malformed) } else { decode(bytes) }
}
