//! Telling whether Tiled files differ in more than their maps: in tilesets, attributes, other layers or flips.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::document::LayerChoice;
use super::syntax::Syntax;
use crate::error::Error;
use crate::map::Map;
use crate::tile::TILED_FLIP_BITS;

/// A number that is the same for two files that differ in nothing but their maps.
pub(crate) fn fingerprint(text: &str, syntax: Syntax, choice: &LayerChoice) -> Result<u64, Error> {
    let mut hasher = DefaultHasher::new();
    syntax.hash_outline(text, &mut hasher)?;
    let document = syntax.parse(text)?;
    let chosen = document.choose_layer(choice)?;
    for (index, layer) in document.layers.iter().enumerate() {
        let bits = if index == chosen { TILED_FLIP_BITS } else { u32::MAX };
        layer.for_each_drawn(|pos, cell| {
            if cell & bits != 0 {
                (index, pos, cell & bits).hash(&mut hasher);
            }
            Ok(())
        })?;
    }
    Ok(hasher.finish())
}

/// Whether writing this file anew would change nothing but its map.
pub(crate) fn is_plain(text: &str, syntax: Syntax) -> bool {
    let compare = || -> Result<bool, Error> {
        let mut fresh = Vec::new();
        syntax.write(&Map::new(1, 1)?, &mut fresh)?;
        let fingerprint = |text: &str| fingerprint(text, syntax, &LayerChoice::default());
        Ok(fingerprint(text)? == fingerprint(&String::from_utf8_lossy(&fresh))?)
    };
    compare().unwrap_or(false)
}
