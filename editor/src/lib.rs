//! The commands and windows of the `editor` binary. Internal to Doppelforge: this is a library only so
//! that tests and benchmarks can drive it.

mod allocator;
pub mod cli;
#[cfg(feature = "gui")]
mod desktop_devices;
#[cfg(feature = "gui")]
mod game_window;
mod git;
#[cfg(feature = "gui")]
mod home;
#[cfg(feature = "gui")]
mod live_sheets;
mod watch;
#[cfg(feature = "gui")]
pub mod window;
