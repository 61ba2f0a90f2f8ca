//! Finding the table in a text: its separator, its title, and what its blank cells mean.

use super::cells::{self, SEPARATORS, SPACE, filled_cells, is_padding, numbers, padded_cells};
use crate::error::Error;
use crate::tile::Tile;

const MAX_TITLE_LINES: usize = 1000;

pub(super) struct Table<'a> {
    text: &'a str,
    pub(super) separator: char,
    pub(super) title: Vec<&'a str>,
    /// The number of the title's last line, or 0.
    title_end: usize,
    /// In a table that never writes void as a number, blank cells are void. In any other they are padding.
    pub(super) blank_is_void: bool,
}

impl<'a> Table<'a> {
    pub(super) fn find(text: &'a str) -> Result<Table<'a>, Error> {
        let filled_lines = || (1..).zip(text.lines()).filter(|(_, line)| is_filled(line));
        let (separator, width) = shape(filled_lines().map(|(_, line)| line))?;
        let title: Vec<(usize, &str)> = filled_lines()
            .take(MAX_TITLE_LINES)
            .take_while(|(_, line)| is_title(line, separator, width))
            .collect();
        let mut table = Table {
            text,
            separator,
            title_end: title.last().map_or(0, |&(number, _)| number),
            title: title.into_iter().map(|(_, line)| line.trim_end()).collect(),
            blank_is_void: separator != SPACE,
        };
        table.blank_is_void = table.blank_is_void && !table.writes_void() && table.has_blank_cells();
        Ok(table)
    }

    /// The lines that are rows of the map, with their numbers from 1.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let is_row = |line: &str| is_filled(line) || self.blank_is_void && line.contains(self.separator);
        let below_title = (1..).zip(self.text.lines()).skip(self.title_end);
        below_title.filter(move |(_, line)| is_row(line) && !is_comment(line))
    }

    /// The column of the map's left edge: padding may come before it.
    pub(super) fn first_column(&self) -> usize {
        let first_cell = self.rows().find_map(|(_, line)| filled_cells(line, self.separator).next());
        first_cell.filter(|_| !self.blank_is_void).map_or(0, |(column, _)| column)
    }

    fn writes_void(&self) -> bool {
        let mut filled = self.rows().flat_map(|(_, line)| filled_cells(line, self.separator));
        filled.any(|(_, cell)| matches!(cells::tile(cell), Some((Tile::Void, _))))
    }

    fn has_blank_cells(&self) -> bool {
        self.rows().flat_map(|(_, line)| padded_cells(line, self.separator)).any(|cell| !is_filled(cell))
    }
}

fn is_filled(line: &str) -> bool {
    line.contains(|c| !is_padding(c) && !SEPARATORS.contains(&c))
}

/// As `np.savetxt` writes its header and footer.
fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}

/// A row with typing mistakes, or with another separator than the rest, must not pass for a title.
fn is_title(line: &str, separator: char, width: usize) -> bool {
    let (count, numeric) = (filled_cells(line, separator).count(), numbers(line, separator).count());
    let is_row = numeric * 2 >= width
        || count == width && numeric > 1
        || SEPARATORS.into_iter().any(|other| numbers(line, other).count() == width);
    let is_a_year = count == 1 && width > 1 && line.trim_matches(|c: char| !c.is_ascii_digit()).len() == 4;
    is_comment(line) || is_a_year && numeric == 1 || !is_row && numeric < count
}

/// The separator and the number of filled cells, from a line of numbers near the top.
fn shape<'a>(lines: impl Iterator<Item = &'a str>) -> Result<(char, usize), Error> {
    let is_numeric =
        |c: char| c.is_ascii_digit() || is_padding(c) || SEPARATORS.contains(&c) || "+-.eE".contains(c);
    let near_top = lines.take(MAX_TITLE_LINES + 1).filter(|line| !is_comment(line));
    // Of equals the last is taken, since a title comes first.
    let sample = near_top
        .filter(|line| line.contains(|c: char| c.is_ascii_digit()))
        .max_by_key(|line| line.chars().all(is_numeric))
        .ok_or_else(no_table)?;
    let fit = |&separator: &char| {
        (numbers(sample, separator).count(), separator != SPACE && sample.contains(separator))
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(',');
    Ok((separator, filled_cells(sample, separator).count()))
}

pub(super) fn no_table() -> Error {
    Error::damaged(format!("the file holds no table of tile ids in its first {MAX_TITLE_LINES} lines"))
}
