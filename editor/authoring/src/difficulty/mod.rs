//! Bots playing an open map in the background, so that each room can show how hard it is.
//!
//! Rooms are rated alone, and only those that an edit has changed are played again. A few runs of the whole map
//! add what no room can show: whether it can be finished, and how long that takes.

mod contest_follower;
mod figures;
mod rater;
mod room_follower;
mod whole_runs;

pub(crate) use contest_follower::ContestFollower;
pub use contest_follower::ContestRuns;
pub use figures::{Difficulties, RoomDifficulty};
pub(crate) use room_follower::RoomFollower;
pub use room_follower::why_rooms_are_not_rated;
pub(crate) use whole_runs::WholeRunFollower;
pub use whole_runs::{WholeRuns, why_bots_cannot_play};
