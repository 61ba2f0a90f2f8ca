//! Arithmetic on places, and on steps of one tile.

use formats::{Pos, Rect};

pub(super) fn middle(rect: Rect) -> Pos {
    rect.min + Pos::new(rect.width() / 2, rect.height() / 2)
}

pub(in crate::editing) fn steps_between(a: Pos, b: Pos) -> i32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

pub(super) fn times(step: Pos, count: i32) -> Pos {
    Pos::new(step.x * count, step.y * count)
}

pub(super) fn dot(a: Pos, b: Pos) -> i32 {
    a.x * b.x + a.y * b.y
}

/// The step of one tile that is most like an offset.
pub(super) fn main_step(by: Pos) -> Pos {
    if by.x.abs() >= by.y.abs() { Pos::new(by.x.signum(), 0) } else { Pos::new(0, by.y.signum()) }
}

/// The step to the right or down that crosses this one.
pub(super) fn across(step: Pos) -> Pos {
    Pos::new(step.y.abs(), step.x.abs())
}
