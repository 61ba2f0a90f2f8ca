//! All the pixels that there are to draw with: the sheets, and a kit's images.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use image::{RgbaImage, imageops};
use level::kit::{Kit, TileArt, Tileset};

use crate::cell::{Cell, CellImage};
use crate::kit_images::{DecodedImages, ImageFault, KitImageId, placeholder};
use crate::sheets::{ArtError, Sheet, read_folder};

/// Clones share the pixels, and are equal. Whatever keeps a picture made with it compares it to know when
/// that is stale.
#[derive(Clone)]
pub struct Art {
    sheets: Arc<[RgbaImage; Sheet::ALL.len()]>,
    kit_images: Arc<DecodedImages>,
}

impl Default for Art {
    fn default() -> Art {
        Art::built_in()
    }
}

impl PartialEq for Art {
    fn eq(&self, other: &Art) -> bool {
        self.has_sheets_of(other) && Arc::ptr_eq(&self.kit_images, &other.kit_images)
    }
}

impl Art {
    pub fn built_in() -> Art {
        static BUILT_IN: LazyLock<Art> = LazyLock::new(|| Art {
            sheets: Arc::new(Sheet::ALL.map(Sheet::built_in)),
            kit_images: Arc::default(),
        });
        BUILT_IN.clone()
    }

    /// The built-in art, with the sheets that `folder` holds in place of their namesakes.
    pub fn load(folder: Option<&Path>) -> Result<Art, ArtError> {
        let mut art = Art::built_in();
        if let Some(folder) = folder {
            read_folder(folder, Arc::make_mut(&mut art.sheets))?;
        }
        Ok(art)
    }

    /// The sheets that differ from the built-in ones.
    pub fn own_sheets(&self) -> impl Iterator<Item = Sheet> {
        let built_in = Art::built_in();
        Sheet::ALL.into_iter().filter(move |&sheet| self.sheet(sheet) != built_in.sheet(sheet))
    }

    /// With a PNG file in place of the sheet of this name. None if it is no such sheet.
    pub fn with_sheet(mut self, name: &str, file: &[u8]) -> Option<Art> {
        let sheet = Sheet::ALL.into_iter().find(|sheet| sheet.file_name() == name)?;
        let image = image::load_from_memory_with_format(file, image::ImageFormat::Png).ok()?.into_rgba8();
        let fits = image.dimensions() == self.sheet(sheet).dimensions();
        Arc::make_mut(&mut self.sheets)[sheet as usize] = image;
        fits.then_some(self)
    }

    /// The same sheets with this kit's images. It decodes those that it does not have yet, which can be slow.
    #[must_use]
    pub fn with_kit(&self, kit: &Kit) -> Art {
        if self.has_images_of(kit) && self.tile_art() == kit.tile_art() {
            return self.clone();
        }
        Art {
            kit_images: Arc::new(self.kit_images.updated(&kit.source().images).cut_by(kit)),
            ..self.clone()
        }
    }

    /// The same sheets with a kit's images that are decoded already.
    #[must_use]
    pub fn with_images(&self, images: &Arc<DecodedImages>) -> Art {
        Art { kit_images: Arc::clone(images), ..self.clone() }
    }

    pub fn has_images_of(&self, kit: &Kit) -> bool {
        self.kit_images.are_of(&kit.source().images)
    }

    pub fn has_sheets_of(&self, other: &Art) -> bool {
        Arc::ptr_eq(&self.sheets, &other.sheets)
    }

    pub fn sheet(&self, sheet: Sheet) -> &RgbaImage {
        &self.sheets[sheet as usize]
    }

    /// One of the kit's images, or why the [`placeholder`] must show in its place.
    pub fn kit_image(&self, name: &str) -> Result<&Arc<RgbaImage>, ImageFault> {
        self.kit_images.get(KitImageId::of(name))
    }

    /// The kit's tilesets and themes.
    pub fn tile_art(&self) -> &TileArt {
        self.kit_images.tile_art()
    }

    pub(crate) fn tileset_image(&self, tileset: &Tileset) -> Option<&RgbaImage> {
        self.kit_image(&tileset.image).ok().map(Arc::as_ref)
    }

    pub fn kit_images(&self) -> &Arc<DecodedImages> {
        &self.kit_images
    }

    /// A copy of one cell's pixels, or the placeholder if they are not to be had.
    pub fn cell(&self, cell: Cell) -> RgbaImage {
        let image = match cell.image {
            CellImage::Sheet(sheet) => Some(self.sheet(sheet)),
            CellImage::Kit(id) => self.kit_images.get(id).ok().map(Arc::as_ref),
            CellImage::Placeholder => None,
        };
        let ([left, top], [width, height]) = (cell.corner, cell.size);
        match image.filter(|image| cell.is_within(image.dimensions())) {
            Some(image) => imageops::crop_imm(image, left, top, width, height).to_image(),
            None => RgbaImage::clone(placeholder()),
        }
    }
}
