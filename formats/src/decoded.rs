//! What each format's reader gives back.

use crate::dtype::Dtype;
use crate::geometry::Pos;
use crate::map::Map;

pub(crate) struct Decoded {
    pub(crate) map: Map,
    /// What the reader passed over or assumed.
    pub(crate) notes: Vec<String>,
    /// What else the file holds, in words, which only saving over that same file keeps.
    pub(crate) unread: Vec<String>,
    /// Of a `.npy` file.
    pub(crate) dtype: Dtype,
    /// Of a RON file, a line each.
    pub(crate) comments: Vec<String>,
    pub(crate) row_starts: RowStarts,
    /// Which of a Tiled file's tile layers is the map.
    pub(crate) layer: usize,
    /// Whether it is our JSON, or a Tiled or LDtk file that is marked as ours.
    pub(crate) is_export: bool,
}

impl Decoded {
    pub(crate) fn new(map: Map) -> Decoded {
        Decoded {
            map,
            notes: Vec::new(),
            unread: Vec::new(),
            dtype: Dtype::default(),
            comments: Vec::new(),
            row_starts: RowStarts::default(),
            layer: 0,
            is_export: false,
        }
    }
}

/// The line and column of each row's first tile, in a file that draws the map as text.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowStarts(pub(crate) Vec<(usize, usize)>);

impl RowStarts {
    pub(crate) fn line_and_column(&self, pos: Pos) -> Option<(usize, usize)> {
        let &(line, column) = self.0.get(usize::try_from(pos.y).ok()?)?;
        Some((line, column + usize::try_from(pos.x).ok()?))
    }
}
