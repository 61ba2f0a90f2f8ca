//! A set of tiles at one bit each, so that whole-map questions are answered 64 tiles at a time.
//!
//! Tile `(x, y)` is bit `y % 64` of word `y / 64` of column `x`. So `word << 1` puts each tile's upper
//! neighbour in its place, with the carry taken from the word before. A span starts or ends wherever a bit
//! differs from the one above it, which is where `word ^ word << 1` is set.

use formats::{Pos, Rect};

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

/// A set of a map's tiles. Columns with none of them take no memory and no time, and nor do most that repeat
/// the one before.
#[derive(Clone, Debug)]
pub struct Mask {
    height: i32,
    /// Where each column's words begin.
    starts: Vec<u32>,
    /// Columns padded to whole words with zeros. The first is the one that all empty columns share.
    words: Vec<u64>,
    /// A column that begins before this may be shared, so it is copied before it is changed.
    shared_words: u32,
}

const EMPTY_COLUMN: u32 = 0;

pub(super) fn words_per_column(height: i32) -> usize {
    (height as usize).div_ceil(64)
}

impl Mask {
    pub fn empty(width: i32, height: i32) -> Mask {
        let (starts, stride) = (vec![EMPTY_COLUMN; width as usize], words_per_column(height));
        Mask { height, starts, words: vec![0; stride], shared_words: stride as u32 }
    }

    /// Asks `fill` for each column, which it gets empty, except for those that `repeats` the one before.
    pub(super) fn from_columns(
        bounds: Rect,
        repeats: impl Fn(i32) -> bool,
        mut fill: impl FnMut(i32, &mut [u64]),
    ) -> Mask {
        let mut mask = Mask::empty(bounds.width(), bounds.height());
        let (mut column, mut last_start) = (mask.words.clone(), EMPTY_COLUMN);
        for (x, start) in (0..).zip(&mut mask.starts) {
            if x == 0 || !repeats(x) {
                fill(x, &mut column);
                last_start = EMPTY_COLUMN;
                if column.iter().fold(0, |seen, word| seen | word) != 0 {
                    last_start = mask.words.len() as u32;
                    mask.words.extend_from_slice(&column);
                    column.fill(0);
                }
            }
            *start = last_start;
        }
        mask.shared_words = mask.words.len() as u32;
        mask
    }

    /// Whether column `x` has the very words of the one before. Equal columns need not.
    #[inline]
    pub(super) fn shares_with_previous(&self, x: i32) -> bool {
        self.start_of(x) == self.start_of(x - 1)
    }

    #[inline]
    fn start_of(&self, x: i32) -> u32 {
        self.starts.get(x as usize).copied().unwrap_or(EMPTY_COLUMN)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(Pos::ZERO, self.starts.len() as i32, self.height)
    }

    /// Beyond the map's sides, columns are empty.
    #[inline]
    pub(super) fn column(&self, x: i32) -> &[u64] {
        &self.words[self.start_of(x) as usize..][..words_per_column(self.height)]
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.column(pos.x).get(pos.y as usize / 64).is_some_and(|word| word >> (pos.y as usize % 64) & 1 == 1)
    }

    /// Whether it has any tile of `area`.
    pub fn meets(&self, area: Rect) -> bool {
        let rows = self.rows_of(area);
        (area.min.x..area.max.x)
            .any(|x| self.column(x).iter().zip(&rows).any(|(word, rows)| word & rows != 0))
    }

    /// Adds the tiles of `area` that are on the map.
    pub fn insert(&mut self, area: Rect) {
        let area = area.intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        for start in &mut self.starts[area.min.x as usize..area.max.x as usize] {
            if *start < self.shared_words {
                let shared = std::mem::replace(start, self.words.len() as u32) as usize;
                self.words.extend_from_within(shared..shared + words_per_column(self.height));
            }
            set_rows(&mut self.words[*start as usize..], area.min.y as usize, area.max.y as usize - 1);
        }
    }

    /// The tiles inside `area`.
    #[must_use]
    pub fn within(mut self, area: Rect) -> Mask {
        let inside = self.rows_of(area);
        for column in self.words.chunks_exact_mut(inside.len().max(1)) {
            column.iter_mut().zip(&inside).for_each(|(word, inside)| *word &= inside);
        }
        for (x, start) in (0..).zip(&mut self.starts) {
            if !(area.min.x..area.max.x).contains(&x) {
                *start = EMPTY_COLUMN;
            }
        }
        self
    }

    /// The tiles that are not inside `area`.
    #[must_use]
    pub fn outside(&self, area: Rect) -> Mask {
        let inside = self.rows_of(area);
        let repeats = |x| self.shares_with_previous(x) && x != area.min.x && x != area.max.x;
        Mask::from_columns(self.bounds(), repeats, |x, column| {
            column.copy_from_slice(self.column(x));
            if (area.min.x..area.max.x).contains(&x) {
                column.iter_mut().zip(&inside).for_each(|(word, inside)| *word &= !inside);
            }
        })
    }

    /// The tiles that are not in `other`, a mask of the same map.
    #[must_use]
    pub(crate) fn without(&self, other: &Mask) -> Mask {
        let repeats = |x| self.shares_with_previous(x) && other.shares_with_previous(x);
        Mask::from_columns(self.bounds(), repeats, |x, column| {
            for (word, (own, other)) in column.iter_mut().zip(self.column(x).iter().zip(other.column(x))) {
                *word = own & !other;
            }
        })
    }

    /// A column that holds the rows of `area`.
    fn rows_of(&self, area: Rect) -> Vec<u64> {
        let (mut column, area) = (vec![0; words_per_column(self.height)], area.intersection(self.bounds()));
        if !area.is_empty() {
            set_rows(&mut column, area.min.y as usize, area.max.y as usize - 1);
        }
        column
    }

    /// The tiles with a neighbour that is not in `cover`, a mask of the same map, or not on the map.
    #[must_use]
    pub(crate) fn exposed(&self, cover: &Mask) -> Mask {
        let repeats =
            |x| self.shares_with_previous(x) && (x - 1..=x + 1).all(|x| cover.shares_with_previous(x));
        Mask::from_columns(self.bounds(), repeats, |x, column| {
            let (own, left, here, right) =
                (self.column(x), cover.column(x - 1), cover.column(x), cover.column(x + 1));
            for (i, word) in column.iter_mut().enumerate() {
                let above = here[i] << 1 | if i > 0 { here[i - 1] >> 63 } else { 0 };
                let below = here[i] >> 1 | here.get(i + 1).map_or(0, |next| next << 63);
                *word = own[i] & !(left[i] & right[i] & above & below);
            }
        })
    }

    fn filled_columns(&self) -> impl Iterator<Item = (i32, &[u64])> {
        (0..).zip(&self.starts).filter(|&(_, &start)| start != EMPTY_COLUMN).map(|(x, _)| (x, self.column(x)))
    }

    /// Each word that holds a tile, with the place of its first bit, in scan order.
    fn filled_words(&self) -> impl Iterator<Item = (Pos, u64)> {
        let words = self
            .filled_columns()
            .flat_map(|(x, column)| (0..).zip(column).map(move |(i, &word)| (Pos::new(x, 64 * i), word)));
        words.filter(|&(_, word)| word != 0)
    }

    pub fn count(&self) -> usize {
        self.filled_columns().flat_map(|(_, column)| column).map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.filled_words().next().is_none()
    }

    /// Its tiles in scan order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        self.filled_words()
            .flat_map(|(first, word)| set_bits(word).map(move |bit| first + Pos::new(0, bit as i32)))
    }

    /// Appends the unbroken stretches of column `x`, from the top down. `rows` is room to work in.
    pub(super) fn push_spans(&self, x: i32, spans: &mut Vec<Span>, rows: &mut Vec<u16>) {
        rows.resize(self.height as usize + 1, 0);
        let (mut count, mut above) = (0, 0);
        for (index, &word) in self.column(x).iter().enumerate() {
            for bit in set_bits(word ^ (word << 1 | above)) {
                rows[count] = (index as u32 * 64 + bit) as u16;
                count += 1;
            }
            above = word >> 63;
        }
        if above == 1 {
            rows[count] = self.height as u16;
            count += 1;
        }
        spans.extend(rows[..count].as_chunks().0.iter().map(|&[top, bottom]| Span { top, bottom }));
    }

    pub(super) fn count_spans(&self, x: i32) -> usize {
        let (mut count, mut above) = (0, 0);
        for &word in self.column(x) {
            count += (word & !(word << 1 | above)).count_ones() as usize;
            above = word >> 63;
        }
        count
    }
}

fn set_rows(column: &mut [u64], top: usize, last: usize) {
    for (index, word) in column.iter_mut().enumerate().take(last / 64 + 1).skip(top / 64) {
        let from_top = if index == top / 64 { !0 << (top % 64) } else { !0 };
        let to_last = if index == last / 64 { !0 >> (63 - last % 64) } else { !0u64 };
        *word |= from_top & to_last;
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
