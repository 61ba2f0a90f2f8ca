//! What matters in an arena or a duel: whether every start is fair, how soon players meet, and which ground is used.

mod results;
mod spawn_area;
mod unused_ground;

pub use results::{Contest, ContestPlan, Fairness, Meeting, SpawnResults};
pub use unused_ground::{UnusedGround, UnusedPatch};
