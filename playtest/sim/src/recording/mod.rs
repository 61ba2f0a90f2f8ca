//! Recordings of play. They hold what was seen rather than what was pressed, so they stay watchable
//! after the rules or the code change.

mod frames;
mod kit;
mod playback;
mod reader;
mod recorder;
mod stage;
mod stored;

pub use kit::RecordedKit;
pub(crate) use playback::every_moment;
pub use playback::{Moment, Playback};
pub use reader::{MAX_FILE_BYTES, Recording, RecordingError};
pub(crate) use recorder::TICKS_PER_FRAME;
pub use recorder::{Recorder, RecordingChunk};
pub use stage::{Mark, Note, Stage};
pub use stored::UNFINISHED;

/// The usual extension, without the dot.
pub const EXTENSION: &str = "dfrec";
