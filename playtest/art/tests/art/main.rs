//! The sheets, and what is drawn with them.

mod kit_images;
#[path = "../support/kit_trial.rs"]
mod kit_trial;
mod mutants;
mod sheets;
mod things;
mod tiles;
