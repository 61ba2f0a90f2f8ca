//! What play has left on an open map: recordings, and a bot's run that is to be watched.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use formats::{Map, Note};
use level::{Level, Setup};
use sim::rating::{Lineup, RoomTrial};
use sim::trial::Trial;

use super::replay::{RecordingSet, Replay, ReplayCommand};
use crate::coordinates::Origin;
use crate::difficulty::why_bots_cannot_play;
use crate::editing::MapVersion;
use crate::notice::Notice;
use crate::recordings::{NamedRecording, map_note};
use crate::words::capitalised;
use crate::worker::{CancelOnDrop, Repaint, Worker};

/// A bot's recorded run and the origin of its map, or why there is none. A cancelled run has neither.
type BotRun = Result<Option<(RecordingSet, Origin)>, String>;

pub struct Playtests {
    pub replay: Option<Replay>,
    /// That of the last session hosted on this map.
    pub last_recording: Option<PathBuf>,
    bot: Worker<BotRun>,
    cancel_bot: CancelOnDrop,
    repaint: Repaint,
}

impl Playtests {
    pub(super) fn new(repaint: &Repaint) -> Playtests {
        Playtests {
            replay: None,
            last_recording: None,
            bot: Worker::new("Recording a bot's run", repaint),
            cancel_bot: CancelOnDrop::default(),
            repaint: repaint.clone(),
        }
    }

    /// `origin` is that of the map that they were played on.
    pub(crate) fn show(&mut self, recordings: RecordingSet, origin: Origin) {
        self.replay = Some(Replay::new(recordings, origin, &self.repaint));
    }

    /// The notes of the opened recordings that the map does not have, at their places on it. One that was pinned
    /// live is known by its words and author, since it may have been moved.
    pub fn recorded_notes(&self, current: &MapVersion) -> Vec<Note> {
        let Some(replay) = &self.replay else { return Vec::new() };
        let kept: HashSet<_> =
            current.map.details().notes.values().map(|note| (&note.text, note.author.as_ref())).collect();
        let recorded = replay.recordings().iter().flat_map(|named| &named.stage().notes);
        let others = recorded.filter(|note| !kept.contains(&(&note.text, Some(&note.author))));
        others.map(|note| map_note(note, replay.origin.shift_to(current.origin))).collect()
    }

    /// Leaves a replay's moment for the map being edited, and says whether one was being watched.
    pub fn stop_watching(&mut self) -> bool {
        let watched = self.replay.as_mut().filter(|replay| replay.is_watching);
        watched.map(|replay| replay.perform(ReplayCommand::StopWatching)).is_some()
    }

    pub(super) fn record_bot(&mut self, map: Map, origin: Origin, setup: Setup, lineup: Lineup) {
        self.cancel_bot = CancelOnDrop::default();
        let is_cancelled = self.cancel_bot.flag();
        self.bot.request(move || {
            let (level, _) = Level::lenient(map, &setup);
            if let Some(why) = why_bots_cannot_play(&level) {
                return Err(capitalised(&why));
            }
            let Lineup { persona, reflexes, players, seed } = lineup;
            let trial = Trial { reflexes, players, seed, ..Trial::new(level.into(), persona) };
            let run = NamedRecording::of_bots(&trial.level, lineup, |spectator| {
                trial.watch(0, &is_cancelled, spectator)
            });
            Ok(RecordingSet::new(run.into_iter().collect()).map(|set| (set, origin)))
        });
    }

    /// Shows a run of one room. `origin` is that of the map that the room was cut out of.
    pub fn watch_run(&mut self, trial: Arc<RoomTrial>, run: u32, origin: Origin) {
        self.cancel_bot = CancelOnDrop::default();
        let is_cancelled = self.cancel_bot.flag();
        self.bot.request(move || {
            let run = NamedRecording::of_bots(trial.level(), trial.lineup(), |spectator| {
                trial.watch(run, &is_cancelled, spectator)
            });
            Ok(RecordingSet::new(run.into_iter().collect()).map(|set| (set, origin.moved(-trial.corner()))))
        });
    }

    pub(super) fn is_recording_bot(&self) -> bool {
        self.bot.is_busy()
    }

    pub(super) fn follow(&mut self) -> Option<Notice> {
        match self.bot.take() {
            Some(Ok(Ok(Some((run, origin))))) => self.show(run, origin),
            Some(Ok(Err(why))) => return Some(Notice::warning(why)),
            Some(Err(failure)) => return Some(Notice::warning(failure)),
            Some(Ok(Ok(None))) | None => {}
        }
        self.replay.as_mut()?.follow().map(Notice::warning)
    }
}
