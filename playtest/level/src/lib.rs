//! What a map means: its rooms, doors and reach, its mode and its game numbers. The validator, the
//! overlays, the bots and the server all read one [`Level`]. Internal to Doppelforge; its API may change in
//! any release.

pub mod align;
pub mod grid;
pub mod kit;
pub mod layout;
mod level;
mod mode;
pub mod proof;
pub mod rules;
pub mod spelling;
pub mod things;

pub use level::{DEFAULT_SEED, Level, LevelError, Setup};
pub use mode::{ModeKind, ModeNeeds, UnknownMode};
pub use rules::Rules;
