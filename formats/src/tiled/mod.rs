//! Maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). One tile layer is the map, and a tile's
//! id is its place in its tileset.

mod cells;
mod document;
mod fingerprint;
mod read;
mod syntax;
mod tileset;
mod tmj;
mod tmx;
mod update;

pub(crate) use cells::as_rows;
pub(crate) use document::LayerChoice;
pub(crate) use fingerprint::{fingerprint, is_plain};
pub(crate) use read::{read, tile_layers};
pub(crate) use syntax::Syntax;
pub(crate) use tileset::{
    NAME as TILESET_NAME, TILE_PIXELS, file_name as tileset_file_name, write_sized_tileset_beside,
};
pub use tileset::{TILESET_FILE_NAME, write_tileset_beside};
pub(crate) use tmj::from_json;
pub(crate) use tmx::{fault as xml_fault, parse_xml};
pub(crate) use update::updated;
