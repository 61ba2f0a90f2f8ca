//! One use of the rooms tool. What it means follows from the tool's mode, and from what it starts on.

use formats::Pos;

use super::edit::{Attempt, Refusal};
use super::part::{Part, PartKind};
use super::relocating::{self, Change};
use super::space::{Plan, Space};
use super::{connecting, duplicating, partition, sliding};
use crate::editing::area::Area;
use crate::editing::keys::Keys;
use crate::editing::tools::toolbox::{RoomMode, Toolbox};
use crate::naming::with_article;

/// What a drag from here does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Nothing,
    /// Nothing either, because the floor here is past the limits.
    TooLarge,
    Move,
    Duplicate,
    /// With the sides that move.
    Resize(Pos),
    Connect,
    Split,
    Merge,
}

#[derive(Debug)]
pub struct RoomDrag {
    pub grip: Grip,
    /// What it began on.
    pub part: Option<Part>,
    start: Pos,
}

impl RoomDrag {
    pub(in crate::editing) fn begin(
        plan: Plan,
        toolbox: &Toolbox,
        selected: Option<&Part>,
        start: Pos,
        keys: Keys,
    ) -> RoomDrag {
        let mode = if keys.shift && toolbox.room_mode == RoomMode::Move {
            RoomMode::Connect
        } else {
            toolbox.room_mode
        };
        let handle = selected
            .filter(|_| mode == RoomMode::Move)
            .and_then(|room| room.handle_near(start, toolbox.slack));
        if let Some(handle) = handle {
            return RoomDrag { grip: Grip::Resize(handle.side), part: selected.cloned(), start };
        }
        // A wall that two rooms share is the selected one's.
        let own_wall =
            selected.filter(|room| room.area.contains(start) && !plan.map.tile(start).is_walkable());
        let part = own_wall.cloned().or_else(|| Part::at(plan, start));
        let grip = match (&part, mode) {
            (_, RoomMode::Merge) => Grip::Merge,
            (None, _) if plan.map.tile(start).is_walkable() => Grip::TooLarge,
            (None, _) => Grip::Nothing,
            (Some(_), RoomMode::Connect) => Grip::Connect,
            (Some(_), RoomMode::Split) => Grip::Split,
            (Some(part), RoomMode::Move) if keys.control && part.kind == PartKind::Room => Grip::Duplicate,
            (Some(part), RoomMode::Move) => part.sides_at(start).map_or(Grip::Move, Grip::Resize),
        };
        RoomDrag { grip, part, start }
    }

    /// What it would do if it ended here. With none, it only selects what it began on.
    pub(in crate::editing) fn reach(
        &self,
        plan: Plan,
        toolbox: &Toolbox,
        end: Pos,
        keys: Keys,
    ) -> Option<Attempt> {
        let (by, may_grow, width) = (end - self.start, toolbox.grows_map, toolbox.corridor_width);
        if self.grip == Grip::Merge {
            return self.merge(plan, end);
        }
        let part = self.part.as_ref()?;
        match self.grip {
            Grip::Split => {
                let room = Space::at(plan.map, self.start)?;
                let along = match by {
                    Pos::ZERO => partition::ways_across(&room)[usize::from(keys.shift)],
                    Pos { x, y } if x.abs() >= y.abs() => Pos::new(1, 0),
                    _ => Pos::new(0, 1),
                };
                Some(partition::split(plan, &room, self.start, along, width))
            }
            _ if by == Pos::ZERO => None,
            Grip::Move => match part.kind {
                PartKind::Room => Some(relocating::relocate(plan, part.tile, Change::Move(by), may_grow)),
                PartKind::Corridor => sliding::move_corridor(plan, part.tile, by),
                PartKind::Door => Some(sliding::move_door(plan, &part.area, self.start, end)),
            },
            Grip::Resize(side) if side.x * by.x == 0 && side.y * by.y == 0 => None,
            Grip::Resize(side) => {
                let by = Pos::new(by.x * side.x.abs(), by.y * side.y.abs());
                Some(relocating::relocate(plan, part.tile, Change::Resize { side, by }, may_grow))
            }
            Grip::Duplicate => Some(duplicating::duplicate(plan, part.tile, Some(by), may_grow)),
            Grip::Connect => {
                let to = Part::at(plan, end).map_or(end, |other| other.tile);
                Some(connecting::connect(plan, part.tile, to, width))
            }
            Grip::Nothing | Grip::TooLarge | Grip::Merge => None,
        }
    }

    /// By a drag from one room to the other, or by a click on what parts them.
    fn merge(&self, plan: Plan, end: Pos) -> Option<Attempt> {
        let rooms = if end == self.start {
            partition::rooms_parted_at(plan, end)?
        } else {
            match [self.start, end].map(|pos| Space::at(plan.map, pos)) {
                [Some(first), Some(second)] if first != second => [first, second],
                _ => return Some(Err(Refusal::new("Drag from one room into another", Area::default()))),
            }
        };
        Some(partition::merge(plan, &rooms))
    }

    /// How to go on from here.
    pub fn hint(&self) -> Option<String> {
        if self.grip == Grip::TooLarge {
            return Some("This floor is too large, or has too many doors, to be taken whole".to_owned());
        }
        let Part { kind, noun, .. } = self.part.as_ref()?;
        let the = with_article(noun);
        Some(match (self.grip, kind) {
            (Grip::Move, PartKind::Room) => {
                format!("Drag to move {the}, or its wall to resize it. Shift+drag connects; Ctrl+drag copies")
            }
            (Grip::Move, PartKind::Corridor) => {
                "Drag the corridor sideways, or click it and press Delete".to_owned()
            }
            (Grip::Move, PartKind::Door) => "Drag the door along its wall".to_owned(),
            (Grip::Resize(_), _) => format!("Drag to resize {the}"),
            (Grip::Duplicate, _) => format!("Drag out a copy of {the}"),
            (Grip::Connect, _) => format!("Drag from {the} to another room"),
            (Grip::Nothing | Grip::TooLarge | Grip::Split | Grip::Merge, _) => return None,
        })
    }
}
