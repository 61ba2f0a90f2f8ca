//! Numbering the tiles of all a map's tilesets in one run, as Tiled does and our JSON does after it.

use std::collections::BTreeMap;

use super::kit_facts::{KitFacts, TilesetFacts};
use crate::art::ArtLayer;
use crate::geometry::Rect;
use crate::map::Map;
use crate::scene::TileId;

/// Of a tileset whose image is not known.
const ASSUMED_COLUMNS: u16 = 16;

pub(crate) struct NumberedTileset {
    pub(crate) facts: TilesetFacts,
    pub(crate) first_id: u32,
}

/// Those that the map's art uses, by name.
pub(crate) struct NumberedTilesets<'a>(pub(crate) BTreeMap<&'a str, NumberedTileset>);

impl<'a> NumberedTilesets<'a> {
    pub(crate) fn of(map: &'a Map, kit: &KitFacts, mut first_id: u32) -> NumberedTilesets<'a> {
        let mut needed: BTreeMap<&str, u32> = BTreeMap::new();
        for (_, tile) in map.layers().iter().flat_map(|layer| layer.cells.tiles_in(map.bounds())) {
            let count = needed.entry(tile.tileset()).or_default();
            *count = (tile.number() + 1).max(*count);
        }
        let mut numbered = BTreeMap::new();
        for (name, count) in needed {
            let known = kit.tilesets.get(name).filter(|facts| facts.image.is_some() && facts.count() > 0);
            let facts = known.cloned().unwrap_or(TilesetFacts {
                columns: ASSUMED_COLUMNS,
                rows: count.div_ceil(ASSUMED_COLUMNS.into()) as u16,
                ..TilesetFacts::default()
            });
            // A tile that the image lacks keeps its number all the same.
            let next_id = first_id.saturating_add(count.max(facts.count()));
            numbered.insert(name, NumberedTileset { facts, first_id });
            first_id = next_id;
        }
        NumberedTilesets(numbered)
    }

    /// A layer's [`TileId`]s, in rows from the top down.
    pub(crate) fn ids(&self, layer: &ArtLayer, bounds: Rect) -> impl Iterator<Item = u32> {
        let cells = (0..bounds.height()).flat_map(move |y| layer.cells.row(y, bounds.width()));
        cells.map(|cell| {
            cell.map_or(0, |tile| {
                TileId::new(self.0[tile.tileset()].first_id.saturating_add(tile.number()), tile.flips()).0
            })
        })
    }
}
