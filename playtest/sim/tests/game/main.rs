//! The game, played through its commands.

mod arena;
mod chambers;
mod duel;
mod endless;
mod enemies;
mod golden;
mod live_edits;
mod movement;
mod random_play;
mod recordings;
mod table;
mod weapons;
