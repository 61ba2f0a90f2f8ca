//! What one cell of an art layer holds.

use crate::geometry::Pos;
use crate::transform::Transform;

/// How a tile's picture is flipped. As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Left and right are swapped.
    pub horizontal: bool,
    /// Top and bottom are swapped.
    pub vertical: bool,
    /// X and y are swapped. With one of the others, this is a quarter turn.
    pub diagonal: bool,
}

impl Flips {
    /// These flips, and after them a flip or a turn.
    #[must_use]
    pub fn then(self, turn: Transform) -> Flips {
        let steps = [
            (self.diagonal, Transform::TRANSPOSE),
            (self.horizontal, Transform::FLIP_LEFT_RIGHT),
            (self.vertical, Transform::FLIP_UP_DOWN),
        ];
        let own = steps.into_iter().filter(|&(is_on, _)| is_on);
        let both = own.fold(Transform::IDENTITY, |all, (_, step)| all.then(step)).then(turn);
        let corner = both.direction(Pos::new(1, 1));
        Flips { horizontal: corner.x < 0, vertical: corner.y < 0, diagonal: both.swaps_axes() }
    }

    /// A number below 8: 1 for horizontal, 2 for vertical and 4 for diagonal.
    #[inline]
    pub fn bits(self) -> u32 {
        u32::from(self.horizontal) | u32::from(self.vertical) << 1 | u32::from(self.diagonal) << 2
    }

    /// From the lowest three of [`bits`](Flips::bits).
    #[inline]
    pub fn from_bits(bits: u32) -> Flips {
        Flips { horizontal: bits & 1 != 0, vertical: bits & 2 != 0, diagonal: bits & 4 != 0 }
    }
}

/// A tile of a named tileset, perhaps flipped. It displays as in a RON map: `cave: 12h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtTile<'a> {
    pub(super) tileset: &'a str,
    pub(super) number: u32,
    pub(super) flips: Flips,
}

impl<'a> ArtTile<'a> {
    /// The highest number that a tile can have.
    pub const MAX_NUMBER: u32 = (1 << 17) - 1;
    /// What [`is_tileset_name`](ArtTile::is_tileset_name) asks for, in words.
    pub const TILESET_NAMES: &'static str =
        "a tileset's name is 1 to 64 bytes of letters, digits, `_`, `-` and `.`";

    /// None if the name is not one that a tileset can have, or the number is too high.
    pub fn new(tileset: &'a str, number: u32) -> Option<ArtTile<'a>> {
        let first = ArtTile { tileset, number: 0, flips: Flips::default() };
        first.with_number(number).filter(|_| ArtTile::is_tileset_name(tileset))
    }

    /// Whether a tileset can have this name, which rows of a RON map hold without quotes.
    pub fn is_tileset_name(name: &str) -> bool {
        (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    }

    /// The name of its tileset.
    #[inline]
    pub fn tileset(self) -> &'a str {
        self.tileset
    }

    /// Its place in the tileset, counted from 0 in reading order.
    #[inline]
    pub fn number(self) -> u32 {
        self.number
    }

    /// How it is flipped.
    #[inline]
    pub fn flips(self) -> Flips {
        self.flips
    }

    /// Another tile of its tileset, unless the number is too high.
    #[inline]
    pub fn with_number(self, number: u32) -> Option<ArtTile<'a>> {
        (number <= ArtTile::MAX_NUMBER).then_some(ArtTile { number, ..self })
    }

    /// The same tile, flipped this way instead.
    #[must_use]
    #[inline]
    pub fn with_flips(self, flips: Flips) -> ArtTile<'a> {
        ArtTile { flips, ..self }
    }

    /// Its number and the letters of its flips.
    pub(crate) fn word(self) -> impl std::fmt::Display {
        let letters = ["", "h", "v", "hv", "d", "dh", "dv", "dhv"][self.flips.bits() as usize];
        let number = self.number;
        std::fmt::from_fn(move |f| write!(f, "{number}{letters}"))
    }
}

impl std::fmt::Display for ArtTile<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.tileset, self.word())
    }
}
