//! The part of a map that new rooms may be built on, and where they must meet the rooms that are there.

use formats::{Pos, Rect};

/// A set of tiles of any shape, which says at once whether it holds a rectangle.
pub struct Ground {
    bounds: Rect,
    /// Rooms stay in here where they can.
    pub(super) home: Rect,
    /// For each corner of the grid, how many open tiles lie above it and to its left.
    open_before: Vec<u32>,
}

impl Ground {
    pub fn new(bounds: Rect, home: Rect, is_open: impl Fn(Pos) -> bool) -> Ground {
        let corners = (bounds.width() as usize + 1) * (bounds.height() as usize + 1);
        let mut ground = Ground { bounds, home, open_before: vec![0; corners] };
        for pos in bounds.positions() {
            let [above, left, both] =
                [Pos::new(1, 0), Pos::new(0, 1), Pos::ZERO].map(|by| ground.before(pos + by));
            let corner = ground.index(pos + Pos::new(1, 1));
            ground.open_before[corner] = above + left - both + u32::from(is_open(pos));
        }
        ground
    }

    fn index(&self, corner: Pos) -> usize {
        let corner = corner - self.bounds.min;
        corner.x as usize * (self.bounds.height() as usize + 1) + corner.y as usize
    }

    fn before(&self, corner: Pos) -> u32 {
        self.open_before[self.index(corner)]
    }

    pub(super) fn open_tiles(&self) -> u32 {
        self.before(self.bounds.max)
    }

    pub(super) fn holds(&self, area: Rect) -> bool {
        let Rect { min, max } = area;
        let open = || {
            self.before(max) + self.before(min)
                - self.before(Pos::new(min.x, max.y))
                - self.before(Pos::new(max.x, min.y))
        };
        self.bounds.contains(min)
            && self.bounds.contains(max - Pos::new(1, 1))
            && open() == (area.width() * area.height()) as u32
    }
}

/// The places from which corridors will be dug to the new rooms.
#[derive(Clone, Debug, Default)]
pub struct CorridorStarts {
    /// To the first room. With none, that room is the start.
    pub entry: Option<Pos>,
    /// To the last room, from the way on to the goal.
    pub exit: Option<Pos>,
    /// Each to whichever room is nearest.
    pub others: Vec<Pos>,
    /// Whether the last room is the boss's.
    pub needs_boss: bool,
}

/// Steps from a place to the nearest tile of an area, through whatever is between.
pub fn gap(area: Rect, pos: Pos) -> i32 {
    let across = (area.min.x - pos.x).max(pos.x + 1 - area.max.x).max(0);
    let down = (area.min.y - pos.y).max(pos.y + 1 - area.max.y).max(0);
    across + down
}
