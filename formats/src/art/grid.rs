//! The cells of an art layer.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::block::{Block, SIDE};
use super::tile::{ArtTile, Flips};
use crate::geometry::{Pos, Rect};
use crate::transform::Transform;

static EMPTY: Block = Block::EMPTY;

/// Cells that are each empty or hold an [`ArtTile`].
///
/// It takes memory only where it is painted, in square blocks, which clones share until one is changed.
#[derive(Clone, Default)]
pub struct ArtGrid {
    /// By their top left cells. None of them is empty.
    blocks: Arc<BTreeMap<Pos, Arc<Block>>>,
}

fn corner_of(pos: Pos) -> Pos {
    Pos::new(pos.x.div_euclid(SIDE) * SIDE, pos.y.div_euclid(SIDE) * SIDE)
}

fn square(corner: Pos) -> Rect {
    Rect::new(corner, SIDE, SIDE)
}

/// The parts of `area` that each lie in one block.
fn parts_of(area: Rect) -> impl Iterator<Item = Rect> {
    let first = corner_of(area.min);
    let steps = |from: i32, to: i32| (from..to).step_by(SIDE as usize);
    let corners =
        steps(first.x, area.max.x).flat_map(move |x| steps(first.y, area.max.y).map(move |y| Pos::new(x, y)));
    corners.map(move |corner| square(corner).intersection(area)).filter(|part| !part.is_empty())
}

impl ArtGrid {
    /// Cells along the side of a block.
    pub const BLOCK_SIDE: i32 = SIDE;

    fn block_at(&self, pos: Pos) -> &Block {
        self.blocks.get(&corner_of(pos)).map_or(&EMPTY, |block| block)
    }

    fn change_block(&mut self, pos: Pos, change: impl FnOnce(&mut Block)) {
        let blocks = Arc::make_mut(&mut self.blocks);
        let block = Arc::make_mut(blocks.entry(corner_of(pos)).or_insert_with(|| Arc::new(Block::EMPTY)));
        change(block);
        if block.painted() == 0 {
            blocks.remove(&corner_of(pos));
        }
    }

    /// The tile at `pos`.
    pub fn get(&self, pos: Pos) -> Option<ArtTile<'_>> {
        self.block_at(pos).get(pos)
    }

    /// Paints one cell, or with `None` clears it.
    pub fn set(&mut self, pos: Pos, tile: Option<ArtTile<'_>>) {
        if self.get(pos) != tile {
            self.change_block(pos, |block| block.set(pos, tile));
        }
    }

    /// Paints each cell of `area` for which `tile_at` gives a tile, and leaves the others.
    pub fn paint<'a>(&mut self, area: Rect, mut tile_at: impl FnMut(Pos) -> Option<ArtTile<'a>>) {
        for part in parts_of(area) {
            let old = self.block_at(part.min);
            let mut tiles = part.positions().filter_map(|pos| Some((pos, tile_at(pos)?)));
            // A block that would stay as it is stays shared.
            if let Some(first) = tiles.find(|&(pos, tile)| old.get(pos) != Some(tile)) {
                self.change_block(part.min, |block| {
                    [first].into_iter().chain(tiles).for_each(|(pos, tile)| block.set(pos, Some(tile)));
                });
            }
        }
    }

    /// Empties the cells of `area`.
    pub fn clear(&mut self, area: Rect) {
        for part in parts_of(area) {
            let old = self.block_at(part.min);
            if old.painted() > 0 && part.positions().any(|pos| old.get(pos).is_some()) {
                self.change_block(part.min, |block| part.positions().for_each(|pos| block.set(pos, None)));
            }
        }
    }

    /// Lays the painted cells of `area` in `source` onto this grid, each moved by `shift`.
    pub fn overlay(&mut self, source: &ArtGrid, area: Rect, shift: Pos) {
        for (part, block) in source.blocks_in(area) {
            let moved = part.shifted(shift);
            if moved == square(corner_of(moved.min)) && !self.blocks.contains_key(&moved.min) {
                Arc::make_mut(&mut self.blocks).insert(moved.min, Arc::clone(block));
                continue;
            }
            for piece in parts_of(moved) {
                self.change_block(piece.min, |own| own.overlay(block, piece.shifted(-shift), shift));
            }
        }
    }

    /// The painted blocks that meet `area`, each with its part of it.
    fn blocks_in(&self, area: Rect) -> impl Iterator<Item = (Rect, &Arc<Block>)> {
        let first = corner_of(area.min);
        let onwards = self.blocks.range(first..).take_while(move |(corner, _)| corner.x < area.max.x);
        let parts = onwards.map(move |(&corner, block)| (square(corner).intersection(area), block));
        parts.filter(|(part, _)| !part.is_empty())
    }

    /// The squares in which something is painted, in scan order.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.blocks.keys().map(|&corner| square(corner))
    }

    /// A rectangle of whole blocks round all that is painted.
    fn extent(&self) -> Rect {
        self.blocks().fold(Rect::default(), Rect::union)
    }

    /// Every painted cell, block by block.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, ArtTile<'_>)> {
        self.tiles_in(self.extent())
    }

    /// The painted cells of `area`, block by block.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (Pos, ArtTile<'_>)> {
        self.samples(area, 1)
    }

    /// The painted cells among every `step`th of `area`, across and down from its corner.
    pub fn samples(&self, area: Rect, step: u32) -> impl Iterator<Item = (Pos, ArtTile<'_>)> {
        let step = step.clamp(1, i32::MAX as u32 / 2) as i32;
        let steps = move |from: i32, to: i32, origin: i32| {
            (from + (origin - from).rem_euclid(step)..to).step_by(step as usize)
        };
        self.blocks_in(area).flat_map(move |(part, block)| {
            let column = move |x| steps(part.min.y, part.max.y, area.min.y).map(move |y| Pos::new(x, y));
            let places = steps(part.min.x, part.max.x, area.min.x).flat_map(column);
            places.filter_map(|pos| Some((pos, block.get(pos)?)))
        })
    }

    /// The cells of row `y`, from x = 0 up to `width`.
    pub(crate) fn row(&self, y: i32, width: i32) -> impl Iterator<Item = Option<ArtTile<'_>>> {
        parts_of(Rect::new(Pos::new(0, y), width, 1)).flat_map(|part| {
            let block = self.block_at(part.min);
            part.positions().map(|pos| block.get(pos))
        })
    }

    /// The tilesets that it uses, each with a cell that does.
    pub fn tilesets(&self) -> BTreeMap<&str, Pos> {
        let mut found = BTreeMap::new();
        for (&corner, block) in self.blocks.iter() {
            if block.tilesets().any(|name| !found.contains_key(name)) {
                for (pos, tile) in self.tiles_in(square(corner)) {
                    found.entry(tile.tileset()).or_insert(pos);
                }
            }
        }
        found
    }

    /// How many cells are painted.
    pub fn count(&self) -> usize {
        self.blocks.values().map(|block| block.painted()).sum()
    }

    /// Whether no cell is painted.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The smallest rectangle round the painted cells.
    pub fn bounds(&self) -> Rect {
        let inner = self.extent().grown(-SIDE);
        let outermost = self.blocks().filter(|block| !inner.contains(block.min));
        let cells = outermost.flat_map(|block| self.tiles_in(block));
        cells.fold(Rect::default(), |all, (pos, _)| all.union(Rect::new(pos, 1, 1)))
    }

    /// The squares in which the two differ, in scan order. Blocks that they share are not looked at.
    pub fn differing_blocks(&self, other: &ArtGrid) -> Vec<Rect> {
        if Arc::ptr_eq(&self.blocks, &other.blocks) {
            return Vec::new();
        }
        let differs = |&area: &Rect| self.differences_in(other, area).next().is_some();
        // As after most strokes: this spares looking each block up.
        if self.blocks.keys().eq(other.blocks.keys()) {
            let pairs = self.blocks.iter().zip(other.blocks.values());
            let unshared = pairs.filter(|((_, own), theirs)| !Arc::ptr_eq(own, theirs));
            return unshared.map(|((&corner, _), _)| square(corner)).filter(differs).collect();
        }
        let only_theirs = other.blocks().filter(|area| !self.blocks.contains_key(&area.min));
        let mut areas: Vec<Rect> = self.blocks().filter(differs).chain(only_theirs).collect();
        areas.sort_unstable_by_key(|area| area.min);
        areas
    }

    /// The cells of `area` that differ, block by block, each with what this and the other hold there.
    pub fn differences_in<'a>(
        &'a self,
        other: &'a ArtGrid,
        area: Rect,
    ) -> impl Iterator<Item = (Pos, [Option<ArtTile<'a>>; 2])> {
        let pairs = parts_of(area).map(|part| (part, self.block_at(part.min), other.block_at(part.min)));
        pairs.filter(|&(_, own, theirs)| !std::ptr::eq(own, theirs)).flat_map(|(part, own, theirs)| {
            own.differences(theirs, part).map(|pos| (pos, [own.get(pos), theirs.get(pos)]))
        })
    }

    /// All the cells that differ.
    pub fn differences<'a>(
        &'a self,
        other: &'a ArtGrid,
    ) -> impl Iterator<Item = (Pos, [Option<ArtTile<'a>>; 2])> {
        self.differing_blocks(other).into_iter().flat_map(|area| self.differences_in(other, area))
    }

    /// The cells under `frame`, whose top left cell is then at (0, 0).
    #[must_use]
    pub fn reframed(&self, frame: Rect) -> ArtGrid {
        let mut framed = ArtGrid::default();
        framed.overlay(self, frame, -frame.min);
        framed
    }

    /// Moved, flipped or turned. Each tile's picture turns too.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> ArtGrid {
        let (mut moved, shift) = (ArtGrid::default(), transform.pos(Pos::ZERO));
        if transform == Transform::IDENTITY {
            return self.clone();
        } else if transform == Transform::shift(shift) {
            moved.overlay(self, self.extent(), shift);
            return moved;
        }
        let turned: [Flips; 8] = std::array::from_fn(|bits| Flips::from_bits(bits as u32).then(transform));
        for (pos, tile) in self.tiles() {
            moved.set(transform.pos(pos), Some(tile.with_flips(turned[tile.flips.bits() as usize])));
        }
        moved
    }
}

impl PartialEq for ArtGrid {
    fn eq(&self, other: &ArtGrid) -> bool {
        Arc::ptr_eq(&self.blocks, &other.blocks)
            || self.blocks.keys().eq(other.blocks.keys())
                && self.blocks().all(|area| self.differences_in(other, area).next().is_none())
    }
}

impl fmt::Debug for ArtGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.tiles().map(|(pos, tile)| format!("{pos} {tile}"))).finish()
    }
}
