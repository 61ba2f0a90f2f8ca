//! The game window. It draws with egui and reaches a session through a [`Connection`], so it needs neither a
//! socket nor a desktop. Internal to Doppelforge; its API may change in any release.

mod actors;
mod brush;
pub mod canvas;
mod connection;
mod controls;
mod devices;
mod effects;
mod hud;
mod lessons;
mod lobby;
mod menu;
mod modes;
mod note_place;
mod palette;
mod play;
mod preferences;
pub mod sound;
#[cfg(test)]
mod tests;
mod view;
mod window;
mod world;

pub use connection::{Connect, Connection};
pub use controls::{Pad, PadButton};
pub use devices::Devices;
pub use modes::dungeon::fight_view::FightView;
pub use preferences::Preferences;
pub use window::GameWindow;
