//! The picture of the eight tiles that exported Tiled maps refer to.

use std::path::Path;

use image::{Rgb, RgbImage};

use crate::atomic::write_atomically;
use crate::error::Error;
use crate::picture::write_png;
use crate::tile::Tile;

/// The tileset that saving a Tiled map puts beside it, unless it is there already.
pub const TILESET_FILE_NAME: &str = "doppelforge-tiles.png";
pub(crate) const NAME: &str = "doppelforge";
pub(crate) const TILE_PIXELS: u32 = 16;
pub(super) const COUNT: u32 = Tile::ALL.len() as u32;
pub(super) const WIDTH_PIXELS: u32 = COUNT * TILE_PIXELS;

/// Puts the [tileset](TILESET_FILE_NAME) beside a Tiled map, as [`save`](crate::save) does for a new one. A
/// picture that is there is left alone, because a team may have painted over it.
pub fn write_tileset_beside(map: impl AsRef<Path>) -> Result<(), Error> {
    write_sized_tileset_beside(map.as_ref(), TILE_PIXELS)
}

/// Of the picture whose tiles have this side.
pub(crate) fn file_name(side: u32) -> String {
    if side == TILE_PIXELS { TILESET_FILE_NAME.to_owned() } else { format!("doppelforge-tiles-{side}.png") }
}

pub(crate) fn write_sized_tileset_beside(map: &Path, side: u32) -> Result<(), Error> {
    let path = map.with_file_name(file_name(side));
    if path.exists() {
        return Ok(());
    }
    let pixel = |x: u32, y: u32| {
        let tile = Tile::ALL[(x / side) as usize];
        let lightened = is_marked(tile, x % side * TILE_PIXELS / side, y * TILE_PIXELS / side);
        Rgb(tile.color().map(|channel| if lightened { channel / 2 + 127 } else { channel }))
    };
    write_atomically(path, |out| write_png(&RgbImage::from_fn(COUNT * side, side, pixel), out))
}

/// Each tile has a pattern as well as a colour, for those who cannot tell the colours apart.
fn is_marked(tile: Tile, x: u32, y: u32) -> bool {
    let from_middle = |value: u32| (2 * value + 1).abs_diff(TILE_PIXELS) / 2;
    let (across, down) = (from_middle(x), from_middle(y));
    match tile {
        Tile::Void | Tile::Floor => false,
        Tile::Wall => y % 8 == 7 || x == y / 8 * 8 + 3,
        Tile::Spawn => (12..28).contains(&(across * across + down * down)),
        Tile::Door => x % 4 == 1,
        Tile::Boss => across.abs_diff(down) < 2 && across.max(down) < 6,
        Tile::Reserved => across + down == 5,
        Tile::InnerWall => across.max(down) == 5,
    }
}
