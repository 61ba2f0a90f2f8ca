//! The tiles of a kit's tilesets, cut out, flipped and scaled, ready to be laid over a picture.

use formats::Flips;
use image::{Rgba, RgbaImage, imageops};
use level::kit::{TileArt, Tileset};

use crate::art::Art;
use crate::scaling::stretched;
use crate::sheets::TILE_PIXELS;

/// Past this many bytes, the tiles that were kept are forgotten.
pub(crate) const MOST_KEPT_BYTES: usize = 64 << 20;
const FINEST_COMMON_RESOLUTION: u32 = 128;

/// The pixels a tile at which all of this kit's tilesets and the built-in art are whole multiples of their own
/// size; or if that would be very many, the size of its largest tiles.
pub fn tile_resolution(art: &TileArt) -> u32 {
    let sides = || art.tilesets().iter().flat_map(|tileset| tileset.size).chain([TILE_PIXELS]);
    let common = (1..=FINEST_COMMON_RESOLUTION).find(|pixels| sides().all(|side| pixels % side == 0));
    common.or(sides().max()).unwrap_or(TILE_PIXELS)
}

/// A tile of the kit's tileset at this place in its list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct KitTile {
    pub(crate) tileset: usize,
    pub(crate) number: u32,
    pub(crate) flips: Flips,
}

/// A tile's pixels, with their colours multiplied by their opacity.
pub(crate) struct Square {
    pixels: RgbaImage,
    is_opaque: bool,
}

impl Square {
    pub(crate) fn new(mut pixels: RgbaImage, side: u32) -> Square {
        // Before scaling, or the colour of clear pixels would bleed into their neighbours.
        for Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
            [red, green, blue].into_iter().for_each(|channel| *channel = scaled(*channel, *alpha));
        }
        Square::of_premultiplied(&pixels, side)
    }

    pub(crate) fn of_premultiplied(pixels: &RgbaImage, side: u32) -> Square {
        let pixels = stretched(pixels, [side; 2]);
        Square { is_opaque: pixels.pixels().all(|pixel| pixel[3] == u8::MAX), pixels }
    }

    /// See-through, so that a map whose art is missing can still be read and played.
    fn placeholder(side: u32) -> Square {
        Square::new(RgbaImage::from_fn(2, 2, |x, y| Rgba([255, 0, 255, if x == y { 110 } else { 40 }])), side)
    }

    /// Lays it over a picture that is a grid of such squares, and is opaque or premultiplied too.
    #[inline]
    pub(crate) fn lay_on(&self, picture: &mut RgbaImage, column: usize, row: usize) {
        let (side, width) = (self.pixels.width() as usize, picture.width() as usize);
        let (picture, _) = picture.as_chunks_mut::<4>();
        for (y, line) in self.pixels.as_chunks::<4>().0.chunks_exact(side).enumerate() {
            let under = &mut picture[(row * side + y) * width + column * side..][..side];
            if self.is_opaque {
                under.copy_from_slice(line);
                continue;
            }
            for (under, over) in under.iter_mut().zip(line) {
                *under = std::array::from_fn(|channel| {
                    over[channel].saturating_add(scaled(under[channel], !over[3]))
                });
            }
        }
    }
}

#[inline]
fn scaled(channel: u8, share: u8) -> u8 {
    ((u16::from(channel) * u16::from(share) + 127) / 255) as u8
}

/// Makes each square when it is first wanted.
pub(crate) struct KitTiles {
    art: Art,
    side: u32,
    /// By tileset, and then by number and flips. A far view looks up a million cells, too many to hash.
    kept: Vec<Vec<Option<Box<Square>>>>,
    kept_bytes: usize,
    placeholder: Square,
}

impl KitTiles {
    pub(crate) fn new(art: &Art, side: u32) -> KitTiles {
        let kept = art.tile_art().tilesets().iter().map(|_| Vec::new()).collect();
        KitTiles { art: art.clone(), side, kept, kept_bytes: 0, placeholder: Square::placeholder(side) }
    }

    /// The placeholder stands for a tile that is missing.
    #[inline]
    pub(crate) fn square(&mut self, tile: Option<KitTile>) -> &Square {
        let Some(tile) = tile else { return &self.placeholder };
        let index = (tile.number << 3 | tile.flips.bits()) as usize;
        if self.kept[tile.tileset].get(index).is_none_or(Option::is_none) {
            self.make(tile, index);
        }
        self.kept[tile.tileset].get(index).and_then(Option::as_deref).unwrap_or(&self.placeholder)
    }

    fn make(&mut self, tile: KitTile, index: usize) {
        let tileset = &self.art.tile_art().tilesets()[tile.tileset];
        let Some(pixels) = cut_out(&self.art, tileset, tile) else { return };
        if self.kept_bytes > MOST_KEPT_BYTES {
            self.kept.fill_with(Vec::new);
            self.kept_bytes = 0;
        }
        let (square, kept) = (Square::new(pixels, self.side), &mut self.kept[tile.tileset]);
        let new_places = (index + 1).saturating_sub(kept.len());
        self.kept_bytes += new_places * size_of::<usize>() + size_of::<Square>() + square.pixels.len();
        kept.resize_with(kept.len() + new_places, || None);
        kept[index] = Some(Box::new(square));
    }
}

pub(crate) fn cut_out(art: &Art, tileset: &Tileset, tile: KitTile) -> Option<RgbaImage> {
    let image = art.tileset_image(tileset)?;
    let ([left, top], [width, height]) =
        (tileset.corner(tile.number, image.dimensions().into())?, tileset.size);
    let mut pixels = imageops::crop_imm(image, left, top, width, height).to_image();
    if tile.flips.diagonal {
        pixels = RgbaImage::from_fn(height, width, |x, y| pixels[(y, x)]);
    }
    if tile.flips.horizontal {
        imageops::flip_horizontal_in_place(&mut pixels);
    }
    if tile.flips.vertical {
        imageops::flip_vertical_in_place(&mut pixels);
    }
    Some(pixels)
}
