//! The choice between Tiled's two ways of writing the same document.

use std::hash::Hasher;
use std::io::{self, Write};

use super::cells;
use super::document::{Chunk, Document};
use super::{tmj, tmx};
use crate::error::{Error, ErrorKind};
use crate::map::Map;

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Xml,
    Json,
}

impl Syntax {
    pub(super) fn parse(self, text: &str) -> Result<Document<'_>, Error> {
        let mut document = match self {
            Syntax::Xml => tmx::parse(text),
            Syntax::Json => tmj::parse(text),
        }?;
        if matches!(document.orientation.as_str(), "hexagonal" | "staggered") {
            let message = format!("the map is {}, and dungeons have square tiles", document.orientation);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        document.tilesets.sort_by_key(|tileset| tileset.first_id);
        Ok(document)
    }

    /// Hashes all but the layers' cells.
    pub(super) fn hash_outline(self, text: &str, hasher: &mut impl Hasher) -> Result<(), Error> {
        match self {
            Syntax::Xml => tmx::hash_outline(text, hasher),
            Syntax::Json => tmj::hash_outline(text, hasher),
        }
    }

    /// The text of an infinite map with more chunks in one of its tile layers.
    pub(super) fn with_chunks(self, text: &str, layer: usize, chunks: &[Chunk]) -> Option<String> {
        match self {
            Syntax::Xml => tmx::with_chunks(text, layer, chunks),
            Syntax::Json => tmj::with_chunks(text, layer, chunks),
        }
    }

    /// A new file that uses our own tileset.
    pub(crate) fn write(self, map: &Map, out: &mut dyn Write) -> io::Result<()> {
        let cells = map.tile_rows().flatten().map(|tile| u32::from(tile.id()) + 1);
        let rows = cells::as_rows(cells, map.width());
        match self {
            Syntax::Xml => tmx::write(map, &rows, out),
            Syntax::Json => tmj::write(map, &rows, out),
        }
    }
}
