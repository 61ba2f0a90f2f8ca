//! Merging two versions of a map that come from a common one, tile by tile.

mod arbiter;
mod details;
mod dispute;
mod disputes;
mod files;
mod layers;
mod maps;
mod notes;
mod objects;
mod versions;

pub use dispute::Dispute;
pub use disputes::Disputes;
pub use files::{FileMerge, FileMergeError, FileVersion};
pub use maps::Merge;
pub use versions::{Conflict, Side, Versions};
