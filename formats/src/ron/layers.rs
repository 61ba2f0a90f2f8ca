//! Art layers in a RON map: a line for each row of cells, such as `cave: . . 4 5h 7*12 props: 3`.
//!
//! Every row names its own tilesets. With a table of them above, a change to the table would change
//! other rows' meaning, and a merge by lines would go wrong.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Deserialize;

use crate::art::{ArtGrid, ArtLayer, ArtTile, Flips, MAX_TILESETS_IN_LAYER};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Pos, Rect};
use crate::object::Value;

/// Fewer equal cells than this are written out.
const SHORTEST_RUN: usize = 4;
const CELLS: &str = "a cell is `.` or a tile's number with any of the flips d, h and v, and `*5` repeats it";

#[derive(Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
pub(super) struct StoredLayer {
    name: String,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    locked: bool,
    #[serde(default)]
    rows: Vec<String>,
}

/// `row_starts` are the line and column at which each row's text begins, through all the layers.
pub(super) fn read(
    stored: &[StoredLayer],
    bounds: Rect,
    row_starts: &[(usize, usize)],
) -> Result<Vec<ArtLayer>, Error> {
    ArtLayer::check_count(stored.len(), bounds)?;
    let (mut layers, mut row_starts) = (Vec::new(), row_starts.iter());
    for StoredLayer { name, hidden, locked, rows } in stored {
        if rows.len() > bounds.height() as usize {
            let message =
                format!("an art layer has {} rows, and the map only {}", rows.len(), bounds.height());
            return Err(Error::damaged(message).at(row_starts.nth(bounds.height() as usize).copied()));
        }
        let mut reader = RowReader { cells: ArtGrid::default(), tilesets: BTreeSet::new(), bounds };
        for (y, row) in (0..).zip(rows) {
            let start = row_starts.next();
            reader.read_row(y, row).map_err(|(word, error)| {
                let before = row[..word.as_ptr().addr() - row.as_ptr().addr()].chars().count();
                error.at(start.map(|&(line, column)| (line, column + before)))
            })?;
        }
        layers.push(ArtLayer {
            name: name.clone(),
            is_hidden: *hidden,
            is_locked: *locked,
            cells: reader.cells,
        });
    }
    ArtLayer::check_all(&layers, bounds)?;
    Ok(layers)
}

struct RowReader<'a> {
    cells: ArtGrid,
    tilesets: BTreeSet<&'a str>,
    bounds: Rect,
}

impl<'a> RowReader<'a> {
    /// An error comes with the word at fault.
    fn read_row(&mut self, y: i32, row: &'a str) -> Result<(), (&'a str, Error)> {
        let (mut tileset, mut tiles) = (None, Vec::new());
        for word in row.split_inclusive(':').flat_map(str::split_whitespace) {
            if let Some(name) = word.strip_suffix(':') {
                tileset = Some(self.first_tile_of(name).map_err(|error| (word, error))?);
                continue;
            }
            let (tile, count) = read_cells(word, tileset).map_err(|error| (word, error))?;
            let room = self.bounds.width() as usize - tiles.len();
            if tile.is_some() && count > room {
                let Pos { x: width, y: height } = self.bounds.max;
                let message = format!("this art lies outside the map, which is {width} × {height}");
                return Err((word, Error::damaged(message)));
            }
            tiles.resize(tiles.len() + count.min(room), tile);
        }
        self.cells.paint(Rect::new(Pos::new(0, y), tiles.len() as i32, 1), |pos| tiles[pos.x as usize]);
        Ok(())
    }

    fn first_tile_of(&mut self, tileset: &'a str) -> Result<ArtTile<'a>, Error> {
        self.tilesets.insert(tileset);
        if self.tilesets.len() > MAX_TILESETS_IN_LAYER {
            return Err(Error::new(ErrorKind::TooLarge, too_many_tilesets()));
        }
        ArtTile::new(tileset, 0).ok_or_else(|| Error::damaged(ArtTile::TILESET_NAMES))
    }
}

fn too_many_tilesets() -> String {
    format!("an art layer has tiles of more than {MAX_TILESETS_IN_LAYER} tilesets")
}

/// What a word's cells hold, and how many they are.
fn read_cells<'a>(word: &str, tileset: Option<ArtTile<'a>>) -> Result<(Option<ArtTile<'a>>, usize), Error> {
    let no_cell = || {
        let shown: String = word.chars().take(20).collect();
        Error::damaged(format!("{shown:?} is not a cell of art; {CELLS}"))
    };
    let (cell, count) = match word.split_once('*') {
        Some((cell, count)) => (cell, count.parse().map_err(|_| no_cell())?),
        None => (word, 1),
    };
    if cell == "." {
        return Ok((None, count));
    }
    let (digits, letters) = cell.split_at(cell.bytes().take_while(u8::is_ascii_digit).count());
    let mut flips = Flips::default();
    for letter in letters.bytes() {
        match letter.to_ascii_lowercase() {
            b'h' => flips.horizontal = true,
            b'v' => flips.vertical = true,
            b'd' => flips.diagonal = true,
            _ => return Err(no_cell()),
        }
    }
    let number = digits.parse().map_err(|_| no_cell())?;
    let first = tileset
        .ok_or_else(|| Error::damaged("name the tileset before a row's first tile, as in `cave: 4`"))?;
    let too_high =
        || Error::new(ErrorKind::TooLarge, format!("tiles are numbered up to {}", ArtTile::MAX_NUMBER));
    Ok((Some(first.with_number(number).ok_or_else(too_high)?.with_flips(flips)), count))
}

/// The text of each of a layer's rows. Empty cells at a row's end are left out.
pub(super) fn rows(cells: &ArtGrid, bounds: Rect) -> io::Result<Vec<String>> {
    let mut tilesets = BTreeSet::new();
    let row = |y: i32| {
        let mut tiles: Vec<_> = cells.row(y, bounds.width()).collect();
        tiles.truncate(tiles.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let (mut text, mut named) = (String::new(), None);
        for run in tiles.chunk_by(|a, b| a == b) {
            // The first tileset goes before any empty cells, so that the names line up.
            let next = if named.is_none() { tiles.iter().find_map(|&tile| tile) } else { run[0] };
            if let Some(tileset) = next.map(ArtTile::tileset).filter(|&tileset| named != Some(tileset)) {
                named = Some(tileset);
                tilesets.insert(tileset);
                _ = write!(text, "{tileset}: ");
            }
            write_run(run, &mut text);
        }
        text.pop();
        text
    };
    let rows = (0..bounds.height()).map(row).collect();
    if tilesets.len() > MAX_TILESETS_IN_LAYER { Err(io::Error::other(too_many_tilesets())) } else { Ok(rows) }
}

fn write_run(run: &[Option<ArtTile<'_>>], text: &mut String) {
    let word = std::fmt::from_fn(|f| match run[0] {
        Some(tile) => write!(f, "{}", tile.word()),
        None => f.write_str("."),
    });
    if run.len() < SHORTEST_RUN {
        run.iter().for_each(|_| _ = write!(text, "{word} "));
    } else {
        _ = write!(text, "{word}*{} ", run.len());
    }
}

pub(super) fn write(layers: &[ArtLayer], bounds: Rect, out: &mut dyn Write) -> io::Result<()> {
    if layers.is_empty() {
        return Ok(());
    }
    ArtLayer::check_all(layers, bounds).map_err(io::Error::other)?;
    writeln!(out, "    layers: [")?;
    for layer in layers {
        writeln!(out, "        (\n            name: {},", Value::from(layer.name.as_str()))?;
        for (field, _) in
            [("hidden", layer.is_hidden), ("locked", layer.is_locked)].iter().filter(|flag| flag.1)
        {
            writeln!(out, "            {field}: true,")?;
        }
        writeln!(out, "            rows: [")?;
        rows(&layer.cells, bounds)?.iter().try_for_each(|row| writeln!(out, "                \"{row}\","))?;
        writeln!(out, "            ],\n        ),")?;
    }
    writeln!(out, "    ],")
}
