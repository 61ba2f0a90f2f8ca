//! What balancing found for one room.

use std::fmt;
use std::sync::Arc;

use formats::{DifficultyTarget, Encounter};
use level::layout::RoomId;
use sim::rating::{Rating, RoomTrial};
use sim::trial::Estimate;

use crate::diff::wording::encounter_in_words;
use crate::words::{counted, in_percent};

#[derive(Clone, Debug)]
pub struct BalancedRoom {
    pub room: RoomId,
    pub target: DifficultyTarget,
    /// None if the room stays as it is.
    pub encounter: Option<Encounter>,
    /// With that encounter. None if bots cannot come to the room, or cannot win there.
    pub(crate) runs: Option<(Arc<RoomTrial>, Arc<Rating>)>,
    pub shortfall: Option<Shortfall>,
}

impl BalancedRoom {
    pub fn estimate(&self) -> Option<Estimate> {
        self.runs.as_ref().map(|(_, rating)| rating.estimate())
    }

    /// "2 skeletons, 1 knight", or "as it was".
    pub fn change_in_words(&self) -> String {
        self.encounter.map_or("as it was".to_owned(), encounter_in_words)
    }
}

/// Why a target cannot be met.
#[derive(Clone, Debug, PartialEq)]
pub enum Shortfall {
    Unreachable,
    Pinned,
    TooHardWhenEmpty {
        /// What does the damage, in words.
        causes: String,
    },
    TooEasyWhenFull {
        enemies: u32,
        /// Its figure without its cover, if that is really higher.
        without_cover: Option<Estimate>,
    },
    StepsOver,
    CannotBeWon,
}

/// The reason, and what would help.
impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shortfall::Unreachable => {
                f.write_str("no way leads there. Join it to the rest, or take its target away")
            }
            Shortfall::Pinned => f.write_str("it is pinned. Unpin it, or change its target"),
            Shortfall::TooHardWhenEmpty { causes } => write!(
                f,
                "what is placed there costs more by itself ({causes}). Take some away or weaken it, or raise the target"
            ),
            Shortfall::TooEasyWhenFull { enemies, without_cover } => {
                write!(f, "it is too easy with the {} that fit. ", counted(*enemies as usize, "enemy"))?;
                if let Some(bare) = without_cover {
                    write!(f, "Less cover would help: with none it costs {}. ", in_percent(*bare))?;
                }
                f.write_str("Try traps, a stronger species, or more floor for more enemies")
            }
            Shortfall::StepsOver => {
                f.write_str("one enemy more or fewer steps over it. A weaker species in the kit would help")
            }
            Shortfall::CannotBeWon => f.write_str(
                "bots cannot finish a fight there. See that every enemy can be reached and wounded",
            ),
        }
    }
}

/// Bots get stuck now and then in a fight that can be won.
pub(super) fn can_be_won(stuck_runs: u32, runs: u32) -> bool {
    stuck_runs * 10 <= runs
}
