//! Art layers in a packed level: the blocks of cells that differ from an earlier map's, or from none.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use formats::{ArtGrid, ArtLayer, ArtTile, Flips, MAX_TILESETS_IN_LAYER, Pos, Rect};
use serde::{Deserialize, Serialize};

const SIDE: i32 = ArtGrid::BLOCK_SIDE;
const BLOCK_BYTES: usize = 4 * (SIDE * SIDE) as usize;
/// A cell is a tile's number, its flips, and its tileset counted from 1. An empty one is 0.
const FLIPS_SHIFT: u32 = ArtTile::MAX_NUMBER.count_ones();
const TILESET_SHIFT: u32 = FLIPS_SHIFT + 3;
/// Twice the cells of the largest map's layers, which leaves room for their tilesets' names.
const MAX_WEIGHT: usize = 512 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PackedLayers(Vec<PackedLayer>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PackedLayer {
    name: String,
    is_hidden: bool,
    is_locked: bool,
    /// The earlier layer that it is a change to.
    forerunner: Option<u8>,
    tilesets: Vec<String>,
    /// The columns and rows of the blocks that differ, in scan order.
    blocks: Vec<(u8, u8)>,
    /// All the cells of those blocks, deflated.
    #[serde(with = "serde_bytes")]
    cells: Vec<u8>,
}

impl PackedLayers {
    /// `earlier` is in the same frame.
    pub(super) fn of(layers: &[ArtLayer], earlier: &[ArtLayer]) -> PackedLayers {
        let forerunners = ArtLayer::forerunners(earlier, layers);
        PackedLayers(
            layers.iter().zip(forerunners).map(|(layer, old)| PackedLayer::of(layer, old, earlier)).collect(),
        )
    }

    /// The most memory that unpacking it adds to the earlier layers'. A block keeps its tilesets' names.
    pub(super) fn weight(&self) -> usize {
        let of_layer = |layer: &PackedLayer| {
            let names: usize = layer.tilesets.iter().map(|name| size_of::<String>() + name.len()).sum();
            layer.name.len() + layer.blocks.len().saturating_mul(BLOCK_BYTES + names)
        };
        self.0.iter().map(of_layer).fold(0, usize::saturating_add)
    }

    /// None if it is damaged.
    pub(super) fn unpack(&self, earlier: &[ArtLayer], bounds: Rect) -> Option<Vec<ArtLayer>> {
        ArtLayer::check_count(self.0.len(), bounds).ok().filter(|()| self.weight() <= MAX_WEIGHT)?;
        let layers: Vec<_> =
            self.0.iter().map(|layer| layer.unpack(earlier, bounds)).collect::<Option<_>>()?;
        ArtLayer::check_all(&layers, bounds).is_ok().then_some(layers)
    }
}

impl PackedLayer {
    fn of(layer: &ArtLayer, forerunner: Option<usize>, earlier: &[ArtLayer]) -> PackedLayer {
        let old = forerunner.map(|index| earlier[index].cells.clone()).unwrap_or_default();
        let (blocks, mut tilesets) = (old.differing_blocks(&layer.cells), Vec::<String>::new());
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::fast());
        let written = blocks.iter().try_for_each(|&block| {
            let mut bytes = [0; BLOCK_BYTES];
            for (pos, tile) in layer.cells.tiles_in(block) {
                let known = tilesets.iter().position(|name| name == tile.tileset());
                if known.is_none() && tilesets.len() == MAX_TILESETS_IN_LAYER {
                    // No file can hold such a layer either.
                    continue;
                }
                let tileset = 1 + known.unwrap_or(tilesets.len()) as u32;
                tilesets.extend(known.is_none().then(|| tile.tileset().to_owned()));
                let code = tileset << TILESET_SHIFT | tile.flips().bits() << FLIPS_SHIFT | tile.number();
                bytes.as_chunks_mut().0[index_in(block, pos)] = code.to_le_bytes();
            }
            deflater.write_all(&bytes)
        });
        PackedLayer {
            name: layer.name.clone(),
            is_hidden: layer.is_hidden,
            is_locked: layer.is_locked,
            forerunner: forerunner.map(|index| index as u8),
            tilesets,
            blocks: blocks
                .iter()
                .map(|block| ((block.min.x / SIDE) as u8, (block.min.y / SIDE) as u8))
                .collect(),
            cells: written.and_then(|()| deflater.finish()).expect("writing to memory does not fail"),
        }
    }

    fn unpack(&self, earlier: &[ArtLayer], bounds: Rect) -> Option<ArtLayer> {
        if self.tilesets.len() > MAX_TILESETS_IN_LAYER || !self.blocks.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let mut layer = ArtLayer::new(&self.name);
        (layer.is_hidden, layer.is_locked) = (self.is_hidden, self.is_locked);
        if let Some(index) = self.forerunner {
            layer.cells = earlier.get(usize::from(index))?.cells.clone();
        }
        let first_tiles: Vec<_> =
            self.tilesets.iter().map(|name| ArtTile::new(name, 0)).collect::<Option<_>>()?;
        let (mut inflater, mut bytes) = (DeflateDecoder::new(self.cells.as_slice()), [0; BLOCK_BYTES]);
        for &(column, row) in &self.blocks {
            let block = Rect::new(Pos::new(i32::from(column) * SIDE, i32::from(row) * SIDE), SIDE, SIDE);
            inflater.read_exact(&mut bytes).ok().filter(|()| bounds.contains(block.min))?;
            layer.cells.clear(block);
            layer.cells.paint(block.intersection(bounds), |pos| {
                let code = u32::from_le_bytes(bytes.as_chunks().0[index_in(block, pos)]);
                let first = first_tiles.get((code >> TILESET_SHIFT).checked_sub(1)? as usize)?;
                Some(
                    first
                        .with_number(code & ArtTile::MAX_NUMBER)?
                        .with_flips(Flips::from_bits(code >> FLIPS_SHIFT)),
                )
            });
        }
        Some(layer)
    }
}

fn index_in(block: Rect, pos: Pos) -> usize {
    ((pos.x - block.min.x) * SIDE + pos.y - block.min.y) as usize
}
