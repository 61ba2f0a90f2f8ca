//! How a player's joining goes, whatever carries its bytes.

use std::io;

use crate::wire::Refusal;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ConnectionState {
    #[default]
    Connecting,
    /// Joined, and waiting for the kit's files, of which this percentage has come.
    FetchingKit(u8),
    Playing,
    /// The connection was lost, and the client is getting its character back.
    Reconnecting,
    Ended(JoinError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinError {
    #[error("cannot find {0}; check the spelling of the address")]
    UnknownHost(String),
    #[error("no server answers at {0}; check that it is running and shared, and that its UDP port is open")]
    NoAnswer(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the connection to the server was lost")]
    Lost,
    #[error("the server sent something that this program cannot read")]
    Garbled,
    #[error("cannot use the network: {0}")]
    System(String),
    /// Something that only a browser runs into, in words.
    #[error("{0}")]
    Browser(String),
}

impl From<io::Error> for JoinError {
    fn from(error: io::Error) -> JoinError {
        JoinError::System(error.to_string())
    }
}
