//! The one colour of each tile, chosen to stay apart under the common kinds of colour blindness.

use formats::Tile;
use image::Rgba;

pub type Color = Rgba<u8>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TileStyle {
    /// The tileset.
    #[default]
    Art,
    /// One colour a tile.
    Flat,
}

/// An opaque colour from `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    Rgba((hex << 8 | 0xff).to_be_bytes())
}

/// A tile's one colour: in the flat style, or as the art looks from far away.
pub fn tile_color(style: TileStyle, tile: Tile) -> Color {
    const ART: [u32; 8] = [0x0d0b14, 0x8389a8, 0x9be8ee, 0x38354f, 0xf0bb4f, 0xe5503f, 0x935a38, 0x4f8f8a];
    const FLAT: [u32; 8] = [0x0d0b14, 0xd5d8e0, 0x56b4e9, 0x484a58, 0xf0d030, 0xe0481e, 0x1f62c4, 0x8f8b80];
    rgb(if style == TileStyle::Art { ART } else { FLAT }[tile as usize])
}
