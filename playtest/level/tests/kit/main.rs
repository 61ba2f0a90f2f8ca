//! Kits: reading them, and what is said about their mistakes.

mod enemies;
mod enemy_numbers;
mod objects;
mod sprites;
mod syntax;
mod text_edits;
mod tilesets;

use level::kit::{Kit, KitSource};

#[track_caller]
fn read(text: &str) -> Kit {
    Kit::read(KitSource::of_text(text)).unwrap()
}

#[track_caller]
fn mistake(text: &str) -> String {
    Kit::read(KitSource::of_text(text)).unwrap_err().to_string()
}
