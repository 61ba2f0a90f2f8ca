//! The rules of placed things that the server, prediction, bots and the game window must agree on.

mod rhythm;
mod touching;
mod usable;

pub(crate) use rhythm::is_on_the_beat;
pub use rhythm::{SpikeState, spikes_at};
pub use touching::touch_along;
pub use usable::{exits_are_open, usable};
