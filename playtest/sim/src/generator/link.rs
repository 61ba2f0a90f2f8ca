//! A straight way between two rooms that face each other.

use formats::{Pos, Rect};
use level::layout::MIN_CHAMBER_AREA;

use super::outline::RoomOutline;

pub(super) const CORRIDOR_WIDTH: i32 = 3;
/// The farthest that a tunnel's floor strays from its lane.
pub(super) const TUNNEL_REACH: i32 = 4;
/// Two doors with floor between them.
pub(super) const MIN_GAP: i32 = 3;
/// Any longer, and the floor between the doors would count as a chamber.
pub(super) const MAX_GAP: i32 = (MIN_CHAMBER_AREA as i32 - 1) / CORRIDOR_WIDTH + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub(super) fn of(step: Pos) -> Axis {
        if step.y == 0 { Axis::Across } else { Axis::Down }
    }

    /// Turns x and y into along and aside, or back.
    pub(super) fn turned(self, pos: Pos) -> Pos {
        match self {
            Axis::Across => pos,
            Axis::Down => Pos::new(pos.y, pos.x),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RoomLink {
    /// The room at its left or top, and the other.
    pub(super) ends: [RoomOutline; 2],
    pub(super) axis: Axis,
    /// The row or column that it follows.
    pub(super) lane: i32,
}

impl RoomLink {
    pub(super) fn between(a: RoomOutline, b: RoomOutline) -> Option<RoomLink> {
        [Axis::Across, Axis::Down].into_iter().find_map(|axis| {
            let ends = if axis.turned(a.center).x < axis.turned(b.center).x { [a, b] } else { [b, a] };
            let [(first_low, first_high), (second_low, second_high)] = ends.map(|room| {
                let (middle, leeway) = (axis.turned(room.center).y, room.leeway(axis.turned(room.reach).y));
                (middle - leeway, middle + leeway)
            });
            let (low, high) = (first_low.max(second_low), first_high.min(second_high));
            // A door looks best in the middle of the shorter wall.
            let narrower = if axis.turned(a.reach).y < axis.turned(b.reach).y { a } else { b };
            let link = RoomLink { ends, axis, lane: axis.turned(narrower.center).y.max(low).min(high) };
            let (first, last) = link.gap();
            (low <= high && (MIN_GAP..=MAX_GAP).contains(&(last - first + 1))).then_some(link)
        })
    }

    /// The first and last steps along it that are outside both rooms' bounds.
    pub(super) fn gap(self) -> (i32, i32) {
        let [first, second] = self.ends;
        let along = |pos| self.axis.turned(pos).x;
        (along(first.center + first.reach) + 1, along(second.center - second.reach) - 1)
    }

    /// The steps along it at which its ends have their doors. A hall has one in its wall. A cave has none of its
    /// own, and two caves share one half way.
    pub(super) fn doors(self) -> [i32; 2] {
        let (first, last) = self.gap();
        match self.ends.map(RoomOutline::is_cave) {
            [false, false] => [first, last],
            [false, true] => [first; 2],
            [true, false] => [last; 2],
            [true, true] => [(first + last) / 2; 2],
        }
    }

    /// The middle tile of the first door, and of the last, for one who walks it in this direction.
    pub(super) fn door_tiles(self, heading: Pos) -> [Pos; 2] {
        let [first, last] = self.doors().map(|along| self.axis.turned(Pos::new(along, self.lane)));
        if self.axis.turned(heading).x > 0 { [first, last] } else { [last, first] }
    }

    pub(super) fn moved(self, by: Pos) -> RoomLink {
        RoomLink {
            ends: self.ends.map(|end| end.moved(by)),
            lane: self.lane + self.axis.turned(by).y,
            ..self
        }
    }

    /// The tiles between the rooms that its floor and walls may take.
    pub(super) fn footprint(self) -> Rect {
        let is_tunnel = self.ends.iter().any(|room| room.is_cave());
        let aside = 1 + if is_tunnel { TUNNEL_REACH } else { CORRIDOR_WIDTH / 2 };
        let (first, last) = self.gap();
        let corner = |along, aside| self.axis.turned(Pos::new(along, aside));
        Rect::spanning(corner(first, self.lane - aside), corner(last, self.lane + aside))
    }
}
