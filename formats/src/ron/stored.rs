//! A RON map as it is stored. Version 2 adds `kit`, `seed`, `objects`, `layers` and a room's `theme` to version 1.

use serde::Deserialize;

use super::layers::StoredLayer;
use super::stored_object::{self, StoredObject};
use crate::details::{Details, RoomDetails};
use crate::encounter::{Encounter, EnemyKind};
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
    seed: Option<u64>,
    #[serde(default)]
    rules: overrides::Stored,
    #[serde(default)]
    rooms: Vec<StoredRoom>,
    #[serde(default)]
    objects: Vec<StoredObject>,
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
}

#[derive(Default, Deserialize)]
#[serde(rename = "Encounter", default, deny_unknown_fields)]
struct StoredEncounter {
    skeleton: u16,
    slime: u16,
    dark_skeleton: u16,
    knight: u16,
}

impl StoredMap {
    pub(super) fn into_details(self) -> Result<Details, Error> {
        let mut details = Details {
            name: self.name,
            mode: self.mode,
            kit: self.kit,
            rules: self.rules.0,
            seed: self.seed,
            objects: stored_object::by_id(self.objects)?,
            rooms: Default::default(),
        };
        for room in self.rooms {
            let anchor = Pos::new(room.at.0.into(), room.at.1.into());
            let encounter = room.encounter.map(|stored| {
                Encounter::default()
                    .with(EnemyKind::Skeleton, stored.skeleton)
                    .with(EnemyKind::Slime, stored.slime)
                    .with(EnemyKind::DarkSkeleton, stored.dark_skeleton)
                    .with(EnemyKind::Knight, stored.knight)
            });
            let mut entry = RoomDetails::default();
            (entry.name, entry.encounter) = (room.name, encounter);
            entry.theme = room.theme;
            if details.rooms.insert(anchor, entry).is_some() {
                return Err(Error::damaged(format!("two entries in `rooms` are both at {anchor}")));
            }
        }
        Ok(details)
    }
}
