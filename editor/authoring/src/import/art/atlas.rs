//! The tilesets that an imported map's art is drawn with: the file's own, and one of composed tiles.

use std::collections::HashMap;
use std::sync::Arc;

use formats::ArtTile;
use image::{RgbaImage, imageops};
use level::kit::{LARGEST_TILE, Tileset};

/// The name of the first tileset of composed tiles. The next is `composed-2`.
const COMPOSED: &str = "composed";
const PAGE_SIDE: u32 = 2048;
const MAX_PAGES: u32 = 4;
/// A tileset has no more.
const MAX_COLUMNS: u32 = 256;

#[derive(Debug, Default, PartialEq)]
pub struct ImportedArt {
    /// Each with its PNG file. Their `image` is left for the kit to give.
    pub(crate) tilesets: Vec<(Tileset, Arc<[u8]>)>,
    composed: Vec<Arc<RgbaImage>>,
}

pub(super) struct Atlas {
    /// Of a composed tile, in pixels.
    pub(super) size: [u32; 2],
    art: ImportedArt,
    numbers: HashMap<Arc<RgbaImage>, u32>,
}

impl Atlas {
    /// Tiles that `earlier` composed keep their numbers, so that a map's art changes only where it looks different.
    pub(super) fn new(cell: [f64; 2], earlier: &ImportedArt) -> Atlas {
        let size = cell.map(|side| (side as u32).min(LARGEST_TILE));
        let mut atlas = Atlas { size, art: ImportedArt::default(), numbers: HashMap::new() };
        // A long time of watching a file would otherwise fill it with tiles that are no longer used.
        let has_room = earlier.composed.len() as u32 <= atlas.in_page() * MAX_PAGES / 2;
        for tile in
            earlier.composed.iter().filter(|tile| has_room && <[u32; 2]>::from(tile.dimensions()) == size)
        {
            atlas.add_composed(Arc::clone(tile));
        }
        atlas
    }

    fn grid(&self) -> [u32; 2] {
        self.size.map(|side| (PAGE_SIDE / side).min(MAX_COLUMNS))
    }

    fn in_page(&self) -> u32 {
        self.grid().iter().product()
    }

    pub(super) fn tileset_count(&self) -> usize {
        self.art.tilesets.len()
    }

    /// Gives the name that it gets, which is like `name`.
    pub(super) fn add_tileset(&mut self, name: &str, tileset: Tileset, png: Arc<[u8]>) -> String {
        let letters = name.chars().map(|it| if ArtTile::is_tileset_name(&it.to_string()) { it } else { '_' });
        let stem: String = letters.collect();
        let stem =
            Some(&stem[..stem.floor_char_boundary(50)]).filter(|stem| !stem.is_empty()).unwrap_or("tiles");
        let stem = if stem.to_lowercase().starts_with(COMPOSED) { &format!("own-{stem}") } else { stem };
        let is_free = |name: &String| {
            self.art.tilesets.iter().all(|(it, _)| it.name.to_lowercase() != name.to_lowercase())
        };
        let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let name = names.find(is_free).unwrap_or_default();
        self.art.tilesets.push((Tileset { name: name.clone(), ..tileset }, png));
        name
    }

    /// Gives its tileset and number. None once the atlas is full.
    pub(super) fn add_composed(&mut self, tile: Arc<RgbaImage>) -> Option<(String, u32)> {
        let (next, in_page) = (self.art.composed.len() as u32, self.in_page());
        if !self.numbers.contains_key(&tile) && next < in_page * MAX_PAGES {
            self.numbers.insert(Arc::clone(&tile), next);
            self.art.composed.push(Arc::clone(&tile));
        }
        self.numbers.get(&tile).map(|number| (page_name(number / in_page), number % in_page))
    }

    pub(super) fn finish(mut self) -> ImportedArt {
        let ([columns, _], [width, height]) = (self.grid(), self.size);
        for (page, tiles) in (0..).zip(self.art.composed.chunks(self.in_page() as usize)) {
            let count = tiles.len() as u32;
            let columns = columns.min(count);
            let mut image = RgbaImage::new(columns * width, count.div_ceil(columns) * height);
            for (number, tile) in (0..).zip(tiles) {
                let (left, top) = (number % columns * width, number / columns * height);
                imageops::replace(&mut image, tile.as_ref(), left.into(), top.into());
            }
            let (name, image_name) = (page_name(page), String::new());
            let tileset =
                Tileset { name, image: image_name, size: self.size, margin: 0, spacing: 0, columns: None };
            self.art.tilesets.push((tileset, as_png(&image)));
        }
        self.art
    }
}

fn page_name(page: u32) -> String {
    if page == 0 { COMPOSED.to_owned() } else { format!("{COMPOSED}-{}", page + 1) }
}

pub(super) fn as_png(image: &RgbaImage) -> Arc<[u8]> {
    let mut png = Vec::new();
    crate::png::write_png(image, &mut png).expect("a picture can be written to memory");
    png.into()
}
