//! The images that a scene names, decoded when they are first wanted.

use std::collections::HashMap;
use std::sync::Arc;

use art::{MAX_KIT_PIXELS, image_size};
use formats::scene::{ImageFile, Scene, SceneTileset};
use image::{Rgba, RgbaImage, imageops};
use level::kit::{MAX_IMAGE_BYTES, Tileset};

use super::super::files::ProjectFiles;

/// Missing images past this many are only counted.
const MAX_NOTES: usize = 5;

pub(super) struct Image {
    pub(super) pixels: RgbaImage,
    /// None if the pixels are no longer the file's.
    pub(super) file: Option<Arc<[u8]>>,
}

/// A rectangle of one of the images that have been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub(super) image: usize,
    /// Left, top, width and height.
    pub(super) area: [u32; 4],
}

/// The pictures of a scene's tiles.
pub struct TilePictures<'a> {
    scene: &'a Scene,
    files: &'a ProjectFiles,
    indices: HashMap<&'a ImageFile, Option<usize>>,
    pub(super) images: Vec<Image>,
    pixels_left: u64,
    faults: Vec<String>,
}

impl<'a> TilePictures<'a> {
    pub(in crate::import) fn new(scene: &'a Scene, files: &'a ProjectFiles) -> TilePictures<'a> {
        let (indices, images, faults) = Default::default();
        TilePictures { scene, files, indices, images, pixels_left: MAX_KIT_PIXELS, faults }
    }

    /// Of a tile of the tileset at this place in the scene's list. None if it cannot be loaded.
    pub fn picture(&mut self, tileset: usize, number: u32) -> Option<RgbaImage> {
        let part = self.tile(tileset, number)?;
        Some(self.pixels(part))
    }

    pub(super) fn pixels(&self, Part { image, area: [left, top, width, height] }: Part) -> RgbaImage {
        imageops::crop_imm(&self.images[image].pixels, left, top, width, height).to_image()
    }

    pub(super) fn tile(&mut self, tileset: usize, number: u32) -> Option<Part> {
        let tileset = &self.scene.tilesets[tileset];
        if let Some(tile) = tileset.tiles.get(&number)
            && let Some(file) = &tile.image
        {
            return self.part_of(file, tile.part);
        }
        let image = self.load(tileset.image.as_ref()?)?;
        let [left, top] =
            as_kit_tileset(tileset)?.corner(number, self.images[image].pixels.dimensions().into())?;
        Some(Part { image, area: [left, top, tileset.size[0], tileset.size[1]] })
    }

    /// As much of `area` as the image has, or with none the whole of it.
    pub(super) fn part_of(&mut self, file: &'a ImageFile, area: Option<[u32; 4]>) -> Option<Part> {
        let image = self.load(file)?;
        let (full_width, full_height) = self.images[image].pixels.dimensions();
        let [left, top, width, height] = area.unwrap_or([0, 0, full_width, full_height]);
        let size = [width.min(full_width.checked_sub(left)?), height.min(full_height.checked_sub(top)?)];
        (!size.contains(&0)).then_some(Part { image, area: [left, top, size[0], size[1]] })
    }

    fn load(&mut self, file: &'a ImageFile) -> Option<usize> {
        if let Some(&known) = self.indices.get(file) {
            return known;
        }
        let index = match self.decode(file) {
            Ok(image) => {
                self.images.push(image);
                Some(self.images.len() - 1)
            }
            Err(why) => {
                self.faults.push(format!("the image {:?} is left out, because it {why}", file.name));
                None
            }
        };
        self.indices.insert(file, index);
        index
    }

    fn decode(&mut self, file: &ImageFile) -> Result<Image, String> {
        let read = self.files.read_at_most(&file.named_in, &file.name, MAX_IMAGE_BYTES as u64);
        let (_, bytes) = read.map_err(|fault| fault.to_string())?;
        let [width, height] = image_size(&bytes).map_err(|fault| fault.to_string())?.map(u64::from);
        let too_many = || format!("takes the images past their limit of {MAX_KIT_PIXELS} pixels in all");
        self.pixels_left = self.pixels_left.checked_sub(width * height).ok_or_else(too_many)?;
        let mut pixels = formats::decode_png(&bytes).map_err(|_| art::ImageFault::Damaged.to_string())?;
        if let Some(clear) = file.clear_color {
            pixels.pixels_mut().filter(|pixel| pixel.0[..3] == clear).for_each(|pixel| *pixel = Rgba([0; 4]));
        }
        Ok(Image { pixels, file: file.clear_color.is_none().then(|| bytes.into()) })
    }

    /// What could not be loaded, in words.
    pub(super) fn notes(&self) -> Vec<String> {
        let more = self.faults.len().checked_sub(MAX_NOTES).filter(|&more| more > 0);
        let more = more.map(|more| format!("{more} more images are left out"));
        self.faults.iter().take(MAX_NOTES).cloned().chain(more).collect()
    }
}

/// How it cuts its image, with no name or image yet. None if its numbers make no sense.
pub(super) fn as_kit_tileset(tileset: &SceneTileset) -> Option<Tileset> {
    let SceneTileset { size, margin, spacing, columns, .. } = *tileset;
    let numbers = [size[0], size[1], margin, spacing, columns.unwrap_or(0)];
    let makes_sense = !size.contains(&0) && numbers.iter().all(|&number| number <= art::MAX_IMAGE_SIDE);
    makes_sense.then(|| Tileset { name: String::new(), image: String::new(), size, margin, spacing, columns })
}
