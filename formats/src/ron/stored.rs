//! A RON map as it is stored. Version 2 adds `kit`, `boss`, `seed`, `objects`, `notes`, `layers`, a room's `theme`,
//! `target` and `pinned`, and a kit's species to version 1.

use serde::Deserialize;

use super::layers::StoredLayer;
use super::notes::{self, StoredNote};
use super::stored_encounter::StoredEncounter;
use super::stored_object::{self, StoredObject};
use crate::details::{Details, RoomDetails};
use crate::difficulty_target::DifficultyTarget;
use crate::error::Error;
use crate::geometry::Pos;
use crate::overrides;

#[derive(Deserialize)]
#[serde(rename = "Map")]
pub(super) struct Versioned {
    pub(super) version: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub(super) struct StoredMap {
    pub(super) version: u32,
    name: Option<String>,
    mode: Option<String>,
    kit: Option<String>,
    boss: Option<String>,
    seed: Option<u64>,
    #[serde(default)]
    rules: overrides::Stored,
    #[serde(default)]
    rooms: Vec<StoredRoom>,
    #[serde(default)]
    objects: Vec<StoredObject>,
    #[serde(default)]
    notes: Vec<StoredNote>,
    pub(super) tiles: Vec<String>,
    #[serde(default)]
    pub(super) layers: Vec<StoredLayer>,
}

#[derive(Deserialize)]
#[serde(rename = "Room", deny_unknown_fields)]
struct StoredRoom {
    at: (i16, i16),
    name: Option<String>,
    encounter: Option<StoredEncounter>,
    theme: Option<String>,
    target: Option<f64>,
    #[serde(default)]
    pinned: bool,
}

impl StoredMap {
    pub(super) fn into_details(self) -> Result<Details, Error> {
        let mut details = Details {
            name: self.name,
            mode: self.mode,
            kit: self.kit,
            boss: self.boss,
            rules: self.rules.0,
            seed: self.seed,
            objects: stored_object::by_id(self.objects)?,
            notes: notes::by_id(self.notes)?,
            rooms: Default::default(),
        };
        for room in self.rooms {
            let anchor = Pos::new(room.at.0.into(), room.at.1.into());
            let encounter = room.encounter.map(|stored| stored.0);
            let mut entry = RoomDetails::default();
            (entry.name, entry.encounter) = (room.name, encounter);
            (entry.theme, entry.pinned) = (room.theme, room.pinned);
            let in_this_room =
                |error: Error| Error::damaged(format!("the room at {anchor}: {}", error.message()));
            entry.target = room.target.map(DifficultyTarget::new).transpose().map_err(in_this_room)?;
            if details.rooms.insert(anchor, entry).is_some() {
                return Err(Error::damaged(format!("two entries in `rooms` are both at {anchor}")));
            }
        }
        Ok(details)
    }
}
