//! The cells of one line of a table, and the tiles that they stand for.

use crate::tile::{TILED_FLIP_BITS, Tile};

/// Stands for any run of white space.
pub(super) const SPACE: char = ' ';
/// Of those that fit a table equally well the first is taken, because a comma may be a decimal mark.
pub(super) const SEPARATORS: [char; 5] = [';', '\t', '|', ',', SPACE];

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"'
}

/// Every cell, blank or not, with its quotes and spaces.
pub(super) fn padded_cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let cells = line.split(move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == separator || separator == SPACE && c.is_whitespace())
    });
    cells.filter(move |cell| separator != SPACE || !cell.trim_matches(is_padding).is_empty())
}

/// The cells that hold something, each with its column.
pub(super) fn filled_cells(line: &str, separator: char) -> impl Iterator<Item = (usize, &str)> {
    let cells = padded_cells(line, separator).map(|cell| cell.trim_matches(is_padding));
    cells.enumerate().filter(|(_, cell)| !cell.is_empty())
}

pub(super) fn numbers(line: &str, separator: char) -> impl Iterator<Item = f64> {
    filled_cells(line, separator).filter_map(|(_, cell)| number(cell))
}

fn number(cell: &str) -> Option<f64> {
    match cell.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        _ => cell.parse().or_else(|_| cell.replacen(',', ".", 1).parse()).ok(),
    }
}

/// The cell's tile, and whether it has flip bits. Tiled writes -1 for an erased cell, and leaves flip bits
/// in the ids, which may make them negative.
pub(super) fn tile(cell: &str) -> Option<(Tile, bool)> {
    let value = number(cell).filter(|&value| value == value as i64 as f64)? as i64;
    if value == -1 {
        return Some((Tile::Void, false));
    }
    let bits = u32::try_from(value).ok().or_else(|| Some(i32::try_from(value).ok()?.cast_unsigned()))?;
    let tile = Tile::from_id((bits & !TILED_FLIP_BITS).try_into().ok()?)?;
    Some((tile, bits & TILED_FLIP_BITS != 0))
}
