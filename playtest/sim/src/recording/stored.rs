//! A recording as it is stored: a magic line, then chunks that each stand on their own. Version 2 only adds to
//! the ends of levels, of frames and of the list of entries, so one reader serves both versions.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use formats::MAX_OBJECTS;
use glam::Vec2;
use level::things::{ThingFlags, ThingIndex};
use serde::{Deserialize, Serialize};

use super::kit::StoredKit;
use crate::entity::{Entity, EntityId, Pose, Role};
use crate::packed::PackedLevel;
use crate::time::Tick;

pub(super) const MAGIC: &[u8] = b"Doppelforge recording\n";
pub(super) const VERSION: u8 = 2;
/// What a file ends in while it is being written: the length of a chunk that never follows. So if its
/// writer dies between two chunks, every reader finds it cut short.
pub const UNFINISHED: [u8; 4] = u32::MAX.to_le_bytes();
pub(super) const MAX_CHUNK_BYTES: u64 = 64 << 20;

const STEPS_PER_TILE: f32 = 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Point(i32, i32);

impl From<Vec2> for Point {
    fn from(point: Vec2) -> Point {
        let steps = (point * STEPS_PER_TILE).round();
        Point(steps.x as i32, steps.y as i32)
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Vec2 {
        Vec2::new(point.0 as f32, point.1 as f32) / STEPS_PER_TILE
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredEntity {
    pub(super) id: u32,
    role: u8,
    look: u8,
    item: u8,
    pose: u8,
    strikes: u8,
    pos: Point,
    velocity: Point,
    facing: Point,
    health: u8,
    radius: u16,
}

impl From<&Entity> for StoredEntity {
    fn from(entity: &Entity) -> StoredEntity {
        StoredEntity {
            id: entity.id.0,
            role: entity.role as u8,
            look: entity.look,
            item: entity.item,
            pose: entity.pose as u8,
            strikes: entity.strikes,
            pos: entity.pos.into(),
            velocity: entity.velocity.into(),
            facing: entity.facing.into(),
            health: (entity.health * 100.0).ceil() as u8,
            radius: (entity.radius * STEPS_PER_TILE) as u16,
        }
    }
}

impl StoredEntity {
    pub(super) fn entity(&self) -> Entity {
        Entity {
            id: EntityId(self.id),
            role: Role::from_repr(self.role).unwrap_or(Role::Pickup),
            look: self.look,
            item: self.item,
            pose: Pose::from_repr(self.pose).unwrap_or_default(),
            strikes: self.strikes,
            pos: self.pos.into(),
            velocity: self.velocity.into(),
            facing: Vec2::from(self.facing).normalize_or_zero(),
            health: f32::from(self.health.min(100)) / 100.0,
            radius: f32::from(self.radius) / STEPS_PER_TILE,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredThings {
    /// Spikes keep time by the game's own tick.
    pub(super) game_tick: Tick,
    /// None if they are those of the chunk's frame before.
    pub(super) flags: Option<StoredFlags>,
}

/// A bit for each object in the order of their ids, from the lowest bit of the first byte.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredFlags(#[serde(with = "serde_bytes")] Vec<u8>);

impl StoredFlags {
    pub(super) fn of(flags: &ThingFlags) -> StoredFlags {
        let mut bytes = Vec::new();
        for ThingIndex(index) in flags.iter() {
            bytes.resize(index as usize / 8 + 1, 0);
            bytes[index as usize / 8] |= 1 << (index % 8);
        }
        StoredFlags(bytes)
    }

    pub(super) fn flags(&self) -> ThingFlags {
        let indices = 0..(8 * self.0.len()).min(MAX_OBJECTS);
        let set = indices.filter(|index| self.0[index / 8] >> (index % 8) & 1 == 1);
        set.map(|index| ThingIndex(index as u32)).collect()
    }
}

/// Stored with the tick at which it happened, counted from the start of the recording.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum StoredEntry {
    Level(PackedLevel),
    Joined {
        player: u16,
        name: String,
    },
    /// The entities that differ from the chunk's frame before, or all of them in its first.
    Frame {
        changed: Vec<StoredEntity>,
        gone: Vec<u32>,
        locked: Vec<u32>,
        /// Only on a map that has things.
        #[serde(default)]
        things: Option<StoredThings>,
    },
    Hurt {
        player: u16,
        damage: f32,
        at: Point,
    },
    Died {
        player: u16,
        at: Point,
    },
    Won,
    Note {
        player: u16,
        text: String,
        at: Point,
    },
    /// The party has finished a map by its exit. It follows the next map's level, if that is another.
    MovedOn,
    /// That of the levels from here on.
    Kit(StoredKit),
}

/// A length, then the entries as MessagePack inside zlib, whose checksum shows a torn write.
pub(super) fn encode_chunk(entries: &[(Tick, StoredEntry)]) -> Vec<u8> {
    let mut deflater = ZlibEncoder::new(vec![0; 4], Compression::fast());
    let packed = rmp_serde::to_vec(entries).expect("entries are plain data");
    let mut bytes = deflater
        .write_all(&packed)
        .and_then(|()| deflater.finish())
        .expect("writing to memory does not fail");
    let length = bytes.len() as u32 - 4;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    bytes
}

/// The entries of a chunk without its length, and their unpacked size.
pub(super) fn decode_chunk(body: &[u8]) -> Option<(Vec<(Tick, StoredEntry)>, usize)> {
    let mut packed = Vec::new();
    ZlibDecoder::new(body).take(MAX_CHUNK_BYTES).read_to_end(&mut packed).ok()?;
    Some((rmp_serde::from_slice(&packed).ok()?, packed.len()))
}
