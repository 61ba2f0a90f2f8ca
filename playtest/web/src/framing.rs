//! Messages on a stream, each after its length.

use bytes::{Buf, Bytes, BytesMut};
use protocol::wire::{LengthPrefix, Malformed, length_prefix, length_within};

const LENGTH_BYTES: usize = size_of::<LengthPrefix>();

pub(crate) fn framed(message: &[u8]) -> Vec<u8> {
    [&length_prefix(message), message].concat()
}

/// Memory is taken as the bytes come, not as a length claims.
pub(crate) struct MessageReader {
    unread: BytesMut,
    limit: usize,
}

impl MessageReader {
    pub(crate) fn new(limit: usize) -> MessageReader {
        MessageReader { unread: BytesMut::new(), limit }
    }

    /// The messages that these bytes complete.
    pub(crate) fn read(&mut self, bytes: &[u8]) -> Result<Vec<Bytes>, Malformed> {
        self.unread.extend_from_slice(bytes);
        let mut messages = Vec::new();
        while let Some(&prefix) = self.unread.first_chunk() {
            let length = length_within(prefix, self.limit)?;
            if self.unread.len() < LENGTH_BYTES + length {
                break;
            }
            self.unread.advance(LENGTH_BYTES);
            messages.push(self.unread.split_to(length).freeze());
        }
        Ok(messages)
    }
}
