//! The proof that a map can be finished, whatever a player does with its keys, levers and one-way doors.
//!
//! It is about one player, or a party that stays together, and takes every fight as won. Searching every order of
//! play tile by tile is hopeless, so the work is cut down in layers, each in a file of its own:
//!
//! 1. `places` joins the tiles between which walking changes nothing, and `graph` links those places.
//! 2. `settle` takes at once every step that cannot hurt, which `hazards` decides.
//! 3. `search` branches on what is left: spending a key, leaving for good, and levers.
//! 4. `route` turns a branch into steps that a player can follow, and drops those that do not matter.
//!
//! The tests hold every shortcut to a plain search of random maps.

mod blocker;
mod graph;
mod hazards;
mod pieces;
mod places;
mod progression;
mod puzzle;
mod quest;
mod route;
mod search;
mod settle;
mod state;

pub use blocker::{Blocker, Cause};
pub use places::PlaceId;
pub use progression::{Need, Passage, Progression, Zone};
pub use puzzle::{Plan, Proof, Puzzle, Reach, Verdict};
pub use quest::Goal;
pub use route::{Hop, Route};
