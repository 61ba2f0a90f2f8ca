//! A kit's images, decoded. They may come from a stranger, so each one's size is read from its header and
//! held against the limits before any of it is decoded.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use image::RgbaImage;
use level::kit::{Kit, KitImages, MAX_IMAGE_BYTES, MAX_IMAGES, TileArt};

use crate::colors::rgb;

pub const MAX_IMAGE_SIDE: u32 = 4096;
/// In all the images of a kit: 128 MiB once decoded.
pub const MAX_KIT_PIXELS: u64 = 32 << 20;

/// Why an image shows as a placeholder, as words that follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageFault {
    #[error("is missing")]
    Missing,
    #[error("is not a PNG file")]
    NotPng,
    #[error("is {} × {} pixels, and the limit is {MAX_IMAGE_SIDE} a side", .0[0], .0[1])]
    TooLarge([u32; 2]),
    #[error("is one too many: a kit has at most {MAX_IMAGES} images")]
    TooMany,
    #[error("takes the kit's images past their limit of {} MiB in all", MAX_IMAGE_BYTES >> 20)]
    TooManyBytes,
    #[error("takes the kit's images past their limit of {MAX_KIT_PIXELS} pixels in all")]
    TooManyPixels,
    #[error("is damaged or only partly written")]
    Damaged,
}

/// Stands for an image's name where a value must be `Copy`. It stays true when the kit is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KitImageId(u64);

impl KitImageId {
    pub fn of(name: &str) -> KitImageId {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        KitImageId(hasher.finish())
    }
}

#[derive(Clone)]
struct DecodedImage {
    file: Arc<[u8]>,
    pixels: Result<Arc<RgbaImage>, ImageFault>,
}

#[derive(Clone, Default)]
pub struct DecodedImages {
    images: HashMap<KitImageId, DecodedImage>,
    /// How the kit cuts them into tiles, so that a picture made of them is stale when that changes too.
    tile_art: Arc<TileArt>,
}

impl DecodedImages {
    /// Decodes these files, except those that are here already, which keep their `Arc`.
    #[must_use]
    pub fn updated(&self, files: &KitImages) -> DecodedImages {
        let mut room = Room { images: MAX_IMAGES, bytes: MAX_IMAGE_BYTES, pixels: MAX_KIT_PIXELS };
        let decode = |(name, file): (&String, &Arc<[u8]>)| {
            let id = KitImageId::of(name);
            let known = self.images.get(&id).filter(|known| known.file == *file);
            let pixels = room.take(file).and_then(|()| match known.map(|known| &known.pixels) {
                Some(Ok(pixels)) => Ok(Arc::clone(pixels)),
                _ => formats::decode_png(file).map(Arc::new).map_err(|_| ImageFault::Damaged),
            });
            (id, DecodedImage { file: Arc::clone(file), pixels })
        };
        DecodedImages { images: files.iter().map(decode).collect(), tile_art: Arc::clone(&self.tile_art) }
    }

    /// With the tilesets and themes of this kit.
    #[must_use]
    pub fn cut_by(self, kit: &Kit) -> DecodedImages {
        DecodedImages { tile_art: Arc::new(kit.tile_art().clone()), ..self }
    }

    pub fn tile_art(&self) -> &TileArt {
        &self.tile_art
    }

    pub(crate) fn are_of(&self, files: &KitImages) -> bool {
        let is_here = |(name, file): (&String, &Arc<[u8]>)| {
            self.images.get(&KitImageId::of(name)).is_some_and(|known| known.file == *file)
        };
        self.images.len() == files.len() && files.iter().all(is_here)
    }

    pub fn get(&self, id: KitImageId) -> Result<&Arc<RgbaImage>, ImageFault> {
        self.images.get(&id).ok_or(ImageFault::Missing)?.pixels.as_ref().map_err(Clone::clone)
    }

    /// Those that could be decoded.
    pub fn iter(&self) -> impl Iterator<Item = (KitImageId, &Arc<RgbaImage>)> {
        self.images.iter().filter_map(|(&id, image)| Some((id, image.pixels.as_ref().ok()?)))
    }
}

/// What the limits still allow.
struct Room {
    images: usize,
    bytes: usize,
    pixels: u64,
}

impl Room {
    fn take(&mut self, file: &[u8]) -> Result<(), ImageFault> {
        let [width, height] = image_size(file)?.map(u64::from);
        *self = Room {
            images: self.images.checked_sub(1).ok_or(ImageFault::TooMany)?,
            bytes: self.bytes.checked_sub(file.len()).ok_or(ImageFault::TooManyBytes)?,
            pixels: self.pixels.checked_sub(width * height).ok_or(ImageFault::TooManyPixels)?,
        };
        Ok(())
    }
}

/// The width and height in a PNG file's header. It is asked for each sprite in each frame, so it reads them
/// where the format fixes them, rather than set up a decoder.
pub fn image_size(file: &[u8]) -> Result<[u32; 2], ImageFault> {
    const START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
    if !START.starts_with(&file[..file.len().min(START.len())]) {
        return Err(ImageFault::NotPng);
    }
    let number = |at: usize| Some(u32::from_be_bytes(*file.get(START.len() + at..)?.first_chunk()?));
    let size: [u32; 2] = number(0).zip(number(4)).ok_or(ImageFault::Damaged)?.into();
    if size.iter().any(|&side| side > MAX_IMAGE_SIDE) { Err(ImageFault::TooLarge(size)) } else { Ok(size) }
}

/// What shows in place of an image that is missing or bad: a chequer that no artist would have chosen.
pub fn placeholder() -> &'static Arc<RgbaImage> {
    static CHEQUER: LazyLock<Arc<RgbaImage>> = LazyLock::new(|| {
        let color = |x: u32, y: u32| rgb(if (x / 4 + y / 4).is_multiple_of(2) { 0xff40d0 } else { 0x281030 });
        Arc::new(RgbaImage::from_fn(16, 16, color))
    });
    &CHEQUER
}
