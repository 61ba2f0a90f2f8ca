//! The sheets, and what is drawn with them.

mod kit_images;
mod sheets;
mod things;
mod tiles;
