//! One picture to draw: a rectangle of a built-in sheet or of a kit's image.

use crate::kit_images::KitImageId;
use crate::sheets::{Sheet, TILE_PIXELS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellImage {
    Sheet(Sheet),
    Kit(KitImageId),
    /// For a frame that a kit's image does not have.
    Placeholder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub image: CellImage,
    /// Its top left pixel.
    pub corner: [u32; 2],
    /// In pixels; never 0.
    pub size: [u32; 2],
    /// How wide it is drawn on a map, in hundredths of a pixel of the built-in art.
    drawn_width: u32,
}

impl Cell {
    pub const PLACEHOLDER: Cell = Cell::of_kit(CellImage::Placeholder, [0, 0, TILE_PIXELS, TILE_PIXELS]);

    pub const fn of_sheet(sheet: Sheet, column: u8, row: u8) -> Cell {
        let side = sheet.cell_pixels();
        let corner = [column as u32 * side, row as u32 * side];
        Cell { image: CellImage::Sheet(sheet), corner, size: [side; 2], drawn_width: 100 * side }
    }

    /// It is drawn a tile wide, however many pixels it has.
    pub(crate) const fn of_kit(image: CellImage, [left, top, width, height]: [u32; 4]) -> Cell {
        Cell { image, corner: [left, top], size: [width, height], drawn_width: 100 * TILE_PIXELS }
    }

    pub(crate) fn scaled(self, scale: f32) -> Cell {
        Cell { drawn_width: (self.drawn_width as f32 * scale).round() as u32, ..self }
    }

    /// The next cell down in its sheet.
    pub(crate) fn below(self) -> Cell {
        Cell { corner: [self.corner[0], self.corner[1] + self.size[1]], ..self }
    }

    pub fn column(self) -> u32 {
        self.corner[0] / self.size[0]
    }

    /// Its longer side as it is drawn on a map, in tiles. No kit can make it cover the screen.
    pub fn tiles(self) -> f32 {
        const LONGEST: f32 = 16.0;
        let [width, height] = self.size.map(|pixels| pixels as f32);
        let tiles_wide = self.drawn_width as f32 / (100 * TILE_PIXELS) as f32;
        (tiles_wide * (height / width).max(1.0)).min(LONGEST)
    }

    /// Its width and height when its longer side is `side`.
    pub fn fitted(self, side: f32) -> [f32; 2] {
        let longer = self.size[0].max(self.size[1]) as f32;
        self.size.map(|pixels| pixels as f32 / longer * side)
    }

    /// Whether an image of this size has all of it.
    pub fn is_within(self, (width, height): (u32, u32)) -> bool {
        self.corner[0] + self.size[0] <= width && self.corner[1] + self.size[1] <= height
    }
}
