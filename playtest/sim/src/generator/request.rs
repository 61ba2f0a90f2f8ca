//! What a user may ask of the generator.

use std::ops::RangeInclusive;

use formats::MAX_SIDE;

/// How many rooms a request may ask for.
pub const ROOMS: RangeInclusive<u32> = 2..=200;

/// Each lock's key needs a room of its own, which is neither the start nor the boss's.
pub fn most_locks(rooms: u32) -> u32 {
    rooms.saturating_sub(2)
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = unknown_style)]
pub enum DungeonStyle {
    Halls,
    Caves,
    /// Caves that lead into halls, or halls into caves.
    #[default]
    Mix,
}

fn unknown_style(_: &str) -> String {
    "the styles are halls, caves and mix".to_owned()
}

impl DungeonStyle {
    pub const ALL: [DungeonStyle; 3] = [DungeonStyle::Halls, DungeonStyle::Caves, DungeonStyle::Mix];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DungeonRequest {
    pub seed: u64,
    /// The start room, the chambers and the boss room. Corridors are passages, and do not count.
    pub rooms: u32,
    /// The map's width and height. Without one, the map is as large as its rooms need.
    pub size: Option<(i32, i32)>,
    pub style: DungeonStyle,
}

impl Default for DungeonRequest {
    fn default() -> DungeonRequest {
        DungeonRequest { seed: 1, rooms: 12, size: None, style: DungeonStyle::default() }
    }
}

impl DungeonRequest {
    pub(super) fn check(&self) -> Result<(), GenerateError> {
        match self.size {
            _ if !ROOMS.contains(&self.rooms) => Err(GenerateError::Rooms(self.rooms)),
            Some((width, height)) if width.min(height) < 1 || width.max(height) > MAX_SIDE => {
                Err(GenerateError::Size(width, height))
            }
            _ => Ok(()),
        }
    }
}

/// Why a request cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("a dungeon has {least} to {most} rooms, counting the start and the boss, not {0}", least = ROOMS.start(), most = ROOMS.end())]
    Rooms(u32),
    #[error("a map is 1 to {MAX_SIDE} tiles a side, not {0} × {1}")]
    Size(i32, i32),
    #[error(
        "{rooms} rooms do not fit in {} × {} tiles; a size of {}x{} holds them",
        size.0, size.1, enough.0, enough.1
    )]
    TooSmall { rooms: u32, size: (i32, i32), enough: (i32, i32) },
    #[error(
        "each lock needs a room for its key, besides the start and the boss, so {rooms} rooms hold at most {}, not {locks}",
        most_locks(*rooms)
    )]
    Locks { locks: u32, rooms: u32 },
    #[error("no dungeon of these prefabs and this kit could be proved safe")]
    Unsafe,
}
