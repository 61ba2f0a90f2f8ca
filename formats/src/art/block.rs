//! A square of art cells, the unit that clones of a grid share.
//!
//! Each block names its own tilesets, so it means the same in any layer of any map, and nothing has to be
//! renumbered when art is pasted, patched or merged.

use super::tile::{ArtTile, Flips};
use crate::geometry::{Pos, Rect};

pub(super) const SIDE: i32 = 32;
const CELLS: usize = (SIDE * SIDE) as usize;

const FLIPS_SHIFT: u32 = ArtTile::MAX_NUMBER.count_ones();
const TILESET_SHIFT: u32 = FLIPS_SHIFT + 3;
/// Codes have room for twice as many.
const MAX_TILESETS: usize = 2 * CELLS - 1;

/// Packs tiles into four bytes each, by numbering their tilesets from 1. No tile is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileCodes {
    tilesets: Vec<Box<str>>,
}

impl TileCodes {
    /// It can tell 4,095 tilesets apart, which is more than two blocks have cells.
    #[inline]
    pub(crate) fn encode(&mut self, tile: Option<ArtTile<'_>>) -> u32 {
        let Some(tile) = tile else { return 0 };
        self.number_of(tile.tileset) << TILESET_SHIFT | tile.flips.bits() << FLIPS_SHIFT | tile.number
    }

    #[inline]
    pub(crate) fn decode(&self, code: u32) -> Option<ArtTile<'_>> {
        Some(ArtTile {
            tileset: &self.tilesets[(code >> TILESET_SHIFT).checked_sub(1)? as usize],
            number: code & ArtTile::MAX_NUMBER,
            flips: Flips::from_bits(code >> FLIPS_SHIFT),
        })
    }

    fn number_of(&mut self, tileset: &str) -> u32 {
        let known = self.tilesets.iter().position(|name| **name == *tileset);
        1 + known.unwrap_or_else(|| {
            self.tilesets.push(tileset.into());
            self.tilesets.len() - 1
        }) as u32
    }

    /// The bytes that it holds outside itself.
    pub(crate) fn memory(&self) -> usize {
        self.tilesets.iter().map(|name| size_of_val(name) + name.len()).sum()
    }
}

/// Its methods take places on the whole grid, and use only where those lie within a block.
#[derive(Clone)]
pub(super) struct Block {
    codes: TileCodes,
    /// In scan order.
    cells: [u32; CELLS],
    painted: usize,
}

#[inline]
fn index_of(pos: Pos) -> usize {
    (pos.x.rem_euclid(SIDE) * SIDE + pos.y.rem_euclid(SIDE)) as usize
}

impl Block {
    pub(super) const EMPTY: Block =
        Block { codes: TileCodes { tilesets: Vec::new() }, cells: [0; CELLS], painted: 0 };

    pub(super) fn painted(&self) -> usize {
        self.painted
    }

    /// Its tilesets, and perhaps some that have been painted over.
    pub(super) fn tilesets(&self) -> impl Iterator<Item = &str> {
        self.codes.tilesets.iter().map(|name| &**name)
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> Option<ArtTile<'_>> {
        self.codes.decode(self.cells[index_of(pos)])
    }

    #[inline]
    pub(super) fn set(&mut self, pos: Pos, tile: Option<ArtTile<'_>>) {
        self.make_room_for_tilesets();
        let code = self.codes.encode(tile);
        self.put(index_of(pos), code);
    }

    #[inline]
    fn put(&mut self, index: usize, code: u32) {
        let old = std::mem::replace(&mut self.cells[index], code);
        self.painted = self.painted + usize::from(code != 0) - usize::from(old != 0);
    }

    /// Forgets the tilesets that have been painted over, once there are very many.
    #[inline]
    fn make_room_for_tilesets(&mut self) {
        if self.codes.tilesets.len() > MAX_TILESETS {
            let old = std::mem::take(&mut self.codes);
            self.cells.iter_mut().for_each(|code| *code = self.codes.encode(old.decode(*code)));
        }
    }

    /// Lays the painted cells of `area` in `source` onto this block, each moved by `shift`.
    pub(super) fn overlay(&mut self, source: &Block, area: Rect, shift: Pos) {
        self.make_room_for_tilesets();
        let mut own_numbers = vec![None; source.codes.tilesets.len()];
        for x in area.min.x..area.max.x {
            let top = Pos::new(x, area.min.y);
            let column = &source.cells[index_of(top)..][..area.height() as usize];
            for (index, &code) in (index_of(top + shift)..).zip(column).filter(|&(_, &code)| code != 0) {
                let theirs = (code >> TILESET_SHIFT) as usize - 1;
                let own = *own_numbers[theirs]
                    .get_or_insert_with(|| self.codes.number_of(&source.codes.tilesets[theirs]));
                self.put(index, own << TILESET_SHIFT | code & ((1 << TILESET_SHIFT) - 1));
            }
        }
    }

    /// The places of `area` where the two differ, in scan order.
    pub(super) fn differences<'a>(&'a self, other: &'a Block, area: Rect) -> impl Iterator<Item = Pos> + 'a {
        let numbers_agree = self.codes.tilesets.iter().zip(&other.codes.tilesets).all(|(a, b)| a == b);
        let columns =
            (area.min.x..area.max.x).map(move |x| Rect::new(Pos::new(x, area.min.y), 1, area.height()));
        let may_differ = move |column: &Rect| {
            let cells = index_of(column.min)..index_of(column.min) + column.height() as usize;
            !numbers_agree || self.cells[cells.clone()] != other.cells[cells]
        };
        columns.filter(may_differ).flat_map(Rect::positions).filter(|&pos| self.get(pos) != other.get(pos))
    }
}
