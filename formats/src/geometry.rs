//! Places and rectangles on the tile grid.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A tile's place, or an offset between two. It may lie outside a map.
///
/// Places sort in scan order: by x, then by y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Tiles to the right.
    pub x: i32,
    /// Tiles down.
    pub y: i32,
}

impl Pos {
    /// The top left tile, or no offset.
    pub const ZERO: Pos = Pos::new(0, 0);

    /// The place `x` tiles to the right and `y` down.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Pos {
        Pos { x, y }
    }

    /// The four places that share a side with this one, in scan order.
    #[inline]
    pub fn neighbours(self) -> [Pos; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(x, y)| self + Pos::new(x, y))
    }

    /// The eight places that share a side or a corner with this one, in scan order.
    #[inline]
    pub fn surroundings(self) -> [Pos; 8] {
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            .map(|(x, y)| self + Pos::new(x, y))
    }
}

impl Add for Pos {
    type Output = Pos;
    #[inline]
    fn add(self, other: Pos) -> Pos {
        Pos::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pos {
    type Output = Pos;
    #[inline]
    fn sub(self, other: Pos) -> Pos {
        Pos::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Pos {
    type Output = Pos;
    fn neg(self) -> Pos {
        Pos::ZERO - self
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A tile's place as its file's own editor shows it, and so as a message should. [`Map::file_pos`] gives it.
///
/// It differs from the place on the map only for an infinite Tiled map, which may be drawn anywhere.
///
/// [`Map::file_pos`]: crate::Map::file_pos
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FilePos {
    /// Tiles to the right.
    pub x: i32,
    /// Tiles down.
    pub y: i32,
}

impl FilePos {
    /// The place that a file calls `(x, y)`.
    pub const fn new(x: i32, y: i32) -> FilePos {
        FilePos { x, y }
    }
}

/// The place that lies an offset away.
impl Add<Pos> for FilePos {
    type Output = FilePos;
    fn add(self, offset: Pos) -> FilePos {
        FilePos::new(self.x + offset.x, self.y + offset.y)
    }
}

/// The offset from one place to another.
impl Sub for FilePos {
    type Output = Pos;
    fn sub(self, other: FilePos) -> Pos {
        Pos::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for FilePos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The tiles from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left tile.
    pub min: Pos,
    /// One past the bottom right tile.
    pub max: Pos,
}

impl Rect {
    /// The rectangle of this size whose top left tile is `min`.
    #[inline]
    pub fn new(min: Pos, width: i32, height: i32) -> Rect {
        Rect { min, max: min + Pos::new(width, height) }
    }

    /// The smallest rectangle that holds both tiles.
    pub fn spanning(a: Pos, b: Pos) -> Rect {
        Rect { min: Pos::new(a.x.min(b.x), a.y.min(b.y)), max: Pos::new(a.x.max(b.x) + 1, a.y.max(b.y) + 1) }
    }

    /// Its size from left to right.
    pub fn width(self) -> i32 {
        (self.max.x - self.min.x).max(0)
    }

    /// Its size from top to bottom.
    pub fn height(self) -> i32 {
        (self.max.y - self.min.y).max(0)
    }

    /// Whether it holds no tile.
    pub fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    /// Whether it holds this tile.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..self.max.x).contains(&pos.x) && (self.min.y..self.max.y).contains(&pos.y)
    }

    /// The smallest rectangle that holds the tiles of both.
    pub fn union(self, other: Rect) -> Rect {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Rect {
            min: Pos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Pos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The tiles that are in both, which may be none.
    pub fn intersection(self, other: Rect) -> Rect {
        Rect {
            min: Pos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Pos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The rectangle with `tiles` more on every side, or fewer if negative.
    pub fn grown(self, tiles: i32) -> Rect {
        Rect { min: self.min - Pos::new(tiles, tiles), max: self.max + Pos::new(tiles, tiles) }
    }

    /// The same rectangle, moved by an offset.
    pub fn shifted(self, by: Pos) -> Rect {
        Rect { min: self.min + by, max: self.max + by }
    }

    /// Its tiles in scan order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (self.min.x..self.max.x).flat_map(move |x| (self.min.y..self.max.y).map(move |y| Pos::new(x, y)))
    }
}
