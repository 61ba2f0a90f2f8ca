//! A set of tiles at one bit each, so that whole-map questions are answered 64 tiles at a time.

use formats::{Map, Pos, Rect, Tile};
use rayon::prelude::*;

/// Below this many words, waking another thread costs more than it saves.
const PARALLEL_WORDS: usize = 1 << 14;

/// The tiles of one column from `top` up to, but not including, `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub top: u16,
    pub bottom: u16,
}

impl Span {
    pub fn area(self, x: i32) -> Rect {
        Rect::new(Pos::new(x, self.top.into()), 1, (self.bottom - self.top).into())
    }
}

/// A set of a map's tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    width: i32,
    height: i32,
    /// Column after column, each padded to whole words with zeros.
    words: Vec<u64>,
}

fn words_per_column(height: i32) -> usize {
    (height as usize).div_ceil(64)
}

impl Mask {
    pub fn empty(width: i32, height: i32) -> Mask {
        Mask { width, height, words: vec![0; width as usize * words_per_column(height)] }
    }

    /// The tiles of `map` that are wanted. For several masks of one map, use [`Planes`].
    pub fn of(map: &Map, wanted: impl Fn(Tile) -> bool) -> Mask {
        Planes::of(map).mask(wanted)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(Pos::ZERO, self.width, self.height)
    }

    fn column(&self, x: i32) -> &[u64] {
        let stride = words_per_column(self.height);
        &self.words[x as usize * stride..][..stride]
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds().contains(pos) && self.column(pos.x)[pos.y as usize / 64] >> (pos.y % 64) & 1 == 1
    }

    /// Adds the tiles of `area` that are on the map.
    pub fn insert(&mut self, area: Rect) {
        let area = area.intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        let (top, last) = (area.min.y as usize, area.max.y as usize - 1);
        let stride = words_per_column(self.height);
        for x in area.min.x as usize..area.max.x as usize {
            for word in top / 64..=last / 64 {
                let from_top = if word == top / 64 { !0 << (top % 64) } else { !0 };
                let to_last = if word == last / 64 { !0 >> (63 - last % 64) } else { !0u64 };
                self.words[x * stride + word] |= from_top & to_last;
            }
        }
    }

    /// The tiles that are also in `other`, a mask of the same map.
    #[must_use]
    pub fn and(mut self, other: &Mask) -> Mask {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
        self
    }

    /// The tiles that are not in `other`, a mask of the same map.
    #[must_use]
    pub fn without(mut self, other: &Mask) -> Mask {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
        self
    }

    /// The tiles inside `area`.
    #[must_use]
    pub fn within(self, area: Rect) -> Mask {
        let mut inside = Mask::empty(self.width, self.height);
        inside.insert(area);
        self.and(&inside)
    }

    /// The tiles whose four neighbours are all in the set. The map's edge never is.
    #[must_use]
    pub fn surrounded(&self) -> Mask {
        let stride = words_per_column(self.height);
        let mut result = Mask::empty(self.width, self.height);
        for x in 1..self.width - 1 {
            let (left, here, right) = (self.column(x - 1), self.column(x), self.column(x + 1));
            for (i, word) in result.words[x as usize * stride..][..stride].iter_mut().enumerate() {
                let above = here[i] << 1 | if i > 0 { here[i - 1] >> 63 } else { 0 };
                let below = here[i] >> 1 | here.get(i + 1).map_or(0, |next| next << 63);
                *word = left[i] & right[i] & above & below;
            }
        }
        result
    }

    pub fn count(&self) -> usize {
        self.words.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Its tiles in scan order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        let stride = words_per_column(self.height);
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(move |(index, &word)| {
            set_bits(word)
                .map(move |bit| Pos::new((index / stride) as i32, (index % stride * 64) as i32 + bit as i32))
        })
    }

    /// Appends the unbroken stretches of column `x`, from the top down.
    pub(super) fn push_spans(&self, x: i32, spans: &mut Vec<Span>) {
        let mut top = None;
        for (index, &word) in self.column(x).iter().enumerate() {
            for bit in set_bits(word ^ (word << 1 | u64::from(top.is_some()))) {
                let y = (index as u32 * 64 + bit) as u16;
                match top.take() {
                    Some(top) => spans.push(Span { top, bottom: y }),
                    None => top = Some(y),
                }
            }
        }
        spans.extend(top.map(|top| Span { top, bottom: self.height as u16 }));
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// A map's tile ids split into their three bits, from which any [`Mask`] is a few operations a word.
pub struct Planes {
    width: i32,
    height: i32,
    words: Vec<[u64; 3]>,
}

impl Planes {
    pub fn of(map: &Map) -> Planes {
        let stride = words_per_column(map.height());
        let mut words = vec![[0; 3]; map.width() as usize * stride];
        let split_column = |(x, words): (usize, &mut [[u64; 3]])| {
            let (whole, rest) = map.column(x as i32).as_chunks::<64>();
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
        Planes { width: map.width(), height: map.height(), words }
    }

    pub fn is_large(&self) -> bool {
        self.words.len() >= PARALLEL_WORDS
    }

    pub fn mask(&self, wanted: impl Fn(Tile) -> bool) -> Mask {
        let table = Tile::ALL.map(|tile| if wanted(tile) { !0u64 } else { 0 });
        let choose = |bit: u64, if_clear: u64, if_set: u64| if_clear ^ (bit & (if_clear ^ if_set));
        let select = |&[low, middle, high]: &[u64; 3]| {
            let pair = |id: usize| choose(low, table[id], table[id + 1]);
            choose(high, choose(middle, pair(0), pair(2)), choose(middle, pair(4), pair(6)))
        };
        let mask =
            Mask { width: self.width, height: self.height, words: self.words.iter().map(select).collect() };
        // The padding reads as void.
        if wanted(Tile::Void) { mask.within(Rect::new(Pos::ZERO, self.width, self.height)) } else { mask }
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
