//! The game in a web page. [`SoloGame`] runs a hub beside its player, and [`RemoteGame`] reaches one over
//! WebTransport. Both take the time as an argument and are tested on the desktop; only `browser` needs a page.
//! Internal to Doppelforge; its API may change in any release.

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod framing;
mod meter;
mod remote;
mod solo;
mod ticker;
mod transport;

pub use remote::RemoteGame;
pub use solo::SoloGame;
pub use transport::{Transport, TransportEvent};
