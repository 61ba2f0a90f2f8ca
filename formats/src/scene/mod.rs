//! Everything in a Tiled or LDtk file, for the parts of Doppelforge that give it a meaning. This is not part of
//! the crate's API, and may change in any release.
#![allow(missing_docs)]

mod budget;
mod files;
mod ldtk;
mod ldtk_stored;
mod model;
mod read;
mod tiled;
mod tiled_classes;
mod tiled_objects;
mod tiled_stored;
mod tiled_tilesets;
mod tiled_xml;
mod tileset;
mod values;

pub use files::{FileFault, Files, NoFiles};
pub use model::{
    Block, Fields, LooseTile, OWN_MARK, Picture, Scene, SceneLayer, SceneLevel, SceneObject, Shape, Tool,
    World,
};
pub use read::{read, tool_of_json, tool_of_json_file};
pub use tiled_classes::add_class_defaults;
pub use tileset::{ImageFile, SceneTile, SceneTileset, TileId};
