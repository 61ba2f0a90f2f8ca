//! The game's sounds. Each is made from a few tones and hisses when it is needed, so there are no files to ship.

mod cue;
mod mixer;
mod sounds;
mod voice;

pub use cue::Cue;
pub(crate) use cue::Ear;
pub use mixer::Mixer;
pub use sounds::Sound;
pub use voice::SAMPLE_RATE;
