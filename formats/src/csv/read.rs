//! Reading a table's rows as a map.

use super::cells::{self, filled_cells, numbers, padded_cells};
use super::table::{Table, no_table};
use crate::decoded::Decoded;
use crate::error::Error;
use crate::geometry::Pos;
use crate::map::{EXPECTED_IDS, Map, checked_size};
use crate::splice::range_in;
use crate::tile::Tile;

pub(crate) fn read(text: &str) -> Result<Decoded, Error> {
    let table = Table::find(text)?;
    let mut reader =
        RowReader { table: &table, first_column: table.first_column(), rows: Vec::new(), has_flips: false };
    for (number, line) in table.rows() {
        reader.read_row(line, number)?;
    }
    let RowReader { rows, has_flips, .. } = reader;
    let width = rows.iter().map(Vec::len).max().ok_or_else(no_table)?;
    // A spreadsheet may leave out the blank cells at the end of a row.
    let tile = |pos: Pos| rows[pos.y as usize].get(pos.x as usize).copied().unwrap_or(Tile::Void);
    let mut decoded = Decoded::new(Map::from_fn(width as i32, rows.len() as i32, tile)?);
    if has_flips {
        decoded.notes.push("Tiled's flip bits are not map data, and were passed over".to_owned());
    }
    if table.blank_is_void {
        decoded.notes.push("the table never writes 0, so its blank cells were read as void".to_owned());
    }
    if let Some((first, others)) = table.title.split_first() {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        let first = format!("{first:.40}");
        decoded.notes.push(format!("the line {first:?}{more} above the tiles was taken for a title"));
    }
    Ok(decoded)
}

struct RowReader<'a> {
    table: &'a Table<'a>,
    first_column: usize,
    rows: Vec<Vec<Tile>>,
    has_flips: bool,
}

impl RowReader<'_> {
    fn read_row(&mut self, line: &str, line_number: usize) -> Result<(), Error> {
        let Table { separator, blank_is_void, .. } = *self.table;
        let width = if blank_is_void {
            padded_cells(line, separator).count()
        } else {
            filled_cells(line, separator).count()
        };
        checked_size(width as u64, self.rows.len() as u64 + 1)?;

        let mut row = Vec::with_capacity(width);
        for (column, cell) in filled_cells(line, separator) {
            if blank_is_void {
                row.resize(column, Tile::Void);
            }
            let follows_a_gap = column != self.first_column + row.len();
            let Some((tile, is_flipped)) = cells::tile(cell).filter(|_| !follows_a_gap) else {
                let pos = Pos::new(row.len() as i32, self.rows.len() as i32);
                let column = line[..range_in(line, cell).start].chars().count() + 1;
                return Err(self.fault(line, cell, pos, follows_a_gap).at(Some((line_number, column))));
            };
            self.has_flips |= is_flipped;
            row.push(tile);
        }
        row.resize(width, Tile::Void);

        let first_width = self.rows.first().map_or(width, Vec::len);
        if width != first_width && !blank_is_void {
            let message = format!("this row has {width} cells, but the first has {first_width}");
            return Err(Error::damaged(message).at(Some((line_number, 1))));
        }
        self.rows.push(row);
        Ok(())
    }

    fn fault(&self, line: &str, cell: &str, pos: Pos, follows_a_gap: bool) -> Error {
        let numbers = || numbers(line, self.table.separator);
        let counts_up = numbers().count() > Tile::ALL.len()
            && numbers().zip(numbers().skip(1)).all(|(a, b)| b == a + 1.0);
        if self.rows.is_empty() && counts_up {
            return Error::damaged(
                "the first row numbers the columns; save the table without a header and an index",
            );
        }
        if follows_a_gap {
            let cause = "this table writes void as a number, so no cell inside it may be blank";
            return Error::not_a_tile("the empty cell", pos, cause);
        }
        Error::not_a_tile(format!("{:?}", format!("{cell:.30}")), pos, EXPECTED_IDS)
    }
}
