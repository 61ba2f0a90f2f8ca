//! Reading recordings in the background, and finding the map to lay them over.

use std::collections::VecDeque;
use std::sync::Arc;

use formats::Map;

use super::maps::OpenMaps;
use super::request::Effect;
use crate::coordinates::Origin;
use crate::kits::LoadedKit;
use crate::notice::{Notice, Question};
use crate::open_map::{MapId, RecordingSet};
use crate::people::People;
use crate::recordings::{NamedRecording, UnreadableRecording};
use crate::words::counted;
use crate::worker::{Repaint, Worker};

struct MatchedRecordings {
    set: RecordingSet,
    people: People,
    /// The open map that they are of, and the origin of the version of it that they were played on.
    on: Option<(MapId, Origin)>,
    /// The first one's, if they are of no open map.
    kit: LoadedKit,
    left_out: usize,
}

type Load = Box<dyn FnOnce() -> Result<Vec<NamedRecording>, UnreadableRecording> + Send>;

/// What becomes of the recordings that already lie over the map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Earlier {
    Replaced,
    Kept,
}

pub(super) struct RecordingLoader {
    /// One at a time, since each may open the map that the next is of.
    waiting: VecDeque<(Earlier, Load)>,
    worker: Worker<Result<Option<MatchedRecordings>, UnreadableRecording>>,
}

impl RecordingLoader {
    pub(super) fn new(repaint: &Repaint) -> RecordingLoader {
        RecordingLoader { waiting: VecDeque::new(), worker: Worker::new("Reading the recordings", repaint) }
    }

    pub(super) fn queue(
        &mut self,
        earlier: Earlier,
        load: impl FnOnce() -> Result<Vec<NamedRecording>, UnreadableRecording> + Send + 'static,
    ) {
        self.waiting.push_back((earlier, Box::new(load)));
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy() || !self.waiting.is_empty()
    }

    pub(super) fn follow(&mut self, maps: &mut OpenMaps) -> Vec<Effect> {
        let failure =
            |why: String| vec![Effect::Ask(None, Question::failure("The recording cannot be opened", why))];
        let effects = match self.worker.take() {
            Some(Ok(Ok(Some(recordings)))) => lay(recordings, maps),
            Some(Ok(Err(error))) => failure(error.to_string()),
            Some(Err(panic)) => failure(panic.to_string()),
            Some(Ok(Ok(None))) | None => Vec::new(),
        };
        if let Some((earlier, load)) = self.waiting.pop_front_if(|_| !self.worker.is_busy()) {
            let front =
                maps.front().map(|map| (map.id(), map.bench.document().origin(), map.bench.map().clone()));
            let replay = maps.front().and_then(|map| map.playtests.replay.as_ref());
            let kept = replay.filter(|_| earlier == Earlier::Kept).map(|replay| Arc::clone(&replay.set));
            self.worker.request(move || Ok(matched(load()?, kept.as_deref(), front)));
        }
        effects
    }
}

/// Those that are of the map in front, if any are, with the ones that it is to keep; and else those of the first one's map.
fn matched(
    mut recordings: Vec<NamedRecording>,
    kept: Option<&RecordingSet>,
    front: Option<(MapId, Origin, Map)>,
) -> Option<MatchedRecordings> {
    let mut is_of_front = false;
    for named in &mut recordings {
        is_of_front |= front.as_ref().is_some_and(|(.., map)| named.turn_to(map));
    }
    if is_of_front {
        // A file that is dropped twice must not count twice, and a bot's run is no tester's.
        let is_new =
            |old: &NamedRecording| recordings.iter().any(|new| new.recording.is_copy_of(&old.recording));
        let others =
            kept.into_iter().flat_map(RecordingSet::all).filter(|old| old.is_from_a_file && !is_new(old));
        let others: Vec<_> = others.cloned().collect();
        recordings.extend(others);
    }
    let shift_onto = |map: &Map| recordings.iter().find_map(|named| named.stage().shift_onto(map));
    let (on, map) =
        match front.and_then(|(id, origin, map)| Some((id, origin.moved(-shift_onto(&map)?), map))) {
            Some((id, origin, map)) => (Some((id, origin)), map),
            None => (None, recordings.first()?.stage().map.clone()),
        };
    let shift = shift_onto(&map);
    let left_out = recordings.extract_if(.., |named| named.stage().shift_onto(&map) != shift).count();
    let mut people = People::default();
    recordings.iter().for_each(|named| people.add(&named.recording));
    let set = RecordingSet::new(recordings)?;
    let kit = if on.is_some() {
        LoadedKit::default()
    } else {
        LoadedKit::without_files(set.first().stage().kit.read())
    };
    Some(MatchedRecordings { set, people, on, kit, left_out })
}

fn lay(
    MatchedRecordings { set, people, on, kit, left_out }: MatchedRecordings,
    maps: &mut OpenMaps,
) -> Vec<Effect> {
    let (id, origin) = on.filter(|&(id, _)| maps.get(id).is_some()).unwrap_or_else(|| {
        let id = maps.add_untitled(&set.first().name, set.first().stage().map.clone());
        if let Some(map) = maps.get_mut(id) {
            map.adopt_kit(kit);
        }
        (id, Origin::AS_OPENED)
    });
    maps.bring_to_front(id);
    if let Some(map) = maps.get_mut(id) {
        map.playtests.show(set, origin);
        map.recorded_people.seat(people);
    }
    let mut effects = vec![Effect::ReplayBegan];
    if left_out > 0 {
        let text = format!(
            "Left out {} of another map, or of this one at another size",
            counted(left_out, "recording")
        );
        effects.push(Effect::Notice(Notice::warning(text)));
    }
    effects
}
