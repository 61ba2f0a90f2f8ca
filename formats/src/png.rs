//! A map as a picture with one pixel for each tile, in the original editor's colours.

use std::io::{self, Cursor, Write};

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{ImageDecoder, ImageError, Limits, Rgb, RgbImage};

use crate::map::checked_size;
use crate::{Error, Loaded, Map, Pos, Tile};

/// What the decoder may take besides the pixels, for colour profiles and text.
const MAX_DECODER_BYTES: u64 = 16 << 20;

pub(crate) fn read(bytes: &[u8]) -> Result<Loaded, Error> {
    let damaged = |error: ImageError| Error::damaged(format!("this is not a whole PNG picture: {error}"));
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let (width, height) = checked_size(width.into(), height.into())?;
    // The decoder would panic on this.
    let header = ::png::Decoder::new(Cursor::new(bytes)).read_info();
    if header.is_ok_and(|header| header.info().palette.as_ref().is_some_and(|rgb| rgb.len() % 3 != 0)) {
        return Err(Error::damaged("the picture's palette ends in the middle of a colour"));
    }
    let channels = usize::from(decoder.color_type().channel_count());
    let pixel_bytes = usize::from(decoder.color_type().bytes_per_pixel());
    let mut pixels = vec![0; width * height * pixel_bytes];
    decoder.read_image(&mut pixels).map_err(damaged)?;
    // Programs widen 200 to 16 bits as either 0xc8c8 or 0xc800, so the high byte is what counts.
    let channel_bytes = pixel_bytes / channels;
    let high_byte = if cfg!(target_endian = "little") { channel_bytes - 1 } else { 0 };
    let (mut tiles, mut has_erased) = (Vec::with_capacity(width * height), false);
    for pixel in pixels.chunks_exact(pixel_bytes) {
        let channel = |index: usize| pixel[index * channel_bytes + high_byte];
        let color = if channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        let alpha = if channels % 2 == 0 { channel(channels - 1) } else { u8::MAX };
        has_erased |= alpha == 0;
        match (Tile::ALL.into_iter().find(|tile| tile.color() == color), alpha) {
            (_, 0) => tiles.push(Tile::Void),
            (Some(tile), u8::MAX) => tiles.push(tile),
            _ => {
                return Err(unknown_color(
                    color,
                    alpha,
                    Pos::new((tiles.len() % width) as i32, (tiles.len() / width) as i32),
                ));
            }
        }
    }
    let tile = |pos: Pos| tiles[pos.y as usize * width + pos.x as usize];
    let mut loaded = Loaded::new(Map::from_fn(width as i32, height as i32, tile)?);
    if has_erased {
        loaded.notes.push("fully transparent pixels were read as void".to_owned());
    }
    Ok(loaded)
}

fn unknown_color(color: [u8; 3], alpha: u8, pos: Pos) -> Error {
    let named = |[red, green, blue]: [u8; 3]| format!("({red}, {green}, {blue})");
    if alpha < u8::MAX {
        return Error::not_a_tile("the partly transparent pixel", pos, "draw with a hard, opaque pencil");
    }
    let distance =
        |tile: &Tile| (0..3).map(|i| u32::from(tile.color()[i].abs_diff(color[i])).pow(2)).sum::<u32>();
    let nearest = Tile::ALL.into_iter().min_by_key(distance).unwrap_or_default();
    let hint = format!("the nearest is {}, {}", nearest.name(), named(nearest.color()));
    Error::not_a_tile(format!("the colour {}", named(color)), pos, &hint)
}

pub(crate) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let color = |x, y| Rgb(map.tile(Pos::new(x as i32, y as i32)).color());
    write_image(&RgbImage::from_fn(map.width() as u32, map.height() as u32, color), out)
}

pub(crate) fn write_image(image: &RgbImage, out: &mut dyn Write) -> io::Result<()> {
    image
        .write_with_encoder(PngEncoder::new_with_quality(
            out,
            CompressionType::Level(3),
            FilterType::NoFilter,
        ))
        .map_err(io::Error::other)
}
