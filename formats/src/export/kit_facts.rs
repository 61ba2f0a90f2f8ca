//! What a file for an engine needs of a map's kit. The file keeps it, so that it can be saved again where the kit
//! is not to be had.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stored_value;
use crate::object::Value;
use crate::tiled::TILE_PIXELS;

/// That of a kit's largest tile. A picture of the eight tiles is made at this size.
pub(crate) const MAX_CELL: u32 = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct KitFacts {
    /// The side of a cell, and of every tileset's tiles, in pixels.
    pub cell: u32,
    /// By their names as the map spells them.
    pub tilesets: BTreeMap<String, TilesetFacts>,
    pub kinds: BTreeMap<String, KindFacts>,
}

/// Its fields, by name.
pub type KindFacts = BTreeMap<String, FieldFacts>;

/// An image with `margin` all round a whole number of tiles, which every editor and engine numbers alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TilesetFacts {
    /// From the folder of the file that is written.
    pub image: Option<String>,
    /// The same tiles with no gaps, each flipped across its diagonal, which LDtk cannot do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turned_image: Option<String>,
    pub columns: u16,
    pub rows: u16,
    pub margin: u8,
    pub spacing: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldFacts {
    #[serde(rename = "type")]
    pub holds: Holds,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "stored_value::optional")]
    pub default: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holds {
    Boolean,
    Integer,
    Number,
    Text,
    Link,
    Links,
}

impl Default for KitFacts {
    fn default() -> KitFacts {
        KitFacts { cell: TILE_PIXELS, tilesets: BTreeMap::new(), kinds: BTreeMap::new() }
    }
}

impl KitFacts {
    /// With what only the file that is saved over knows.
    pub(crate) fn or(&self, mut earlier: KitFacts) -> KitFacts {
        if !self.tilesets.is_empty() && self.cell != earlier.cell {
            earlier.cell = self.cell;
            earlier.tilesets.clear();
        }
        earlier.tilesets.extend(self.tilesets.clone());
        earlier.kinds.extend(self.kinds.clone());
        earlier
    }
}

impl TilesetFacts {
    /// In pixels.
    pub fn image_size(&self, cell: u32) -> [u32; 2] {
        let (margin, spacing) = (u32::from(self.margin), u32::from(self.spacing));
        let side = |tiles: u16| (2 * margin + u32::from(tiles) * (cell + spacing)).saturating_sub(spacing);
        [side(self.columns), side(self.rows)]
    }

    pub(crate) fn count(&self) -> u32 {
        u32::from(self.columns) * u32::from(self.rows)
    }
}
