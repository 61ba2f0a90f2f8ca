//! The sheets, and what is drawn with them.

mod sheets;
mod things;
mod tiles;
