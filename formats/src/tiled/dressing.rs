//! Everything that a Tiled file holds besides its map: tilesets, attributes, other layers and flips.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{FLIP_BITS, parse, tmj, tmx};
use crate::{Error, Format, LoadOptions};

/// Of a map, a layer or its data. They follow from the tiles, or from who saved the file and how.
pub(super) const INCIDENTAL: [&str; 11] = [
    "width",
    "height",
    "startx",
    "starty",
    "version",
    "tiledversion",
    "nextlayerid",
    "nextobjectid",
    "encoding",
    "compression",
    "compressionlevel",
];

/// A number that is the same for two files that differ in nothing but their maps.
pub(crate) fn fingerprint(text: &str, format: Format, options: &LoadOptions) -> Result<u64, Error> {
    let mut hasher = DefaultHasher::new();
    if format == Format::Tmx {
        tmx::hash_outline(text, &mut hasher)?;
    } else {
        tmj::hash_outline(text, &mut hasher)?;
    }
    let document = parse(text, format)?;
    let chosen = document.choose_layer(options)?;
    for (index, layer) in document.layers.iter().enumerate() {
        let bits = if index == chosen { FLIP_BITS } else { u32::MAX };
        layer.for_each_drawn(|pos, cell| {
            if cell & bits != 0 {
                (index, pos, cell & bits).hash(&mut hasher);
            }
            Ok(())
        })?;
    }
    Ok(hasher.finish())
}
