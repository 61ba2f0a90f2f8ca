//! What the pointer can take hold of: a room, a corridor or a door; and what keys do to the one that is selected.

use formats::{Map, Pos, Rect, Tile, Transform};

use super::edit::{Attempt, Refusal};
use super::geometry::{across, middle, steps_between, times};
use super::link::Link;
use super::relocating::{self, Change};
use super::space::{MAX_DOORS, Plan, Space, is_open};
use super::{duplicating, removing, sliding};
use crate::editing::area::Area;
use crate::editing::doors::door_at;

/// A pillar is part of its room. Floor is looked for this far from one.
const MAX_PILLAR_REACH: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Room,
    Corridor,
    Door,
}

/// A place on a room's wall by which it is resized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    pub at: Pos,
    /// The sides that it moves: -1 for the left or the top, and 1 for the right or the bottom.
    pub side: Pos,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub kind: PartKind,
    /// A room's includes its walls, and a corridor's its doors.
    pub area: Area,
    /// "Nave", "corridor".
    pub noun: String,
    /// A room's.
    pub handles: Vec<Handle>,
    /// A tile of its floor or its door, by which it is found again.
    pub tile: Pos,
}

impl Part {
    pub(in crate::editing) fn at(plan: Plan, pos: Pos) -> Option<Part> {
        let map = plan.map;
        let plain = |kind, area, noun: &str| Part {
            kind,
            area,
            noun: noun.to_owned(),
            handles: Vec::new(),
            tile: pos,
        };
        match map.tile(pos) {
            Tile::Void => None,
            Tile::Door => Some(plain(PartKind::Door, door_at(map, pos), "door")),
            tile if is_open(tile) => match Link::at(plan, pos) {
                Some(link) => Some(plain(PartKind::Corridor, link.tiles(), "corridor")),
                None => {
                    let room = Space::at(map, pos).filter(|room| room.doors(map).len() <= MAX_DOORS)?;
                    Some(Part::room(map, &room, pos))
                }
            },
            _ => {
                let near = Area::from(Rect::new(pos, 1, 1).grown(MAX_PILLAR_REACH));
                let part = Part::at(plan, near.filtered(|pos| is_open(map.tile(pos))).nearest(pos)?)?;
                (part.area.contains(pos) || part.area.grown(1).contains(pos)).then_some(part)
            }
        }
    }

    fn room(map: &Map, room: &Space, tile: Pos) -> Part {
        let area = room.inside(map).grown(1);
        let frame = area.bounds();
        let handle = |side: Pos| {
            let place =
                |side: i32, min: i32, middle: i32, max: i32| [min, middle, max - 1][(side + 1) as usize];
            let x = place(side.x, frame.min.x, middle(frame).x, frame.max.x);
            let at = Pos::new(x, place(side.y, frame.min.y, middle(frame).y, frame.max.y));
            // The middle of a wall is where a door usually is, which is dragged too.
            let is_clear = |&pos: &Pos| pos.surroundings().iter().all(|&pos| map.tile(pos) != Tile::Door);
            let aside = (0..frame.width().max(frame.height())).map(|count| at - times(across(side), count));
            let mut aside = aside.filter(|&pos| frame.contains(pos) && (side.x == 0 || side.y == 0));
            Handle { at: aside.find(is_clear).unwrap_or(at), side }
        };
        let handles = Pos::ZERO.surroundings().map(handle).into();
        Part { kind: PartKind::Room, area, noun: room.noun(map), handles, tile }
    }

    /// The nearest that is at most `slack` tiles off.
    pub(in crate::editing) fn handle_near(&self, pos: Pos, slack: i32) -> Option<Handle> {
        let reach = Rect::new(pos, 1, 1).grown(slack);
        let near = self.handles.iter().filter(|handle| reach.contains(handle.at));
        near.min_by_key(|handle| steps_between(handle.at, pos)).copied()
    }

    /// The sides that dragging this tile of a room's wall would move.
    pub(super) fn sides_at(&self, pos: Pos) -> Option<Pos> {
        let frame = self.area.bounds();
        let side = |at: i32, min: i32, max: i32| i32::from(at == max - 1) - i32::from(at == min);
        let sides = Pos::new(side(pos.x, frame.min.x, frame.max.x), side(pos.y, frame.min.y, frame.max.y));
        (self.kind == PartKind::Room && sides != Pos::ZERO).then_some(sides)
    }

    /// None if that does nothing to it.
    pub(in crate::editing) fn perform(&self, plan: Plan, deed: PartDeed, may_grow: bool) -> Option<Attempt> {
        let tile = self.tile;
        let only_rooms =
            |done: &str| Err(Refusal::new(format!("Only a room can be {done}"), Area::default()));
        Some(match (self.kind, deed) {
            (PartKind::Room, PartDeed::Delete) => {
                Ok(removing::delete_room(plan, &Space::at(plan.map, tile)?))
            }
            (PartKind::Room, PartDeed::Duplicate) => duplicating::duplicate(plan, tile, None, may_grow),
            (PartKind::Room, PartDeed::Nudge(by)) => {
                relocating::relocate(plan, tile, Change::Nudge(by), may_grow)
            }
            (PartKind::Room, PartDeed::Turn(turn)) => {
                relocating::relocate(plan, tile, Change::Turn(turn), may_grow)
            }
            (PartKind::Corridor, PartDeed::Nudge(by)) => sliding::move_corridor(plan, tile, by)?,
            (PartKind::Door, PartDeed::Nudge(by)) => sliding::move_door(plan, &self.area, tile, tile + by),
            (_, PartDeed::Delete) => Ok(match Link::at(plan, tile) {
                Some(link)
                    if self.kind == PartKind::Corridor
                        || link.ends.iter().any(|end| end.door == self.area) =>
                {
                    removing::delete_links(plan, vec![link])
                }
                _ => removing::delete_inner_door(plan, &self.area),
            }),
            (_, PartDeed::Duplicate) => only_rooms("duplicated"),
            (_, PartDeed::Turn(_)) => only_rooms("turned"),
        })
    }
}

/// What a key or a button does to the selected part.
#[derive(Clone, Copy, Debug)]
pub(in crate::editing) enum PartDeed {
    Delete,
    Duplicate,
    Nudge(Pos),
    Turn(Transform),
}
