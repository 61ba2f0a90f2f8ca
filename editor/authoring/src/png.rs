//! Encoding pictures.

use std::io::{self, Write};

use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

/// Tiles repeat exactly, which deflate finds best in unfiltered rows.
pub fn write_png(image: &RgbaImage, out: impl Write) -> io::Result<()> {
    let encoder = PngEncoder::new_with_quality(out, CompressionType::Level(3), FilterType::NoFilter);
    image.write_with_encoder(encoder).map_err(io::Error::other)
}
