//! Making maps of Tiled's and LDtk's files, by a [`Mapping`](crate::mapping::Mapping). Such a file is only ever read.

mod art;
mod doors;
mod effort;
mod files;
mod finishing;
mod frame;
mod objects;
mod shapes;
mod source;
mod tiles;

pub use art::{ImportedArt, TilePictures};
pub(crate) use files::{ProjectFiles, tiled_project_in};
pub use source::{ArtWanted, Imported, Selection, Source};
