//! Bringing a tile or a sprite to another size.

use image::{RgbaImage, imageops};

/// Keeps its shape. `side` is the longer one.
pub fn resized(image: &RgbaImage, side: u32) -> RgbaImage {
    let longer = image.width().max(image.height());
    stretched(image, [image.width(), image.height()].map(|pixels| (pixels * side / longer).max(1)))
}

/// Averages pixels when shrinking, and keeps them crisp when enlarging.
pub(crate) fn stretched(image: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if width < image.width() || height < image.height() {
        imageops::thumbnail(image, width, height)
    } else {
        RgbaImage::from_fn(width, height, |x, y| {
            image[(x * image.width() / width, y * image.height() / height)]
        })
    }
}
