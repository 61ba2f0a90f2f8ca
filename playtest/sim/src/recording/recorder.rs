//! Taking down a game as it is played.

use std::collections::BTreeMap;
use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use level::Level;
use level::kit::Kit;
use level::things::ThingFlags;

use super::kit::StoredKit;
use super::stored::{MAGIC, StoredEntity, StoredEntry, StoredFlags, StoredThings, VERSION, encode_chunk};
use crate::entity::{Entity, PlayerId};
use crate::game::Game;
use crate::packed::PackedLevel;
use crate::time::Tick;
use crate::world::GameEvent;

pub(crate) const TICKS_PER_FRAME: Tick = 6;
/// Half a second, so that a killed server loses less than its last second.
const TICKS_PER_CHUNK: Tick = 30;

/// Kept as cheap copies, so that the game's thread does no packing or compressing.
enum PendingEntry {
    Level { level: Arc<Level>, earlier: Option<(Arc<Level>, Pos)> },
    Kit { kit: Arc<Kit>, earlier: Arc<Kit> },
    Frame { entities: Vec<Entity>, locked: Vec<u32>, things: Option<(Tick, ThingFlags)> },
    Entry(StoredEntry),
}

/// A stretch of a recording, ready to be encoded on any thread and appended to the file.
pub struct RecordingChunk {
    is_first: bool,
    pending: Vec<(Tick, PendingEntry)>,
}

#[derive(Default)]
pub struct Recorder {
    /// Time spent empty is left out, so this is not the game's tick.
    tick: Tick,
    level: Option<Arc<Level>>,
    pending: Vec<(Tick, PendingEntry)>,
    has_begun: bool,
}

impl Recorder {
    pub fn joined(&mut self, player: PlayerId, name: &str) {
        self.pending.push((
            self.tick,
            PendingEntry::Entry(StoredEntry::Joined { player: player.0, name: name.to_owned() }),
        ));
    }

    pub fn note(&mut self, player: PlayerId, text: &str, at: Vec2) {
        self.pending.push((
            self.tick,
            PendingEntry::Entry(StoredEntry::Note { player: player.0, text: text.to_owned(), at: at.into() }),
        ));
    }

    /// Takes down the level if it is another than before. `edit_shift` is set if it came of a live edit.
    pub fn level(&mut self, level: &Arc<Level>, edit_shift: Option<Pos>) {
        if !self.level.as_ref().is_some_and(|known| Arc::ptr_eq(known, level)) {
            let earlier = self.level.as_ref().map_or_else(Kit::built_in, |known| Arc::clone(&known.kit));
            if earlier != level.kit {
                self.pending.push((self.tick, PendingEntry::Kit { kit: Arc::clone(&level.kit), earlier }));
            }
            let earlier = self.level.replace(Arc::clone(level)).zip(edit_shift);
            self.pending.push((self.tick, PendingEntry::Level { level: Arc::clone(level), earlier }));
        }
    }

    /// Called after every step.
    pub fn observe(&mut self, game: &Game) {
        self.level(game.level(), None);
        if game.players().len() == 0 {
            return;
        }
        if self.tick.is_multiple_of(TICKS_PER_FRAME) {
            let locked = game.progress().locked.iter().map(|room| room.0).collect();
            let has_things = !game.level().layout.things().is_empty();
            let things = has_things.then(|| (game.tick(), game.progress().flags.clone()));
            let frame = PendingEntry::Frame { entities: game.entities().to_vec(), locked, things };
            self.pending.push((self.tick, frame));
        }
        let entries = game.events().iter().filter_map(|event| match *event {
            GameEvent::Hurt { player, damage, pos, .. } => {
                Some(StoredEntry::Hurt { player: player.0, damage, at: pos.into() })
            }
            GameEvent::Died { player, pos, .. } => {
                Some(StoredEntry::Died { player: player.0, at: pos.into() })
            }
            GameEvent::MovedOn => Some(StoredEntry::MovedOn),
            GameEvent::Won => Some(StoredEntry::Won),
            _ => None,
        });
        self.pending.extend(entries.map(|entry| (self.tick, PendingEntry::Entry(entry))));
        self.tick += 1;
    }

    /// A chunk, if one is due at this tick of the caller's clock, which runs even when the game does not.
    pub fn chunk_due(&mut self, clock: Tick) -> Option<RecordingChunk> {
        (clock.is_multiple_of(TICKS_PER_CHUNK) && !self.pending.is_empty()).then(|| self.chunk())
    }

    /// All that has been taken down since the last chunk.
    pub fn chunk(&mut self) -> RecordingChunk {
        RecordingChunk {
            is_first: !std::mem::replace(&mut self.has_begun, true),
            pending: std::mem::take(&mut self.pending),
        }
    }
}

impl RecordingChunk {
    /// Gives another name to a player who joined in the first tick. It belongs straight after the chunk of that tick.
    pub fn renaming(player: PlayerId, name: &str) -> RecordingChunk {
        let joined = StoredEntry::Joined { player: player.0, name: name.to_owned() };
        RecordingChunk { is_first: false, pending: vec![(0, PendingEntry::Entry(joined))] }
    }

    /// The bytes to append to the file. The first chunk's begin with the file's header.
    pub fn encode(self) -> Vec<u8> {
        let (mut before, mut flags_before) = (BTreeMap::new(), None);
        let mut store = |pending| match pending {
            PendingEntry::Entry(entry) => entry,
            PendingEntry::Kit { kit, earlier } => {
                StoredEntry::Kit(StoredKit::of(kit.source(), earlier.source()))
            }
            PendingEntry::Level { level, earlier } => StoredEntry::Level(PackedLevel::of(
                &level,
                earlier.as_ref().map(|(earlier, shift)| (&earlier.map, *shift)),
            )),
            PendingEntry::Frame { entities, locked, things } => {
                let now: BTreeMap<_, _> =
                    entities.iter().map(|entity| (entity.id.0, StoredEntity::from(entity))).collect();
                let changed =
                    now.values().filter(|entity| before.get(&entity.id) != Some(*entity)).copied().collect();
                let gone = before.keys().filter(|id| !now.contains_key(id)).copied().collect();
                before = now;
                let stored = things.as_ref().map(|(game_tick, flags)| StoredThings {
                    game_tick: *game_tick,
                    flags: (flags_before.as_ref() != Some(flags)).then(|| StoredFlags::of(flags)),
                });
                flags_before = things.map(|(_, flags)| flags);
                StoredEntry::Frame { changed, gone, locked, things: stored }
            }
        };
        let entries: Vec<_> =
            self.pending.into_iter().map(|(tick, pending)| (tick, store(pending))).collect();
        let header = if self.is_first { [MAGIC, &[VERSION]].concat() } else { Vec::new() };
        [header, encode_chunk(&entries)].concat()
    }
}
