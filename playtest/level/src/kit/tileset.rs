//! A kit's tilesets: images cut into a grid of tiles, which are numbered from 0 in reading order.

use formats::ArtTile;

use super::error::KitError;
use super::syntax::{Entry, Node};
use super::text_edit::in_quotes;

pub(super) const MAX_TILESETS: usize = 64;
pub const LARGEST_TILE: u32 = 256;
pub const WIDEST_GAP: u32 = 64;
const MAX_COLUMNS: u32 = 4096;

#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub name: String,
    /// A key of [`KitSource::images`](super::KitSource::images).
    pub image: String,
    /// A tile's width and height in pixels.
    pub size: [u32; 2],
    /// Pixels above and to the left of the first tile.
    pub margin: u32,
    /// Pixels between two tiles.
    pub spacing: u32,
    /// Keeps the tiles' numbers as they are when the image is made wider.
    pub columns: Option<u32>,
}

impl Tileset {
    pub(super) fn read(entry: &Entry<'_>) -> Result<Tileset, KitError> {
        if !ArtTile::is_tileset_name(&entry.name) {
            return Err(entry.key.error(ArtTile::TILESET_NAMES));
        }
        if entry.value.is_text() {
            let help = format!(
                "write `(image: {}, size: 32)`",
                entry.value.image_name().map(|name| format!("{name:?}"))?
            );
            return Err(entry.value.error("a tileset needs the size of its tiles").with_help(help));
        }
        let fields = entry.value.fields(&["image", "size", "margin", "spacing", "columns"])?;
        let gap = |name| Ok(fields.read(name, |gap| gap.whole(0..=WIDEST_GAP))?.unwrap_or(0));
        Ok(Tileset {
            name: entry.name.clone(),
            image: fields.required("image")?.image_name()?,
            size: fields.required("size")?.size(LARGEST_TILE)?,
            margin: gap("margin")?,
            spacing: gap("spacing")?,
            columns: fields.read("columns", |columns: Node<'_>| columns.whole(1..=MAX_COLUMNS))?,
        })
    }

    /// What a kit's text holds under its name.
    pub fn to_ron(&self) -> String {
        let [width, height] = self.size;
        let size = if width == height { width.to_string() } else { format!("({width}, {height})") };
        let optional =
            [("margin", self.margin), ("spacing", self.spacing), ("columns", self.columns.unwrap_or(0))];
        let given = optional.into_iter().filter(|&(_, value)| value > 0);
        let more: String = given.map(|(name, value)| format!(", {name}: {value}")).collect();
        format!("(image: {}, size: {size}{more})", in_quotes(&self.image))
    }

    /// Its columns and rows in an image of this size. A tile that the edge cuts off does not count.
    pub fn grid(&self, image_size: [u32; 2]) -> [u32; 2] {
        let fitting = |axis: usize| {
            (image_size[axis] + self.spacing).saturating_sub(self.margin) / (self.size[axis] + self.spacing)
        };
        [self.columns.unwrap_or(fitting(0)), fitting(1)]
    }

    /// A tile's top left pixel. None if the image has no such tile.
    pub fn corner(&self, number: u32, image_size: [u32; 2]) -> Option<[u32; 2]> {
        let [columns, rows] = self.grid(image_size);
        let row = number.checked_div(columns).filter(|&row| row < rows)?;
        let start = |axis: usize, index: u32| self.margin + index * (self.size[axis] + self.spacing);
        let left = start(0, number % columns);
        (left + self.size[0] <= image_size[0]).then(|| [left, start(1, row)])
    }
}
