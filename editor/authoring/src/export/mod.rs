//! Writing a map for Tiled, LDtk or an engine. `formats` spells the file; this finds what the map alone does not
//! say, and the images that go with it.

mod art_folder;
mod bake;
mod companions;
mod kit_facts;
mod survey;
mod target;

pub use bake::{BakeError, bake};
pub use companions::{Companions, save_as};
pub(crate) use survey::context_without_kit;
pub use target::{ExportKind, ExportTarget};
