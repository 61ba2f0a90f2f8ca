//! Whole frames, from the changes that a recording stores.

use std::collections::BTreeMap;

use level::layout::RoomId;

use super::stored::{StoredEntity, StoredEntry};
use crate::entity::Entity;
use crate::time::Tick;

pub(super) struct RecordedFrame {
    pub(super) tick: Tick,
    pub(super) entities: Vec<Entity>,
    pub(super) locked: Vec<RoomId>,
}

/// Rebuilds whole frames from the differences that one chunk stores.
#[derive(Default)]
pub(super) struct FrameDecoder(BTreeMap<u32, StoredEntity>);

impl FrameDecoder {
    pub(super) fn next(&mut self, tick: Tick, entry: &StoredEntry) -> Option<RecordedFrame> {
        let StoredEntry::Frame { changed, gone, locked } = entry else { return None };
        for id in gone.iter() {
            self.0.remove(id);
        }
        self.0.extend(changed.iter().map(|entity| (entity.id, *entity)));
        let entities = self.0.values().map(StoredEntity::entity).collect();
        Some(RecordedFrame { tick, entities, locked: locked.iter().copied().map(RoomId).collect() })
    }
}
