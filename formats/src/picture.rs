//! Decoding and encoding PNG files, for maps and for art.

use std::fmt::Display;
use std::io::{self, Cursor, Write};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, RgbaImage};
use png::{ColorType, Transformations};

use crate::error::Error;
use crate::geometry::Pos;
use crate::map::checked_size;

/// What the decoder may take besides the pixels, for colour profiles and text.
const MAX_DECODER_BYTES: usize = 16 << 20;

/// The pixels of a PNG file of any colour type and depth, up to [`MAX_SIDE`](crate::MAX_SIDE) a side.
///
/// Unlike most decoders it refuses a damaged palette, and a pixel whose index is past the palette's end.
/// Of 16-bit channels it keeps the high byte, because programs widen 200 to either 0xc8c8 or 0xc800.
pub fn decode_png(bytes: &[u8]) -> Result<RgbaImage, Error> {
    let limits = png::Limits { bytes: MAX_DECODER_BYTES };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height, is_indexed) = (header.width, header.height, header.color_type == ColorType::Indexed);
    checked_size(width.into(), height.into())?;
    // The decoder's own use of a palette panics if that is cut short, and gives black past its end.
    if !is_indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().expect("the size was checked")];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixels = match frame.color_type {
        ColorType::Indexed => look_up_colors(&samples, frame.line_size, reader.info())?,
        ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        _ => samples,
    };
    RgbaImage::from_raw(width, height, pixels).ok_or_else(|| damaged("its first frame does not fill it"))
}

fn damaged(cause: impl Display) -> Error {
    Error::damaged(format!("this is not a whole PNG picture: {cause}"))
}

/// Indices of fewer than eight bits are packed from a byte's high end, and each line starts a new byte.
fn look_up_colors(indices: &[u8], line_bytes: usize, info: &png::Info) -> Result<Vec<u8>, Error> {
    let (colors, []) = info.palette.as_deref().unwrap_or_default().as_chunks::<3>() else {
        return Err(Error::damaged("the picture's palette ends in the middle of a colour"));
    };
    let alphas = info.trns.as_deref().unwrap_or_default();
    let bits = info.bit_depth as usize;
    let mut pixels = Vec::with_capacity(info.width as usize * info.height as usize * 4);
    for (y, line) in indices.chunks_exact(line_bytes).enumerate() {
        for x in 0..info.width as usize {
            let Some(&byte) = line.get(x * bits / 8) else { break };
            let index = usize::from(byte << (x * bits % 8) >> (8 - bits));
            let color = colors.get(index).ok_or_else(|| {
                let cause = format!("the picture's palette has only {} colours", colors.len());
                Error::not_a_tile(format!("colour number {index}"), Pos::new(x as i32, y as i32), &cause)
            })?;
            pixels.extend_from_slice(color);
            pixels.push(alphas.get(index).copied().unwrap_or(u8::MAX));
        }
    }
    Ok(pixels)
}

pub(crate) fn write_png(image: &RgbImage, out: &mut dyn Write) -> io::Result<()> {
    let encoder = PngEncoder::new_with_quality(out, CompressionType::Level(3), FilterType::NoFilter);
    image.write_with_encoder(encoder).map_err(io::Error::other)
}
