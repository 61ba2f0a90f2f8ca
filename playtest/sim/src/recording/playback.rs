//! Showing any moment of a recording.

use std::sync::Arc;

use formats::Pos;
use level::Level;
use level::kit::Kit;
use level::layout::RoomId;
use level::things::ThingFlags;

use super::frames::{FrameDecoder, RecordedFrame};
use super::kit::RecordedKit;
use super::reader::Recording;
use super::stored::decode_chunk;
use crate::entity::{Entity, EntityId};
use crate::time::Tick;

/// Anything that moves farther between two frames has been put there, and is not shown on the way.
const LONGEST_GLIDE: f32 = 4.0;

/// The world at one moment.
#[derive(Clone, Debug)]
pub struct Moment {
    pub level: Arc<Level>,
    /// How far later edits moved the map. Its [`Stage`](super::stage::Stage) has its places by that much further on.
    pub later_shift: Pos,
    pub entities: Vec<Entity>,
    pub locked: Vec<RoomId>,
    pub flags: ThingFlags,
    /// The game's own tick, by which spikes keep time.
    pub game_tick: Tick,
}

/// A cursor that keeps what it last unpacked, so that playing and scrubbing are both cheap.
#[derive(Default)]
pub struct Playback {
    frames: Option<(usize, Vec<RecordedFrame>)>,
    level: Option<(usize, Arc<Level>)>,
    kit: Option<(RecordedKit, Arc<Kit>)>,
}

impl Playback {
    /// The world at `tick`, which may lie between frames. Use a playback with one recording only.
    pub fn at(&mut self, recording: &Recording, tick: f32) -> Moment {
        let chunk = recording.chunks.partition_point(|(first, _)| *first as f32 <= tick).saturating_sub(1);
        self.frames.take_if(|(known, _)| *known != chunk);
        let (_, frames) = self.frames.get_or_insert_with(|| (chunk, frames_from(recording, chunk)));
        let after = frames.partition_point(|frame| frame.tick as f32 <= tick).max(1);
        let (before, after) = (frames.get(after - 1), frames.get(after));

        // The frame's own level, because an edit that moves the map moves everything on it.
        let shown = before.map_or(0, |frame| frame.tick);
        let version = recording.levels.partition_point(|version| version.tick <= shown).saturating_sub(1);
        self.level.take_if(|(known, _)| *known != version);
        let recorded = &recording.levels[version].kit;
        self.kit.take_if(|(known, _)| known != recorded);
        let (_, kit) = self.kit.get_or_insert_with(|| (recorded.clone(), recorded.read()));
        let (_, level) =
            self.level.get_or_insert_with(|| (version, Arc::new(recording.levels[version].level(kit))));
        let (stage, shift) = recording.levels[version].stage;
        let flagged = before.into_iter().flat_map(|frame| frame.flags.iter());
        Moment {
            flags: flagged.filter(|&thing| level.layout.things().get(thing).is_some()).collect(),
            game_tick: before
                .map_or(0, |frame| frame.game_tick.saturating_add((tick - shown as f32) as Tick)),
            level: Arc::clone(level),
            later_shift: recording.stages[stage].shift - shift,
            entities: before.map_or_else(Vec::new, |before| blend(before, after, tick)),
            locked: before
                .iter()
                .flat_map(|frame| &frame.locked)
                .copied()
                .filter(|&room| level.layout.has_room(room))
                .collect(),
        }
    }
}

/// The world at each of a recording's frames.
pub(crate) fn every_moment(recording: &Recording) -> impl Iterator<Item = (Tick, Moment)> {
    let (mut playback, mut next) = (Playback::default(), recording.chunks.first().map(|&(first, _)| first));
    std::iter::from_fn(move || {
        let tick = next?;
        let moment = playback.at(recording, tick as f32);
        let (_, frames) = playback.frames.as_ref()?;
        next = frames.get(frames.partition_point(|frame| frame.tick <= tick)).map(|frame| frame.tick);
        Some((tick, moment))
    })
}

/// The frames of a chunk and the next, so that the last has one to move towards.
fn frames_from(recording: &Recording, chunk: usize) -> Vec<RecordedFrame> {
    let chunks = recording.chunks.iter().skip(chunk).take(2);
    let decoded = chunks.filter_map(|(_, range)| decode_chunk(&recording.bytes[range.clone()]));
    let frames = decoded.flat_map(|(entries, _)| {
        let mut frames = FrameDecoder::default();
        entries.into_iter().filter_map(move |(tick, entry)| frames.next(tick, &entry))
    });
    frames.collect()
}

fn blend(before: &RecordedFrame, after: Option<&RecordedFrame>, tick: f32) -> Vec<Entity> {
    let Some(after) = after.filter(|after| after.tick > before.tick) else { return before.entities.clone() };
    let share = ((tick - before.tick as f32) / (after.tick - before.tick) as f32).clamp(0.0, 1.0);
    let later = |id: EntityId| {
        after
            .entities
            .binary_search_by_key(&id, |entity| entity.id)
            .ok()
            .map(|index| after.entities[index].pos)
    };
    let glide = |entity: &Entity| match later(entity.id) {
        Some(pos) if pos.distance(entity.pos) < LONGEST_GLIDE => {
            Entity { pos: entity.pos.lerp(pos, share), ..*entity }
        }
        _ => *entity,
    };
    before.entities.iter().map(glide).collect()
}
