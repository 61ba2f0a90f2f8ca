//! A map's rooms and doors. They follow from its tiles, so they are written for an engine and never read.

use std::collections::BTreeMap;

use crate::details::{Details, RoomDetails};
use crate::geometry::{Pos, Rect};

/// Rooms and doors are numbered from 1, in the order of these lists.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub rooms: Vec<SurveyedRoom>,
    pub doors: Vec<SurveyedDoor>,
    /// The room that each object stands in, by the object's id.
    pub rooms_of_objects: BTreeMap<String, u32>,
}

#[derive(Clone, Debug)]
pub struct SurveyedRoom {
    pub kind: &'static str,
    pub bounds: Rect,
    pub area: u32,
    /// The tile that its details are under, or if it has none, any of its floor.
    pub anchor: Pos,
    pub neighbours: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct SurveyedDoor {
    pub bounds: Rect,
    pub tiles: Vec<Pos>,
    pub rooms: Vec<u32>,
}

/// A room, details that belong to none, or a room with its details.
pub(crate) struct RoomEntry<'a> {
    pub(crate) anchor: Pos,
    /// With its number.
    pub(crate) room: Option<(u32, &'a SurveyedRoom)>,
    pub(crate) details: Option<&'a RoomDetails>,
}

impl Survey {
    /// The rooms in order, and then the details that are left over.
    pub(crate) fn room_entries<'a>(&'a self, details: &'a Details) -> Vec<RoomEntry<'a>> {
        let mut left: BTreeMap<Pos, &RoomDetails> = details.rooms.iter().map(|(&at, it)| (at, it)).collect();
        let mut entries = Vec::new();
        for (number, room) in (1..).zip(&self.rooms) {
            let details = left.remove(&room.anchor);
            entries.push(RoomEntry { anchor: room.anchor, room: Some((number, room)), details });
        }
        let stray = |(anchor, details)| RoomEntry { anchor, room: None, details: Some(details) };
        entries.extend(left.into_iter().map(stray));
        entries
    }
}

impl RoomEntry<'_> {
    /// Whether the map lists it with nothing set, which a file must tell from its not being listed.
    pub(crate) fn is_blank(&self) -> bool {
        self.details == Some(&RoomDetails::default())
    }
}
