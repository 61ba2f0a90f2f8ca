//! Messages on a stream, each after its length.

use bytes::{Buf, Bytes, BytesMut};
use protocol::wire::Malformed;

const LENGTH_BYTES: usize = size_of::<u32>();

pub(crate) fn framed(message: &[u8]) -> Vec<u8> {
    [&(message.len() as u32).to_be_bytes(), message].concat()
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
        while let Some(&length) = self.unread.first_chunk() {
            let length = u32::from_be_bytes(length) as usize;
            if length > self.limit {
                return Err(Malformed);
            }
            if self.unread.len() < LENGTH_BYTES + length {
                break;
            }
            self.unread.advance(LENGTH_BYTES);
            messages.push(self.unread.split_to(length).freeze());
        }
        Ok(messages)
    }
}
