//! The messages and datagrams, in the order of an exchange.

use bytes::Bytes;
use formats::Pos;
use glam::Vec2;
use level::things::ThingIndex;
use serde::{Deserialize, Serialize};
use sim::movement::{Body, Mobility};
use sim::packed::PackedLevel;
use sim::time::Tick;
use sim::{Cheat, Choice, PlayerId, Progress, Status};

use super::codec::encode;
use super::kit::{KitOffer, KitPiece, KitRequest};
use super::limits::VERSION;

/// 128 random bits.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 16]);

impl PartialEq for Secret {
    /// One wide comparison, so that its time says nothing about where two secrets differ.
    fn eq(&self, other: &Secret) -> bool {
        std::hint::black_box(u128::from_ne_bytes(self.0) ^ u128::from_ne_bytes(other.0)) == 0
    }
}

/// A client's first message. Its shape never changes, so that any two versions can tell each other so.
#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub version: u32,
    /// A [`Hello`].
    #[serde(with = "serde_bytes")]
    pub hello: Vec<u8>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    /// From the invite.
    pub secret: Option<Secret>,
    /// From an earlier [`ServerMessage::Welcome`], to get that character back.
    pub ticket: Option<Secret>,
}

impl Hello {
    pub fn greeting(&self) -> Bytes {
        encode(&Greeting { version: VERSION, hello: encode(self).into() })
    }
}

/// Sent reliably, after the greeting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ClientMessage {
    Choose(Choice),
    Cheat(Cheat),
    Note { text: String, at: Vec2 },
    WantKit(KitRequest),
}

/// A datagram that a server sends straight back to a browser, which has no other way to learn its ping. No
/// MessagePack begins with this byte.
pub const ECHO: &[u8] = &[0xc1];

/// A client's datagram.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputDatagram {
    /// The clock of the newest snapshot that the client has decoded.
    pub decoded: Option<Tick>,
    /// The number of the last input below. Inputs count from 1 on each connection.
    pub newest: u32,
    /// As [`Input::pack`](sim::Input::pack) gives them, oldest first.
    pub packed: Vec<u64>,
}

/// Sent reliably and in order.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ServerMessage {
    Welcome {
        player: PlayerId,
        ticket: Secret,
        is_host: bool,
        reveals_map: bool,
    },
    Level {
        revision: u8,
        stay: MapStay,
        level: Box<PackedLevel>,
        /// None if it is that of the level before.
        kit: Option<KitOffer>,
    },
    Roster {
        joined: Vec<(PlayerId, String)>,
        left: Vec<PlayerId>,
    },
    /// With no flags, which may be many and change one at a time.
    Progress(Progress),
    /// The flags that have changed since the last of these messages.
    Flips(Vec<ThingIndex>),
    Status(Status),
    Standings(Standings),
    /// In order with other pieces only, so that a large kit delays nothing else.
    KitPiece(KitPiece),
}

/// The party's stay on one map, which live edits do not end. It lets a client keep its own marks on that map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapStay {
    number: u32,
    /// How far edits have moved the map's contents. It wraps, which leaves differences true.
    shift: (i16, i16),
}

impl MapStay {
    #[must_use]
    pub fn next(self) -> MapStay {
        MapStay { number: self.number.wrapping_add(1), shift: (0, 0) }
    }

    #[must_use]
    pub fn edited(self, shift: Pos) -> MapStay {
        let (x, y) = self.shift;
        MapStay { shift: (x.wrapping_add(shift.x as i16), y.wrapping_add(shift.y as i16)), ..self }
    }

    /// How far the map's contents have moved; none if the party has gone to another map.
    pub fn shift_since(self, earlier: MapStay) -> Option<Pos> {
        let (x, y) = (self.shift.0.wrapping_sub(earlier.shift.0), self.shift.1.wrapping_sub(earlier.shift.1));
        (self.number == earlier.number).then(|| Pos::new(x.into(), y.into()))
    }
}

/// The leaderboard as one player sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standings {
    /// The best ten with their scores, best first.
    pub top: Vec<(PlayerId, u32)>,
    /// This player's place, from 1, and score.
    pub rank: u32,
    pub score: u32,
}

/// A server's datagram.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// The server's ticks, which go on during a pause. It also numbers the snapshot.
    pub(crate) clock: Tick,
    /// How many ticks older the snapshot is that this one changes; 0 if it stands alone.
    pub(crate) baseline_age: u8,
    /// The level that places and rooms refer to.
    pub(crate) revision: u8,
    /// How far the game's tick is behind the clock.
    pub(crate) ticks_paused: Tick,
    pub(crate) is_paused: bool,
    /// The last input that `body` includes, and how many later ones have arrived.
    pub(crate) applied: u32,
    pub(crate) queued: u8,
    pub(crate) body: Body,
    /// Left out when it is the baseline's.
    pub(crate) mobility: Option<Mobility>,
    /// See [`delta`](super::delta).
    #[serde(with = "serde_bytes")]
    pub(crate) changes: Vec<u8>,
}
