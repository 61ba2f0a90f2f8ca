//! A room: a connected region of floor.

use std::fmt;

use formats::{Pos, Rect};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::grid::Span;

/// The smallest room that is a chamber rather than a passage.
pub const MIN_CHAMBER_AREA: u32 = 50;
pub const TILES_PER_ENEMY: u32 = 120;

/// A room's number, from 1 in scan order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u32);

impl RoomId {
    /// Its place in [`Layout::rooms`](super::Layout::rooms).
    pub fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }

    pub(crate) fn of_region(region: u32) -> RoomId {
        RoomId(region + 1)
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RoomKind {
    Boss,
    Start,
    Chamber,
    Passage,
}

impl RoomKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Room {
    sum_x: u64,
    sum_y: u64,
    area: u32,
    left: u16,
    right: u16,
    top: u16,
    bottom: u16,
    first_y: u16,
    pub(super) touches_spawn: bool,
    pub(super) touches_boss: bool,
}

impl Room {
    /// One that fills these columns from the span's top to its bottom.
    #[inline]
    pub(super) fn rectangle(left: u16, width: u16, Span { top, bottom }: Span) -> Room {
        let (right, area) = (left + width, u64::from(width) * u64::from(bottom - top));
        Room {
            sum_x: area * u64::from(left + right - 1) / 2,
            sum_y: area * u64::from(top + bottom - 1) / 2,
            area: area as u32,
            left,
            right,
            top,
            bottom,
            first_y: top,
            touches_spawn: false,
            touches_boss: false,
        }
    }

    /// Parts must come in scan order.
    #[inline]
    pub(super) fn add(&mut self, part: Room) {
        self.area += part.area;
        self.sum_x += part.sum_x;
        self.sum_y += part.sum_y;
        (self.right, self.top, self.bottom) =
            (part.right, self.top.min(part.top), self.bottom.max(part.bottom));
    }

    pub fn kind(&self) -> RoomKind {
        match self {
            Room { touches_boss: true, .. } => RoomKind::Boss,
            Room { touches_spawn: true, .. } => RoomKind::Start,
            Room { area: MIN_CHAMBER_AREA.., .. } => RoomKind::Chamber,
            _ => RoomKind::Passage,
        }
    }

    pub fn area(&self) -> u32 {
        self.area
    }

    /// The mean of its tiles' coordinates.
    pub fn center(&self) -> [f64; 2] {
        [self.sum_x, self.sum_y].map(|sum| sum as f64 / f64::from(self.area))
    }

    /// The centre as a point of the world, half a tile on from [`center`](Room::center).
    pub fn middle(&self) -> Vec2 {
        Vec2::from(self.center().map(|mean| mean as f32 + 0.5))
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            min: Pos::new(self.left.into(), self.top.into()),
            max: Pos::new(self.right.into(), self.bottom.into()),
        }
    }

    /// Its first tile in scan order.
    pub fn first_tile(&self) -> Pos {
        Pos::new(self.left.into(), self.first_y.into())
    }

    /// Its width, its height and where its first tile is, none of which changes when it is moved.
    pub fn outline(&self) -> [i32; 3] {
        [self.right - self.left, self.bottom - self.top, self.first_y - self.top].map(i32::from)
    }

    /// True for a boss room too, if a spawn is beside its floor.
    pub fn touches_spawn(&self) -> bool {
        self.touches_spawn
    }

    /// The enemies that its area gives it, when the map sets no encounter.
    pub fn default_enemies(&self) -> u32 {
        if self.kind() == RoomKind::Chamber { self.area / TILES_PER_ENEMY } else { 0 }
    }
}
