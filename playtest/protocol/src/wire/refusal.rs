//! Why a connection is closed, as a QUIC application close code.

use super::codec::Malformed;
use super::limits::VERSION;

/// Codes from here up are a version mismatch, and carry the server's version.
const VERSION_CODES: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the player left")]
    Left,
    #[error("the host ended the session")]
    Stopped,
    #[error("the server is full")]
    Full,
    #[error("this server is shared by invite only; ask the host for the invite")]
    NeedsInvite,
    #[error("the invite is not for this session; ask the host for a new one")]
    WrongInvite,
    #[error("the host removed you from the session")]
    Kicked,
    #[error("a message was malformed or too large")]
    Malformed,
    #[error("messages were sent too quickly")]
    Flooding,
    #[error("the connection went silent")]
    Silent,
    #[error("the player has joined again from elsewhere")]
    Replaced,
    #[error("the host did not let you in")]
    Declined,
    #[error("the host has not answered; try again, or ask for the invite")]
    Unanswered,
    #[error(
        "the server speaks protocol version {0} and this program speaks {VERSION}; use the same release on both sides"
    )]
    Version(u32),
}

impl Refusal {
    /// In the order of their codes, which never change.
    const PLAIN: [Refusal; 12] = [
        Refusal::Left,
        Refusal::Stopped,
        Refusal::Full,
        Refusal::NeedsInvite,
        Refusal::WrongInvite,
        Refusal::Kicked,
        Refusal::Malformed,
        Refusal::Flooding,
        Refusal::Silent,
        Refusal::Replaced,
        Refusal::Declined,
        Refusal::Unanswered,
    ];

    pub fn code(self) -> u32 {
        match self {
            Refusal::Version(version) => VERSION_CODES + version,
            plain => Refusal::PLAIN.iter().position(|&other| other == plain).unwrap_or_default() as u32,
        }
    }

    pub fn from_code(code: u64) -> Option<Refusal> {
        let code = u32::try_from(code).ok()?;
        code.checked_sub(VERSION_CODES).map(Refusal::Version).or(Refusal::PLAIN.get(code as usize).copied())
    }

    /// The reason as the host reads it; the `Display` text is the player's.
    pub(crate) fn for_the_log(self) -> String {
        match self {
            Refusal::NeedsInvite => "it has no invite".to_owned(),
            Refusal::WrongInvite => "its invite is wrong".to_owned(),
            Refusal::Kicked => "kicked by the host".to_owned(),
            Refusal::Declined => "the host said no".to_owned(),
            Refusal::Unanswered => "the host gave no answer".to_owned(),
            Refusal::Version(_) => "it speaks another protocol version".to_owned(),
            other => other.to_string(),
        }
    }
}

impl From<Malformed> for Refusal {
    fn from(_: Malformed) -> Refusal {
        Refusal::Malformed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_close_code_gives_its_reason_back() {
        for reason in Refusal::PLAIN.into_iter().chain([Refusal::Version(7)]) {
            assert_eq!(Refusal::from_code(reason.code().into()), Some(reason));
        }
        assert!(Refusal::from_code(1007).unwrap().to_string().contains("protocol version 7"));
        assert_eq!(Refusal::from_code(999), None);
    }
}
