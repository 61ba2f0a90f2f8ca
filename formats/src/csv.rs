//! Tile ids as a table, one row for each y, as Tiled, spreadsheets and `np.savetxt` write them.

use std::io::{self, Write};

use crate::map::{EXPECTED_IDS, checked_size};
use crate::save::Habits;
use crate::tiled::FLIP_BITS;
use crate::{Error, Loaded, MAX_SIDE, Map, Pos, Tile};

/// Stands for any run of white space.
const SPACE: char = ' ';
/// The one that yields the most numbers is taken, and of equals the first: a comma may be a decimal mark.
const SEPARATORS: [char; 5] = [';', '\t', '|', ',', SPACE];
const MAX_TITLE_LINES: usize = 1000;

/// What a table has besides its tiles, so that saving it back keeps its look.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    separator: char,
    pub(crate) title: Vec<String>,
}

impl Default for Look {
    fn default() -> Look {
        Look { separator: ',', title: Vec::new() }
    }
}

/// The lines that hold something, with their numbers from 1.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_filled = |line: &str| line.contains(|c| !is_padding(c) && !SEPARATORS.contains(&c));
    (1..).zip(text.lines()).filter(move |(_, line)| is_filled(line))
}

pub(crate) fn look(text: &str) -> Result<Look, Error> {
    let lines = || filled_lines(text).map(|(_, line)| line);
    let (separator, width) = shape(lines())?;
    let title = lines().take(MAX_TITLE_LINES).take_while(|line| is_title(line, separator, width));
    Ok(Look { separator, title: title.map(|line| line.trim_end().to_owned()).collect() })
}

/// A row with typing mistakes, or with another separator than the rest, must not pass for a title.
fn is_title(line: &str, separator: char, width: usize) -> bool {
    let numbers = |separator| cells(line, separator).filter(|(_, cell)| number(cell).is_some()).count();
    let count = cells(line, separator).count();
    let is_row = numbers(separator) * 2 >= width
        || count == width && numbers(separator) > 1
        || SEPARATORS.into_iter().any(|other| numbers(other) == width);
    let is_a_year = count == 1 && width > 1 && line.trim_matches(|c: char| !c.is_ascii_digit()).len() == 4;
    is_comment(line) || is_a_year && numbers(separator) == 1 || !is_row && numbers(separator) < count
}

pub(crate) fn read(text: &str) -> Result<Loaded, Error> {
    let (Look { separator, title }, lines) = (look(text)?, filled_lines(text));
    let mut table = Table { separator, ..Table::default() };
    for (number, line) in lines.skip(title.len()).filter(|(_, line)| !is_comment(line)) {
        table.push_row(line, number)?;
    }
    let Table { rows, has_flips, .. } = table;
    let (width, height) = (rows.first().ok_or_else(no_table)?.len(), rows.len());
    let mut loaded =
        Loaded::new(Map::from_fn(width as i32, height as i32, |pos| rows[pos.y as usize][pos.x as usize])?);
    if has_flips {
        loaded.notes.push("Tiled's flip bits are not map data, and were passed over".to_owned());
    }
    if let Some(first) = title.first() {
        let more = if title.len() > 1 { format!(" and {} more", title.len() - 1) } else { String::new() };
        loaded.notes.push(format!(
            "the line {:?}{more} above the tiles was taken for a title",
            format!("{first:.40}")
        ));
    }
    loaded.style.habits = Habits::Csv(Look { separator, title });
    Ok(loaded)
}

/// The separator and the number of cells, from the last line of numbers near the top: a title comes first.
fn shape<'a>(lines: impl Iterator<Item = &'a str>) -> Result<(char, usize), Error> {
    let is_numeric =
        |c: char| c.is_ascii_digit() || is_padding(c) || SEPARATORS.contains(&c) || "+-.eE".contains(c);
    let near_top = lines.take(MAX_TITLE_LINES + 1).filter(|line| !is_comment(line));
    let sample = near_top
        .filter(|line| line.contains(|c: char| c.is_ascii_digit()))
        .max_by_key(|line| line.chars().all(is_numeric));
    let sample = sample.ok_or_else(no_table)?;
    let numbers =
        |&separator: &char| cells(sample, separator).filter(|(_, cell)| number(cell).is_some()).count();
    let separator = SEPARATORS.into_iter().rev().max_by_key(numbers).unwrap_or(',');
    Ok((separator, cells(sample, separator).count()))
}

fn no_table() -> Error {
    Error::damaged(format!("the file holds no table of tile ids in its first {MAX_TITLE_LINES} lines"))
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"'
}

/// As `np.savetxt` writes its header and footer.
fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}

/// The cells of a line that hold something, each with its column.
fn cells(line: &str, separator: char) -> impl Iterator<Item = (usize, &str)> {
    let mut is_quoted = false;
    let cells = line.split(move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == separator || separator == SPACE && c.is_whitespace())
    });
    let cells = cells.map(|cell| cell.trim_matches(is_padding));
    cells
        .filter(move |cell| separator != SPACE || !cell.is_empty())
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
}

fn number(cell: &str) -> Option<f64> {
    match cell.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        _ => cell.parse().or_else(|_| cell.replacen(',', ".", 1).parse()).ok(),
    }
}

#[derive(Default)]
struct Table {
    separator: char,
    /// A spreadsheet may have empty columns on the left.
    first_column: Option<usize>,
    rows: Vec<Vec<Tile>>,
    has_flips: bool,
}

impl Table {
    fn push_row(&mut self, line: &str, line_number: usize) -> Result<(), Error> {
        let mut row = Vec::with_capacity(self.rows.first().map_or(0, Vec::len));
        for (column, cell) in cells(line, self.separator) {
            let pos = Pos::new(row.len() as i32, self.rows.len() as i32);
            let is_in_place = column == *self.first_column.get_or_insert(column) + row.len();
            let Some(tile) = self.tile(cell).filter(|_| is_in_place) else {
                let before = &line[..cell.as_ptr().addr() - line.as_ptr().addr()];
                return Err(self
                    .fault(line, cell, pos, is_in_place)
                    .at(Some((line_number, before.chars().count() + 1))));
            };
            row.push(tile);
            if row.len() > MAX_SIDE as usize {
                checked_size(cells(line, self.separator).count() as u64, 1 + self.rows.len() as u64)?;
            }
        }
        let width = self.rows.first().map_or(row.len(), Vec::len);
        if row.len() != width {
            let message = format!("this row has {} cells, but the first has {width}", row.len());
            return Err(Error::damaged(message).at(Some((line_number, 1))));
        }
        self.rows.push(row);
        checked_size(width as u64, self.rows.len() as u64).map(drop)
    }

    fn fault(&self, line: &str, cell: &str, pos: Pos, is_in_place: bool) -> Error {
        let numbers = || cells(line, self.separator).filter_map(|(_, cell)| number(cell));
        let counts_up = numbers().count() > Tile::ALL.len()
            && numbers().zip(numbers().skip(1)).all(|(a, b)| b == a + 1.0);
        if self.rows.is_empty() && counts_up {
            return Error::damaged(
                "the first row numbers the columns; save the table without a header and an index",
            );
        }
        let value = if is_in_place {
            format!("{:?}", cell.chars().take(30).collect::<String>())
        } else {
            "the empty cell".to_owned()
        };
        Error::not_a_tile(value, pos, EXPECTED_IDS)
    }

    /// Tiled writes -1 for an erased cell, and leaves flip bits in the ids, which may make them negative.
    fn tile(&mut self, cell: &str) -> Option<Tile> {
        let value = number(cell).filter(|&value| value == value as i64 as f64)? as i64;
        if value == -1 {
            return Some(Tile::Void);
        }
        let bits = u32::try_from(value).ok().or_else(|| Some(i32::try_from(value).ok()?.cast_unsigned()))?;
        self.has_flips |= bits & FLIP_BITS != 0;
        Tile::from_id((bits & !FLIP_BITS).try_into().ok()?)
    }
}

pub(crate) fn write(map: &Map, look: &Look, out: &mut dyn Write) -> io::Result<()> {
    look.title.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let mut line = Vec::new();
    for y in 0..map.height() {
        line.clear();
        line.extend(
            (0..map.width()).flat_map(|x| [b'0' + map.tile(Pos::new(x, y)).id(), look.separator as u8]),
        );
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
