//! The ways to play a map: what each is called and what it needs of a map. The simulation has their rules.

use std::str::FromStr;

/// What a mode needs of a map. The validator applies only the rules that follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeNeeds {
    pub spawn: bool,
    pub boss: bool,
    /// Chambers wake and doors lock, so their sizes and shapes matter.
    pub chambers: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum ModeKind {
    #[default]
    Dungeon,
    Arena,
    Duel,
    Endless,
}

impl ModeKind {
    pub const ALL: &[ModeKind] = <ModeKind as strum::VariantArray>::VARIANTS;

    /// As in `--mode` and in RON maps.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// One sentence on how it is played.
    pub fn summary(self) -> &'static str {
        match self {
            ModeKind::Dungeon => "Fight through the chambers together and kill the boss.",
            ModeKind::Arena => "Eat food to grow, and eat the players who are smaller than you.",
            ModeKind::Duel => "Pick a creature, walk up to a rival, and order five attacks to beat theirs.",
            ModeKind::Endless => "Beat your own double, then go down to a new and harder dungeon.",
        }
    }

    /// What the leaderboard counts.
    pub(crate) fn score_name(self) -> &'static str {
        match self {
            ModeKind::Dungeon | ModeKind::Endless => "kills",
            ModeKind::Arena => "score",
            ModeKind::Duel => "wins",
        }
    }

    pub fn needs(self) -> ModeNeeds {
        match self {
            ModeKind::Dungeon | ModeKind::Endless => ModeNeeds { spawn: true, boss: true, chambers: true },
            ModeKind::Arena | ModeKind::Duel => ModeNeeds { spawn: false, boss: false, chambers: false },
        }
    }

    /// Whether play ever ends in a victory.
    pub fn can_be_won(self) -> bool {
        match self {
            ModeKind::Dungeon | ModeKind::Endless => true,
            ModeKind::Arena | ModeKind::Duel => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no mode {0:?}; the modes are {known}", known = ModeKind::ALL.iter().map(|mode| mode.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownMode(String);

impl FromStr for ModeKind {
    type Err = UnknownMode;

    fn from_str(name: &str) -> Result<ModeKind, UnknownMode> {
        let mode = ModeKind::ALL.iter().find(|mode| mode.name().eq_ignore_ascii_case(name.trim()));
        mode.copied().ok_or_else(|| UnknownMode(name.to_owned()))
    }
}
