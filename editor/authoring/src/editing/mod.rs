//! The editing model: an open map, its history, and the tools that change it. It knows no window.

mod anchors;
mod area;
mod document;
mod draft;
mod history;
pub mod piece;
pub mod recovery;
mod selection;
pub mod stamps;
mod tools;
mod workbench;
mod worker;

pub use area::Area;
pub use document::Document;
pub use history::History;
pub use tools::{Escape, Keys, MAX_BRUSH_SIZE, Tool, Toolbox};
pub use workbench::{Shown, Workbench};
pub use worker::{Worker, give_way_to_the_interface};
