//! The sprite sheets: built into the binary, and replaceable one by one from a folder.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use image::{ImageDecoder, ImageFormat, ImageReader, RgbaImage};

/// Pixels along the side of a tile, in every sheet.
pub const TILE_PIXELS: u32 = 16;

/// One PNG file in `assets/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    Tiles,
    Actors,
    Boss,
    Items,
    Arena,
    Creatures,
    Font,
    Icon,
    Objects,
}

impl Sheet {
    pub const ALL: [Sheet; 9] = [
        Sheet::Tiles,
        Sheet::Actors,
        Sheet::Boss,
        Sheet::Items,
        Sheet::Arena,
        Sheet::Creatures,
        Sheet::Font,
        Sheet::Icon,
        Sheet::Objects,
    ];

    /// The file's name, the side of its square cells in pixels, and its built-in contents.
    const fn file(self) -> (&'static str, u32, &'static [u8]) {
        macro_rules! asset {
            ($name:literal, $cell:expr) => {
                ($name, $cell, include_bytes!(concat!("../../../assets/", $name)))
            };
        }
        match self {
            Sheet::Tiles => asset!("tiles.png", TILE_PIXELS),
            Sheet::Actors => asset!("actors.png", 24),
            Sheet::Boss => asset!("boss.png", 48),
            Sheet::Items => asset!("items.png", 16),
            Sheet::Arena => asset!("arena.png", 48),
            Sheet::Creatures => asset!("creatures.png", 24),
            Sheet::Font => asset!("font.png", 9),
            Sheet::Icon => asset!("icon.png", 256),
            Sheet::Objects => asset!("objects.png", TILE_PIXELS),
        }
    }

    pub fn file_name(self) -> &'static str {
        self.file().0
    }

    /// The side of its square cells, in pixels.
    pub const fn cell_pixels(self) -> u32 {
        self.file().1
    }

    pub(crate) fn built_in(self) -> RgbaImage {
        let image = image::load_from_memory_with_format(self.file().2, ImageFormat::Png);
        image.expect("a test decodes every built-in sheet").into_rgba8()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error("{}: cannot read the assets folder: {cause}", path.display())]
    Folder { path: PathBuf, cause: std::io::Error },
    #[error("{}: holds no sprite sheet; their names are {}", .0.display(), Sheet::ALL.map(Sheet::file_name).join(", "))]
    NoSheets(PathBuf),
    #[error("{}: cannot be read as a PNG: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: image::ImageError },
    #[error("{}: its palette ends in the middle of a colour", .0.display())]
    CutPalette(PathBuf),
    #[error(
        "{}: is {} × {} pixels, but this sheet must be {} × {}, in cells of {cell} × {cell}",
        path.display(), found.0, found.1, expected.0, expected.1
    )]
    WrongSize { path: PathBuf, found: (u32, u32), expected: (u32, u32), cell: u32 },
}

/// Puts the sheets that `folder` holds in place of their namesakes.
pub(crate) fn read_folder(folder: &Path, sheets: &mut [RgbaImage; Sheet::ALL.len()]) -> Result<(), ArtError> {
    let unreadable = |cause| ArtError::Folder { path: folder.to_owned(), cause };
    let mut found_any = false;
    for entry in folder.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let is_named = |sheet: &Sheet| entry.file_name().eq_ignore_ascii_case(sheet.file_name());
        if let Some(sheet) = Sheet::ALL.into_iter().find(is_named) {
            sheets[sheet as usize] = read_sheet(entry.path(), sheet, sheets[sheet as usize].dimensions())?;
            found_any = true;
        }
    }
    if found_any { Ok(()) } else { Err(ArtError::NoSheets(folder.to_owned())) }
}

/// Checks the size in the header first, so a huge picture is never decoded.
fn read_sheet(path: PathBuf, sheet: Sheet, expected: (u32, u32)) -> Result<RgbaImage, ArtError> {
    let unreadable = |cause| ArtError::Unreadable { path: path.clone(), cause };
    let reader = ImageReader::open(&path).map_err(|cause| unreadable(cause.into()))?;
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let found = decoder.dimensions();
    if found != expected {
        return Err(ArtError::WrongSize { path, found, expected, cell: sheet.cell_pixels() });
    }
    // The decoder would panic on this.
    let file = File::open(&path).map_err(|cause| unreadable(cause.into()))?;
    let header = png::Decoder::new(BufReader::new(file)).read_info();
    if header.is_ok_and(|header| header.info().palette.as_ref().is_some_and(|rgb| rgb.len() % 3 != 0)) {
        return Err(ArtError::CutPalette(path));
    }
    Ok(image::DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8())
}
