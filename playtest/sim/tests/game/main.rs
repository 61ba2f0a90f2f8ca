//! The game, played through its commands.

mod arena;
mod art_layers;
mod barriers;
mod campaigns;
mod chambers;
mod duel;
mod endless;
mod enemies;
mod furnishings;
mod golden;
mod kit_attacks;
mod kit_movement;
mod kit_species;
mod live_edits;
mod movement;
mod parties;
mod placed_enemies;
mod proofs;
#[path = "../../../level/tests/support/puzzles.rs"]
mod puzzles;
mod random_play;
mod recorded_kits;
mod recordings;
#[path = "../support/scene.rs"]
mod scene;
mod sparring;
mod table;
mod traps;
mod visits;
mod weapons;
