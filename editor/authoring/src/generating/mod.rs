//! The generator at work on a designer's own maps and rooms.
//!
//! To generate a part of a map again, `scope` says which rooms go, `clearing` takes them off the map, `loose_ends`
//! finds where what stays must be joined, and `spares` which objects it still needs. The generator builds on the
//! cleared ground, `joining` ties its rooms in, and `candidate` keeps a result only if the validator finds nothing new.

mod candidate;
mod clearing;
mod joining;
mod loose_ends;
pub mod prefabs;
mod scope;
mod spares;

pub use candidate::{Candidate, InPlace, RegenerateError};
pub use scope::{Replaced, Scope};
