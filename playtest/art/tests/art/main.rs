//! The sheets, and what is drawn with them.

mod kit_images;
mod kit_tiles;
#[path = "../support/kit_trial.rs"]
mod kit_trial;
mod mutants;
mod sheets;
mod things;
mod tiles;
