//! Saying why a QUIC connection is closed.

use protocol::wire::Refusal;
use quinn::{Connection, ConnectionError};

pub(crate) fn close(connection: &Connection, reason: Refusal) {
    connection.close(reason.code().into(), &[]);
}

/// The reason that the other end gave, if it closed on purpose.
pub(crate) fn reason_given(error: &ConnectionError) -> Option<Refusal> {
    match error {
        ConnectionError::ApplicationClosed(close) => Refusal::from_code(close.error_code.into_inner()),
        _ => None,
    }
}
