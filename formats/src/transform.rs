//! Moving, flipping and turning places on the grid. Everything that has a place goes through this.

use crate::geometry::{Pos, Rect};

/// A flip or a quarter turn about the tile at (0, 0), then a shift.
///
/// ```
/// use formats::{Pos, Transform};
///
/// let turned_then_moved = Transform::CLOCKWISE.then(Transform::shift(Pos::new(10, 0)));
/// assert_eq!(turned_then_moved.pos(Pos::new(2, 0)), Pos::new(10, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// What a step to the right becomes.
    right: Pos,
    /// What a step down becomes.
    down: Pos,
    offset: Pos,
}

const RIGHT: Pos = Pos::new(1, 0);
const LEFT: Pos = Pos::new(-1, 0);
const DOWN: Pos = Pos::new(0, 1);
const UP: Pos = Pos::new(0, -1);

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Transform = Transform::turning(RIGHT, DOWN);
    /// Swaps left and right.
    pub const FLIP_LEFT_RIGHT: Transform = Transform::turning(LEFT, DOWN);
    /// Swaps top and bottom.
    pub const FLIP_UP_DOWN: Transform = Transform::turning(RIGHT, UP);
    /// Swaps x and y.
    pub const TRANSPOSE: Transform = Transform::turning(DOWN, RIGHT);
    /// A quarter turn, as seen on the screen.
    pub const CLOCKWISE: Transform = Transform::turning(DOWN, LEFT);
    /// A quarter turn the other way.
    pub const ANTICLOCKWISE: Transform = Transform::turning(UP, RIGHT);

    const fn turning(right: Pos, down: Pos) -> Transform {
        Transform { right, down, offset: Pos::ZERO }
    }

    /// Moves everything by an offset.
    pub const fn shift(by: Pos) -> Transform {
        Transform { offset: by, ..Transform::IDENTITY }
    }

    /// This one, and after it `next`.
    #[must_use]
    pub fn then(self, next: Transform) -> Transform {
        Transform {
            right: next.direction(self.right),
            down: next.direction(self.down),
            offset: next.pos(self.offset),
        }
    }

    /// Where a tile goes.
    pub fn pos(self, pos: Pos) -> Pos {
        self.direction(pos) + self.offset
    }

    /// Where a rectangle's tiles go. It must not be empty.
    pub fn rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.pos(rect.min), self.pos(rect.max - Pos::new(1, 1)))
    }

    /// What a step or a facing becomes: it turns, but does not move.
    pub fn direction(self, step: Pos) -> Pos {
        Pos::new(self.right.x * step.x + self.down.x * step.y, self.right.y * step.x + self.down.y * step.y)
    }

    pub(crate) fn swaps_axes(self) -> bool {
        self.right.x == 0
    }
}
