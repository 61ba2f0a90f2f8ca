//! What a host who chooses to tells the local network about a session.

use std::net::IpAddr;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::invite::{Fingerprint, Invite};
use crate::wire::{Secret, VERSION, decode_within, encode};

/// Where join windows listen.
pub const ANNOUNCEMENT_PORT: u16 = 5556;
pub const MAX_ANNOUNCEMENT_BYTES: usize = 512;
const MAX_TITLE_CHARS: usize = 40;

/// Anyone on the network may read one or forge one, so nothing in it lets anybody in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    pub title: String,
    pub players: u16,
    pub port: u16,
    pub fingerprint: Fingerprint,
    /// Sent in place of an invite's secret, it asks the host for a seat.
    pub knock: Secret,
}

impl Announcement {
    pub fn encode(&self) -> Bytes {
        encode(&(VERSION, self.clone().with_safe_title()))
    }

    /// None for anything but an announcement of a session that this release can join.
    pub fn decode(bytes: &[u8]) -> Option<Announcement> {
        let (version, heard): (u32, Announcement) = decode_within(bytes, MAX_ANNOUNCEMENT_BYTES).ok()?;
        (version == VERSION && heard.port != 0).then(|| heard.with_safe_title())
    }

    fn with_safe_title(self) -> Announcement {
        Announcement { title: sim::text::one_line(&self.title, MAX_TITLE_CHARS), ..self }
    }
}

/// An announcement, with the address that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearbySession {
    pub host: IpAddr,
    pub announcement: Announcement,
}

impl NearbySession {
    /// Joining with it waits for the host's yes.
    pub fn knock(&self) -> Invite {
        let Announcement { port, fingerprint, knock, .. } = self.announcement;
        let keys = Some((fingerprint, knock));
        Invite { host: self.host.to_string(), port, keys, browser_fingerprint: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_arrives_short_and_as_plain_text_and_damage_arrives_as_nothing() {
        let title = format!("\u{1b}[2J{}", "墓".repeat(500));
        let sent =
            Announcement { title, players: 3, port: 9, fingerprint: [255; 16], knock: Secret([255; 16]) };
        let bytes = sent.encode();
        let title = format!("[2J{}", "墓".repeat(36));
        assert_eq!(Announcement::decode(&bytes), Some(Announcement { title, ..sent.clone() }));
        assert!((0..bytes.len()).all(|length| Announcement::decode(&bytes[..length]).is_none()));
        assert_eq!(Announcement::decode(&encode(&(VERSION + 1, sent.with_safe_title()))), None);
    }
}
