//! Taking down a game as it is played.

use std::collections::BTreeMap;
use std::sync::Arc;

use formats::Pos;
use glam::Vec2;
use level::Level;

use super::stored::{Entry, MAGIC, StoredEntity, VERSION, encode_chunk};
use crate::packed::PackedLevel;
use crate::time::Tick;
use crate::{Entity, Event, Game, PlayerId};

const TICKS_PER_FRAME: Tick = 6;
/// Half a second, so that a killed server loses less than its last second.
const TICKS_PER_CHUNK: Tick = 30;

/// Kept as cheap copies, so that the game's thread does no packing or compressing.
enum Taken {
    Level { level: Arc<Level>, earlier: Option<(Arc<Level>, Pos)> },
    Frame { entities: Vec<Entity>, locked: Vec<u32> },
    Entry(Entry),
}

/// A stretch of a recording, ready to be encoded on any thread and appended to the file.
pub struct Chunk {
    is_first: bool,
    taken: Vec<(Tick, Taken)>,
}

#[derive(Default)]
pub struct Recorder {
    /// Time spent empty is left out, so this is not the game's tick.
    tick: Tick,
    level: Option<Arc<Level>>,
    taken: Vec<(Tick, Taken)>,
    has_begun: bool,
}

impl Recorder {
    pub fn joined(&mut self, player: PlayerId, name: &str) {
        self.taken.push((self.tick, Taken::Entry(Entry::Joined { player: player.0, name: name.to_owned() })));
    }

    pub fn note(&mut self, player: PlayerId, text: &str, at: Vec2) {
        self.taken.push((
            self.tick,
            Taken::Entry(Entry::Note { player: player.0, text: text.to_owned(), at: at.into() }),
        ));
    }

    /// Takes down the level if it is another than before. `edit_shift` is set if it came of a live edit.
    pub fn level(&mut self, level: &Arc<Level>, edit_shift: Option<Pos>) {
        if !self.level.as_ref().is_some_and(|known| Arc::ptr_eq(known, level)) {
            let earlier = self.level.replace(Arc::clone(level)).zip(edit_shift);
            self.taken.push((self.tick, Taken::Level { level: Arc::clone(level), earlier }));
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
            self.taken.push((self.tick, Taken::Frame { entities: game.entities().to_vec(), locked }));
        }
        let entries = game.events().iter().filter_map(|event| match *event {
            Event::Hurt { player, damage, pos, .. } => {
                Some(Entry::Hurt { player: player.0, damage, at: pos.into() })
            }
            Event::Died { player, pos, .. } => Some(Entry::Died { player: player.0, at: pos.into() }),
            Event::Won => Some(Entry::Won),
            _ => None,
        });
        self.taken.extend(entries.map(|entry| (self.tick, Taken::Entry(entry))));
        self.tick += 1;
    }

    /// A chunk, if one is due at this tick of the caller's clock, which runs even when the game does not.
    pub fn chunk_due(&mut self, clock: Tick) -> Option<Chunk> {
        (clock.is_multiple_of(TICKS_PER_CHUNK) && !self.taken.is_empty()).then(|| self.chunk())
    }

    /// All that has been taken down since the last chunk.
    pub fn chunk(&mut self) -> Chunk {
        Chunk {
            is_first: !std::mem::replace(&mut self.has_begun, true),
            taken: std::mem::take(&mut self.taken),
        }
    }
}

impl Chunk {
    /// The bytes to append to the file. The first chunk's begin with the file's header.
    pub fn encode(self) -> Vec<u8> {
        let mut before = BTreeMap::new();
        let mut store = |taken| match taken {
            Taken::Entry(entry) => entry,
            Taken::Level { level, earlier } => Entry::Level(PackedLevel::of(
                &level,
                earlier.as_ref().map(|(earlier, shift)| (&earlier.map, *shift)),
            )),
            Taken::Frame { entities, locked } => {
                let now: BTreeMap<_, _> =
                    entities.iter().map(|entity| (entity.id.0, StoredEntity::from(entity))).collect();
                let changed =
                    now.values().filter(|entity| before.get(&entity.id) != Some(*entity)).copied().collect();
                let gone = before.keys().filter(|id| !now.contains_key(id)).copied().collect();
                before = now;
                Entry::Frame { changed, gone, locked }
            }
        };
        let entries: Vec<_> = self.taken.into_iter().map(|(tick, taken)| (tick, store(taken))).collect();
        let header = if self.is_first { [MAGIC, &[VERSION]].concat() } else { Vec::new() };
        [header, encode_chunk(&entries)].concat()
    }
}
