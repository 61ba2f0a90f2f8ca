//! What a user may ask of the generator.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DungeonStyle {
    Halls,
    Caves,
    /// Caves that lead into halls, or halls into caves.
    #[default]
    Mix,
}

impl DungeonStyle {
    pub const ALL: [DungeonStyle; 3] = [DungeonStyle::Halls, DungeonStyle::Caves, DungeonStyle::Mix];

    pub fn name(self) -> &'static str {
        ["halls", "caves", "mix"][self as usize]
    }
}

impl fmt::Display for DungeonStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for DungeonStyle {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<DungeonStyle, Self::Err> {
        let style = DungeonStyle::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(name));
        style.ok_or("the styles are halls, caves and mix")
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
