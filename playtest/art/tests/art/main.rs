//! The sheets, and what is drawn with them.

mod sheets;
mod tiles;
