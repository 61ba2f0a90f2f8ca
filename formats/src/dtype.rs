//! NumPy's number types, and turning their values into tiles.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::tile::Tile;

/// A NumPy integer type. The default is `<i8`, which the original game writes.
///
/// It parses from a type code (`u1`, `>i4`) or a name (`uint8`), and displays as the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dtype(Element);

impl Default for Dtype {
    fn default() -> Dtype {
        Dtype(Element { kind: 'i', bytes: 8, big_endian: false })
    }
}

impl Dtype {
    pub(crate) fn bytes(self) -> usize {
        self.0.bytes
    }

    pub(crate) fn low_byte(self) -> usize {
        if self.0.big_endian { self.0.bytes - 1 } else { 0 }
    }
}

impl FromStr for Dtype {
    type Err = Error;

    fn from_str(text: &str) -> Result<Dtype, Error> {
        let lower = text.to_ascii_lowercase();
        let named = |prefix: &str, kind: char| {
            let bits: usize = lower.strip_prefix(prefix)?.parse().ok()?;
            bits.is_multiple_of(8).then(|| format!("{kind}{}", bits / 8))
        };
        let code = named("int", 'i').or_else(|| named("uint", 'u')).unwrap_or_else(|| lower.clone());
        Element::parse(&code).ok().and_then(Element::integer).ok_or_else(|| {
            Error::new(
                ErrorKind::Unsupported,
                format!("{text:?} is not an integer type such as u1, <i4 or int64"),
            )
        })
    }
}

impl fmt::Display for Dtype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Element { kind, bytes, big_endian } = self.0;
        let order = if bytes == 1 {
            '|'
        } else if big_endian {
            '>'
        } else {
            '<'
        };
        write!(f, "{order}{kind}{bytes}")
    }
}

/// Any type that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Element {
    /// NumPy's letter: `i`, `u`, `f`, or `b` for booleans.
    kind: char,
    bytes: usize,
    big_endian: bool,
}

impl Element {
    pub(crate) fn parse(code: &str) -> Result<Element, Error> {
        let mut rest = code.strip_prefix(['<', '>', '|', '=']).unwrap_or(code).chars();
        match (rest.next(), rest.as_str().parse().unwrap_or(0)) {
            (Some(kind @ ('i' | 'u')), bytes @ (1 | 2 | 4 | 8))
            | (Some(kind @ 'f'), bytes @ (2 | 4 | 8))
            | (Some(kind @ 'b'), bytes @ 1) => {
                Ok(Element { kind, bytes, big_endian: bytes > 1 && code.starts_with('>') })
            }
            (Some('O'), _) => {
                Err(Error::damaged("the array holds pickled Python objects; save it with `.astype(int)`"))
            }
            _ => {
                let message =
                    format!("the array's type is {code:?}, not tile ids; save it with `.astype(int)`");
                Err(Error::new(ErrorKind::Unsupported, message))
            }
        }
    }

    pub(crate) fn bytes(self) -> usize {
        self.bytes
    }

    pub(crate) fn integer(self) -> Option<Dtype> {
        matches!(self.kind, 'i' | 'u').then_some(Dtype(self))
    }

    /// Fills `tiles` from `values`, or gives the index and the text of the first that is no tile.
    pub(crate) fn narrow(self, values: &[u8], tiles: &mut [Tile]) -> Result<(), (usize, String)> {
        let all_fit = self.kind != 'f'
            && !self.big_endian
            && match self.bytes {
                1 => narrow_little_endian::<1>(values, tiles),
                2 => narrow_little_endian::<2>(values, tiles),
                4 => narrow_little_endian::<4>(values, tiles),
                _ => narrow_little_endian_words(values, tiles),
            };
        if !all_fit {
            for (index, (value, tile)) in values.chunks_exact(self.bytes).zip(tiles).enumerate() {
                *tile = self.tile(value).map_err(|text| (index, text))?;
            }
        }
        Ok(())
    }

    fn tile(self, value: &[u8]) -> Result<Tile, String> {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits =
            if self.big_endian { value.iter().fold(0, append) } else { value.iter().rev().fold(0, append) };
        if self.kind == 'f' {
            let number = match self.bytes {
                2 => half::f16::from_bits(bits as u16).into(),
                4 => f32::from_bits(bits as u32).into(),
                _ => f64::from_bits(bits),
            };
            let id = number as u8;
            return Tile::from_id(id)
                .filter(|_| f64::from(id) == number)
                .ok_or_else(|| format!("{number:?}"));
        }
        let unused_bits = 64 - 8 * self.bytes;
        u8::try_from(bits).ok().and_then(Tile::from_id).ok_or_else(|| match self.kind {
            'i' => ((bits << unused_bits) as i64 >> unused_bits).to_string(),
            _ => bits.to_string(),
        })
    }
}

/// The usual case, without a branch a value so that it vectorises. Says whether all were tiles.
fn narrow_little_endian<const BYTES: usize>(values: &[u8], tiles: &mut [Tile]) -> bool {
    let mut bits_seen = 0;
    for (value, tile) in values.as_chunks::<BYTES>().0.iter().zip(tiles) {
        let mut wide = [0; 8];
        wide[..BYTES].copy_from_slice(value);
        let wide = u64::from_le_bytes(wide);
        bits_seen |= wide;
        *tile = Tile::from_low_bits(wide as u8);
    }
    bits_seen < 8
}

/// The same for 8-byte values, which is what most files hold. Shifting eight into one word is a third quicker than
/// what the compiler makes of packing them.
fn narrow_little_endian_words(values: &[u8], tiles: &mut [Tile]) -> bool {
    let ((blocks, last_values), (tile_blocks, last_tiles)) =
        (values.as_chunks::<64>(), tiles.as_chunks_mut::<8>());
    let mut bits_seen = 0;
    for (block, tiles) in blocks.iter().zip(tile_blocks) {
        let mut ids = 0;
        for (index, &value) in block.as_chunks().0.iter().enumerate() {
            bits_seen |= u64::from_le_bytes(value);
            ids |= u64::from_le_bytes(value) << (8 * index);
        }
        *tiles = ids.to_le_bytes().map(Tile::from_low_bits);
    }
    bits_seen < 8 && narrow_little_endian::<8>(last_values, last_tiles)
}
