//! A first mapping for a Tiled or LDtk file: what the file uses, what that probably means, and where to write it.

mod draft;
mod layer_guesses;
mod object_guesses;
mod preview;
mod project_file;
mod settings;
mod survey;
mod words;

pub use draft::ImportDraft;
pub use preview::ImportPreview;
pub use survey::{ClassUse, LayerUse, TileUse};
