//! What a user may ask of the generator.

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
