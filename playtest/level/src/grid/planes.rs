//! A map as bits, from which masks are cut.
//!
//! There are eight tiles, so an id has three bits, and 64 tiles become three words: their low, middle and high
//! bits. Any set of tiles is then a truth table of eight rows. Choosing between its rows by the low word, then
//! the middle and then the high looks that table up for all 64 tiles at once, with no branch.

use formats::{Map, Pos, Rect, Tile};
use rayon::prelude::*;

use super::mask::{Mask, words_per_column};

/// Below this many words, waking another thread costs more than it saves.
const PARALLEL_WORDS: usize = 1 << 14;

/// A map's tile ids split into their three bits, from which any [`Mask`] is a few operations a word.
pub struct BitPlanes {
    width: i32,
    height: i32,
    /// Where each column's words begin. Neighbours that share their tiles in the map share their words.
    starts: Vec<usize>,
    words: Vec<[u64; 3]>,
}

impl BitPlanes {
    pub fn of(map: &Map) -> BitPlanes {
        let stride = words_per_column(map.height());
        let (mut distinct, mut starts) = (Vec::<&[Tile]>::new(), Vec::new());
        for column in (0..map.width()).map(|x| map.column(x)) {
            if distinct.last().is_none_or(|&last| !std::ptr::eq(last, column)) {
                distinct.push(column);
            }
            starts.push((distinct.len() - 1) * stride);
        }
        let mut words = vec![[0; 3]; distinct.len() * stride];
        let split_column = |(index, words): (usize, &mut [[u64; 3]])| {
            let (whole, rest) = distinct[index].as_chunks::<64>();
            words.iter_mut().zip(whole).for_each(|(word, tiles)| *word = split(tiles));
            if !rest.is_empty() {
                let mut padded = [Tile::Void; 64];
                padded[..rest.len()].copy_from_slice(rest);
                words[stride - 1] = split(&padded);
            }
        };
        if words.len() < PARALLEL_WORDS {
            words.chunks_mut(stride).enumerate().for_each(split_column);
        } else {
            words.par_chunks_mut(stride).enumerate().for_each(split_column);
        }
        BitPlanes { width: map.width(), height: map.height(), starts, words }
    }

    pub(crate) fn is_large(&self) -> bool {
        self.words.len() >= PARALLEL_WORDS
    }

    /// Does two jobs, side by side if the map is large enough for that to pay.
    pub(crate) fn both<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.is_large() { rayon::join(a, b) } else { (a(), b()) }
    }

    pub fn mask(&self, wanted: impl Fn(Tile) -> bool) -> Mask {
        let bounds = Rect::new(Pos::ZERO, self.width, self.height);
        let repeats = |x: i32| self.starts[x as usize] == self.starts[x as usize - 1];
        let mask = Mask::from_columns(bounds, repeats, |x, column| {
            // Built beside the loop, so that the compiler boils it down to the few operations needed.
            let table = Tile::ALL.map(|tile| if wanted(tile) { !0u64 } else { 0 });
            let choose = |bit: u64, if_clear: u64, if_set: u64| if_clear ^ (bit & (if_clear ^ if_set));
            for (word, &[low, middle, high]) in column.iter_mut().zip(&self.words[self.starts[x as usize]..])
            {
                let pair = |id: usize| choose(low, table[id], table[id + 1]);
                *word = choose(high, choose(middle, pair(0), pair(2)), choose(middle, pair(4), pair(6)));
            }
        });
        // The padding reads as void.
        if wanted(Tile::Void) { mask.within(bounds) } else { mask }
    }
}

impl Mask {
    /// The tiles of `map` that are wanted. For several masks of one map, use [`BitPlanes`].
    pub fn of(map: &Map, wanted: impl Fn(Tile) -> bool) -> Mask {
        BitPlanes::of(map).mask(wanted)
    }
}

fn split(tiles: &[Tile; 64]) -> [u64; 3] {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut planes = [0; 3];
    for (index, eight) in tiles.as_chunks::<8>().0.iter().enumerate() {
        let ids = u64::from_le_bytes(eight.map(Tile::id));
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane |= (ids >> bit & LOW_BITS).wrapping_mul(GATHER) >> 56 << (8 * index);
        }
    }
    planes
}
