//! What the layers and entities of another editor's file mean: the `import` of `doppelforge.ron`.

mod meaning;
mod read;
mod rules;
mod write;

pub use meaning::Meaning;
pub(crate) use meaning::tile_named;
pub(crate) use read::Mappings;
pub use rules::{LayerRule, Mapping, ObjectRule, TileKey};
