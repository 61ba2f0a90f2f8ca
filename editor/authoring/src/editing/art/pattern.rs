//! What the art brush holds: one tile, or a block of them.

use formats::{ArtGrid, ArtTile, Pos, Rect, Transform};

/// Of a block that is picked up from a map.
const LONGEST_SIDE: i32 = 128;

/// Its empty cells leave the map as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// From (0, 0), and never empty.
    cells: ArtGrid,
    size: Pos,
}

impl Pattern {
    /// A block of a tileset that has so many columns.
    pub fn of_tileset(name: &str, columns: u32, block: Rect) -> Option<Pattern> {
        let mut cells = ArtGrid::default();
        cells.paint(block, |pos| ArtTile::new(name, pos.y as u32 * columns + pos.x as u32));
        Pattern::cut_from(&cells, block)
    }

    /// None if nothing is painted there.
    pub(super) fn cut_from(cells: &ArtGrid, area: Rect) -> Option<Pattern> {
        let area = area.intersection(Rect::new(area.min, LONGEST_SIDE, LONGEST_SIDE));
        let cells = cells.reframed(area);
        (!cells.is_empty()).then(|| Pattern { cells, size: area.max - area.min })
    }

    pub fn cells(&self) -> &ArtGrid {
        &self.cells
    }

    pub fn size(&self) -> Pos {
        self.size
    }

    #[must_use]
    pub fn turned(&self, turn: Transform) -> Pattern {
        let frame = turn.rect(Rect::new(Pos::ZERO, self.size.x, self.size.y));
        Pattern {
            cells: self.cells.transformed(turn.then(Transform::shift(-frame.min))),
            size: frame.max - frame.min,
        }
    }

    /// With another to its right, as one more variant. A tile that is there twice is twice as likely.
    #[must_use]
    pub fn followed_by(&self, next: &Pattern) -> Pattern {
        let mut cells = self.cells.clone();
        cells.overlay(&next.cells, Rect::new(Pos::ZERO, next.size.x, next.size.y), Pos::new(self.size.x, 0));
        Pattern { cells, size: Pos::new(self.size.x + next.size.x, self.size.y.max(next.size.y)) }
    }

    /// The pattern repeats without end.
    pub(super) fn tile_at(&self, pos: Pos) -> Option<ArtTile<'_>> {
        self.cells.get(Pos::new(pos.x.rem_euclid(self.size.x), pos.y.rem_euclid(self.size.y)))
    }
}
