//! Writing a new table, and changing the cells of one that exists.

use std::io::{self, Write};

use super::cells::{self, is_padding, padded_cells};
use super::read::read;
use super::table::Table;
use crate::map::Map;
use crate::splice::{Splice, range_in};
use crate::tile::Tile;

pub(crate) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    map.tile_rows().try_for_each(|row| out.write_all(line_of(&row, ',').as_bytes()))
}

fn line_of(row: &[Tile], separator: char) -> String {
    let mut line: String = row.iter().flat_map(|&tile| [digit(tile), separator]).collect();
    line.pop();
    line + "\n"
}

fn digit(tile: Tile) -> char {
    char::from(b'0' + tile.id())
}

/// The text with `map` in place of its own, and with its title and separator. None if it holds no table.
pub(crate) fn updated(old: &str, map: &Map) -> Option<String> {
    let table = Table::find(old).ok()?;
    // Painting over a table's last 0 would turn its padding into void, and a resize changes every row.
    let reads_back =
        |text: &String| read(text).is_ok_and(|decoded| decoded.map.tile_rows().eq(map.tile_rows()));
    Some(with_changed_cells(old, &table, map)).filter(reads_back).or_else(|| {
        let title = table.title.iter().map(|line| format!("{line}\n"));
        let rows = map.tile_rows().map(|row| line_of(&row, table.separator));
        let mut splice = Splice::of(old);
        splice.replace(0..old.len(), &title.chain(rows).collect::<String>());
        Some(splice.finish())
    })
}

fn with_changed_cells(old: &str, table: &Table, map: &Map) -> String {
    let spelt = |tile: Tile| {
        if tile == Tile::Void && table.blank_is_void { String::new() } else { digit(tile).to_string() }
    };
    let (mut splice, first_column) = (Splice::of(old), table.first_column());
    for ((_, line), row) in table.rows().zip(map.tile_rows()) {
        let mut tiles = row.iter().copied();
        for (padded, tile) in padded_cells(line, table.separator).skip(first_column).zip(&mut tiles) {
            let cell = padded.trim_matches(is_padding);
            if cells::tile(cell).map_or(Tile::Void, |(old, _)| old) == tile {
                continue;
            }
            let replaced = match cell.as_bytes() {
                [] => padded,
                // `3.0` and `3.0e+00` keep their form.
                [b'0'..=b'7', b'.' | b',', ..] if !spelt(tile).is_empty() => &cell[..1],
                _ => cell,
            };
            splice.replace(range_in(old, replaced), &spelt(tile));
        }
        let past_the_end: Vec<Tile> = tiles.collect();
        if past_the_end.iter().any(|&tile| tile != Tile::Void) {
            let added = past_the_end.iter().map(|&tile| format!("{}{}", table.separator, spelt(tile)));
            splice.insert(range_in(old, line).end, &added.collect::<String>());
        }
    }
    splice.finish()
}
