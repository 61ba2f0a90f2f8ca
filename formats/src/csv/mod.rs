//! Tile ids as a table, one row for each y, as Tiled, spreadsheets and `np.savetxt` write them.

mod cells;
mod read;
mod table;
mod write;

pub(crate) use read::read;
pub(crate) use write::{updated, write};

use crate::error::Error;

/// The lines above the tiles.
pub(crate) fn title(text: &str) -> Result<Vec<&str>, Error> {
    Ok(table::Table::find(text)?.title)
}
