//! Reading a recording's bytes, within limits, into its stages and an index of its frames.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use formats::{Map, RuleOverrides};
use level::kit::Kit;
use level::{Level, ModeKind};

use super::frames::{FrameDecoder, RecordedFrame};
use super::kit::RecordedKit;
use super::stage::{Mark, Note, Stage};
use super::stored::{MAGIC, StoredEntry, VERSION, decode_chunk};
use crate::entity::{PlayerId, Pose, Role};
use crate::packed::{PackedLevel, rules_with};
use crate::time::Tick;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// What is kept in memory besides the file, and what may be unpacked for each byte of it.
const MAX_KEPT_BYTES: usize = 1 << 30;
const MAX_EXPANSION: usize = 100;
const FREE_EXPANSION_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordingError {
    #[error("this is not a Doppelforge recording")]
    NotARecording,
    #[error("the recording has format version {0}, and this Doppelforge reads versions 1 to {VERSION}")]
    Version(u8),
    #[error("the recording ends, or is damaged, before its map")]
    NoMap,
    #[error(
        "the recording unpacks to more than the limit: {MAX_EXPANSION} times its size, or 1 GiB of maps and trails"
    )]
    TooLarge,
}

/// The level as it was from one tick on. It is analysed only when it is shown.
#[derive(Clone)]
pub(super) struct LevelVersion {
    pub(super) tick: Tick,
    /// Its stage, and how far edits had by then moved the map.
    pub(super) stage: (usize, formats::Pos),
    map: Map,
    mode: ModeKind,
    overrides: RuleOverrides,
    pub(super) kit: RecordedKit,
}

impl LevelVersion {
    /// `kit` is its own, read.
    pub(super) fn level(&self, kit: &Arc<Kit>) -> Level {
        Level::new(self.map.clone(), self.mode, rules_with(kit, &self.overrides))
    }
}

#[derive(Clone)]
pub struct Recording {
    /// How long it runs.
    pub ticks: Tick,
    pub names: BTreeMap<PlayerId, String>,
    /// At least one. There are more when a mode has taken the party to other maps.
    pub stages: Vec<Stage>,
    /// The file was never finished or is damaged; all before that point is here.
    pub is_cut_short: bool,
    pub(super) levels: Vec<LevelVersion>,
    /// The chunks that hold frames, by their first tick. They stay compressed until shown.
    pub(super) chunks: Vec<(Tick, Range<usize>)>,
    pub(super) bytes: Vec<u8>,
    /// The last that has been come to.
    kit: RecordedKit,
}

impl Recording {
    pub fn decode(bytes: Vec<u8>) -> Result<Recording, RecordingError> {
        match bytes.strip_prefix(MAGIC) {
            Some([1..=VERSION, ..]) => {}
            Some([other, ..]) => return Err(RecordingError::Version(*other)),
            _ => return Err(RecordingError::NotARecording),
        }
        let (names, stages, levels, chunks, kit) = Default::default();
        let mut recording =
            Recording { ticks: 0, names, stages, is_cut_short: false, levels, chunks, bytes, kit };
        let mut budget = Budget {
            kept: MAX_KEPT_BYTES,
            work: FREE_EXPANSION_BYTES + MAX_EXPANSION * recording.bytes.len(),
        };
        let mut start = MAGIC.len() + 1;
        while start < recording.bytes.len() && !recording.is_cut_short {
            match recording.read_chunk(start, &mut budget) {
                Some(end) => start = end,
                None if budget.is_spent() => return Err(RecordingError::TooLarge),
                None => recording.is_cut_short = true,
            }
        }
        recording.stages.iter_mut().for_each(Stage::finish);
        if recording.stages.is_empty() { Err(RecordingError::NoMap) } else { Ok(recording) }
    }

    /// Whether both were read from the same bytes.
    pub fn is_copy_of(&self, other: &Recording) -> bool {
        self.bytes == other.bytes
    }

    /// Returns where the chunk ends, unless it is damaged.
    fn read_chunk(&mut self, start: usize, budget: &mut Budget) -> Option<usize> {
        let length = u32::from_le_bytes(*self.bytes[start..].first_chunk()?) as usize;
        let body = start + 4..(start + 4).checked_add(length)?;
        let (entries, unpacked) = decode_chunk(self.bytes.get(body.clone())?)?;
        budget.spend(0, unpacked)?;
        let (mut frames, mut first_frame) = (FrameDecoder::default(), None);
        for (tick, entry) in entries {
            self.ticks = Some(tick).filter(|&tick| tick >= self.ticks)?;
            match frames.next(tick, &entry) {
                Some(frame) => {
                    first_frame.get_or_insert(tick);
                    budget.spend(0, size_of_val(frame.entities.as_slice()))?;
                    self.note_trails(&frame, budget)?;
                }
                None => self.note_entry(tick, entry, budget)?,
            }
        }
        self.chunks.extend(first_frame.map(|tick| (tick, body.clone())));
        Some(body.end)
    }

    fn note_trails(&mut self, frame: &RecordedFrame, budget: &mut Budget) -> Option<()> {
        let stage = self.stages.last_mut()?;
        if frame.tick.is_multiple_of(Stage::TICKS_PER_MARK) {
            for player in frame
                .entities
                .iter()
                .filter(|entity| entity.role == Role::Player && entity.pose != Pose::Dead)
            {
                let mark = stage.mark(frame.tick, player.id.player()?.0, player.pos);
                stage.trails.entry(mark.player).or_default().push(mark);
                budget.spend(size_of::<Mark>(), 0)?;
            }
        }
        Some(())
    }

    fn note_entry(&mut self, tick: Tick, entry: StoredEntry, budget: &mut Budget) -> Option<()> {
        budget.spend(size_of::<Note>(), 0)?;
        match (entry, self.stages.last_mut()) {
            (StoredEntry::Level(packed), _) => self.note_level(tick, &packed, budget)?,
            (StoredEntry::Kit(stored), _) => {
                budget.spend(stored.weight(), 0)?;
                self.kit = stored.unpack(&self.kit)?;
            }
            (StoredEntry::Joined { player, name }, _) => {
                _ = self.names.insert(PlayerId(player), crate::text::name(&name))
            }
            (StoredEntry::Hurt { player, damage, at }, Some(stage)) if damage.is_finite() => {
                stage.wounds.push((stage.mark(tick, player, at), damage));
            }
            (StoredEntry::Died { player, at }, Some(stage)) => {
                stage.deaths.push(stage.mark(tick, player, at))
            }
            (StoredEntry::Won, Some(stage)) => stage.wins.push(tick),
            (StoredEntry::MovedOn, _) => {
                let begun_earlier = self.stages.partition_point(|stage| stage.first_tick < tick);
                self.stages.get_mut(begun_earlier.saturating_sub(1))?.wins.push(tick);
            }
            (StoredEntry::Note { player, text, at }, Some(stage)) => {
                let author = self.names.get(&PlayerId(player)).cloned().unwrap_or_default();
                stage.notes.push(Note {
                    author,
                    text: crate::text::note(&text),
                    pos: stage.mark(tick, player, at).pos,
                    tick,
                });
            }
            _ => return None,
        }
        Some(())
    }

    fn note_level(&mut self, tick: Tick, packed: &PackedLevel, budget: &mut Budget) -> Option<()> {
        let earlier = self.levels.last().map(|version| &version.map);
        budget.spend(packed.weight(earlier) + size_of::<LevelVersion>(), 0)?;
        let (map, mode) = (packed.unpack_map(earlier).ok()?, packed.mode().ok()?);
        match (packed.shift(), self.stages.last_mut()) {
            (Some(shift), Some(stage)) => {
                // Far from overflow, so that shifts can be taken from each other.
                let moved = |total: i32, more: i32| Some(total + more).filter(|sum| sum.abs() < 1 << 24);
                stage.shift =
                    formats::Pos::new(moved(stage.shift.x, shift.x)?, moved(stage.shift.y, shift.y)?);
                (stage.map, stage.mode, stage.kit) = (map.clone(), mode, self.kit.clone());
            }
            _ => self.stages.push(Stage::new(map.clone(), mode, self.kit.clone(), tick)),
        }
        let stage = (self.stages.len() - 1, self.stages.last()?.shift);
        self.levels.push(LevelVersion {
            tick,
            stage,
            map,
            mode,
            overrides: packed.overrides(),
            kit: self.kit.clone(),
        });
        Some(())
    }
}

/// Bytes that reading may still keep, and may still unpack.
struct Budget {
    kept: usize,
    work: usize,
}

impl Budget {
    fn spend(&mut self, kept: usize, work: usize) -> Option<()> {
        (self.kept, self.work) = (self.kept.saturating_sub(kept), self.work.saturating_sub(work));
        (!self.is_spent()).then_some(())
    }

    fn is_spent(&self) -> bool {
        self.kept == 0 || self.work == 0
    }
}
