//! A map as a picture with one pixel for each tile, in the original editor's colours.

use std::io::{self, Write};

use image::{Rgb, RgbImage};

use crate::decoded::Decoded;
use crate::error::Error;
use crate::geometry::Pos;
use crate::map::Map;
use crate::picture::{decode_png, write_png};
use crate::tile::Tile;

pub(crate) fn read(bytes: &[u8]) -> Result<Decoded, Error> {
    let picture = decode_png(bytes)?;
    let mut tiles = Vec::with_capacity(picture.pixels().len());
    let mut has_erased = false;
    for (x, y, pixel) in picture.enumerate_pixels() {
        let [color @ .., alpha] = pixel.0;
        has_erased |= alpha == 0;
        match (Tile::ALL.into_iter().find(|tile| tile.color() == color), alpha) {
            (_, 0) => tiles.push(Tile::Void),
            (Some(tile), u8::MAX) => tiles.push(tile),
            _ => return Err(unknown_color(color, alpha, Pos::new(x as i32, y as i32))),
        }
    }
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    drop(picture);
    let tile = |pos: Pos| tiles[(pos.y * width + pos.x) as usize];
    let mut decoded = Decoded::new(Map::from_fn(width, height, tile)?);
    if has_erased {
        decoded.notes.push("fully transparent pixels were read as void".to_owned());
    }
    Ok(decoded)
}

fn unknown_color(color: [u8; 3], alpha: u8, pos: Pos) -> Error {
    let named = |[red, green, blue]: [u8; 3]| format!("({red}, {green}, {blue})");
    if alpha < u8::MAX {
        return Error::not_a_tile("the partly transparent pixel", pos, "draw with a hard, opaque pencil");
    }
    let distance =
        |tile: &Tile| (0..3).map(|i| u32::from(tile.color()[i].abs_diff(color[i])).pow(2)).sum::<u32>();
    let nearest = Tile::ALL.into_iter().min_by_key(distance).unwrap_or_default();
    let hint = format!("the nearest is {}, {}", nearest.name(), named(nearest.color()));
    Error::not_a_tile(format!("the colour {}", named(color)), pos, &hint)
}

pub(crate) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let color = |x, y| Rgb(map.tile(Pos::new(x as i32, y as i32)).color());
    write_png(&RgbImage::from_fn(map.width() as u32, map.height() as u32, color), out)
}
