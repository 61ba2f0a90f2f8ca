//! The editing model: a document, its history, and the tools that change it. It knows no window.

mod anchors;
mod area;
mod art;
mod detail_edit;
mod document;
mod doors;
mod draft;
pub mod frames;
mod history;
mod keys;
mod notes;
mod notes_file;
mod objects;
pub mod piece;
mod selection;
pub mod stamps;
mod step_names;
mod tools;
mod version;
mod workbench;

pub use self::art::{ArtBrush, LayerEdit, Pattern};
pub use area::Area;
pub use detail_edit::{DetailEdit, RoomKey};
pub use document::Document;
pub use history::History;
pub use keys::Keys;
pub use notes::NoteEdit;
pub use objects::{Hand, Intent, Preset, object_at, presets};
pub use tools::{EscapingFill, MAX_BRUSH_SIZE, Tool, Toolbox};
pub use version::{MapVersion, Version};
pub use workbench::Workbench;
