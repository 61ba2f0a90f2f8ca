//! The one colour of each tile and each player, chosen to stay apart under the common kinds of colour blindness.

use formats::Tile;
use image::{Pixel, Rgba, RgbaImage};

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

/// The colour that marks a player everywhere, by the player's number.
pub fn player_color(number: u32) -> Color {
    const COLORS: [u32; 8] = [0x55b8ff, 0xffa048, 0x6ce8b8, 0xff8cc8, 0xffe860, 0xff6058, 0xb0a0ff, 0xb8e860];
    rgb(COLORS[number as usize % COLORS.len()])
}

/// The image with its colours multiplied by `tint`.
pub fn tinted(mut image: RgbaImage, tint: Color) -> RgbaImage {
    for pixel in image.pixels_mut() {
        pixel.apply2(&tint, |own, tint| (u16::from(own) * u16::from(tint) / 255) as u8);
    }
    image
}
