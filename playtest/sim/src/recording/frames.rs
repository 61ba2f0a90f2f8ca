//! Whole frames, from the changes that a recording stores.

use std::collections::BTreeMap;
use std::sync::Arc;

use level::layout::RoomId;
use level::things::ThingFlags;

use super::stored::{StoredEntity, StoredEntry};
use crate::entity::Entity;
use crate::time::Tick;

pub(super) struct RecordedFrame {
    pub(super) tick: Tick,
    pub(super) entities: Vec<Entity>,
    pub(super) locked: Vec<RoomId>,
    pub(super) flags: Arc<ThingFlags>,
    pub(super) game_tick: Tick,
}

/// Rebuilds whole frames from the differences that one chunk stores.
#[derive(Default)]
pub(super) struct FrameDecoder {
    entities: BTreeMap<u32, StoredEntity>,
    flags: Arc<ThingFlags>,
}

impl FrameDecoder {
    pub(super) fn next(&mut self, tick: Tick, entry: &StoredEntry) -> Option<RecordedFrame> {
        let StoredEntry::Frame { changed, gone, locked, things } = entry else { return None };
        for id in gone.iter() {
            self.entities.remove(id);
        }
        self.entities.extend(changed.iter().map(|entity| (entity.id, *entity)));
        let entities = self.entities.values().map(StoredEntity::entity).collect();
        match things.as_ref().map(|things| &things.flags) {
            Some(Some(stored)) => self.flags = Arc::new(stored.flags()),
            Some(None) => {}
            None => self.flags = Arc::default(),
        }
        Some(RecordedFrame {
            tick,
            entities,
            locked: locked.iter().copied().map(RoomId).collect(),
            flags: Arc::clone(&self.flags),
            game_tick: things.as_ref().map_or(tick, |things| things.game_tick),
        })
    }
}
