//! Recordings laid over a map: what they add up to, and the moment being watched.

use std::sync::{Arc, Mutex, PoisonError};

use art::Art;
use level::grid::tile_at;
use sim::recording::{Moment, Playback, Recording, Stage};
use sim::time::{TICKS_PER_SECOND, Tick};

use crate::coordinates::Origin;
use crate::drawing::Wash;
use crate::overlays::heatmap::heatmaps;
use crate::recordings::NamedRecording;
use crate::worker::{Derived, Repaint, WorkerFailure};

/// At least one recording, all of one map at one size.
pub(crate) struct RecordingSet {
    recordings: Vec<NamedRecording>,
    time_spent: Arc<Wash>,
}

impl RecordingSet {
    /// It adds up their trails, so it belongs on a worker.
    pub(crate) fn new(recordings: Vec<NamedRecording>) -> Option<RecordingSet> {
        let area = recordings.first()?.stage().map.bounds();
        let marks = recordings.iter().flat_map(|named| named.stage().trails.values().flatten());
        let time_spent = heatmaps(area, &[marks.map(|mark| (tile_at(mark.pos), 1.0)).collect()]).pop()?;
        Some(RecordingSet { recordings, time_spent: Arc::new(time_spent) })
    }

    pub(crate) fn first(&self) -> &NamedRecording {
        &self.recordings[0]
    }

    pub(crate) fn all(&self) -> &[NamedRecording] {
        &self.recordings
    }
}

/// What of a replay is drawn on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayLayers {
    pub trails: bool,
    pub deaths: bool,
    pub time_spent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayCommand {
    PlayOrPause,
    /// To a tick.
    Seek(f32),
    SetSpeed(f32),
    /// Which recording is watched.
    Choose(usize),
    Show(ReplayLayers),
    StopWatching,
}

pub struct Replay {
    pub(crate) set: Arc<RecordingSet>,
    /// That of the map that they were played on.
    pub origin: Origin,
    pub chosen: usize,
    pub tick: f32,
    pub speed: f32,
    pub is_playing: bool,
    /// Whether a moment of it is shown in place of the map being edited.
    pub is_watching: bool,
    pub layers: ReplayLayers,
    /// With the images of the kit that it last showed.
    playback: Arc<Mutex<(Playback, Art)>>,
    /// Each version of the map in a recording has to be analysed, so moments are made on a worker.
    moment: Derived<(usize, f32), (usize, Moment, Art)>,
}

impl Replay {
    pub(super) fn new(set: RecordingSet, origin: Origin, repaint: &Repaint) -> Replay {
        let is_single = set.recordings.len() == 1 && set.first().stage == 0;
        Replay {
            set: Arc::new(set),
            origin,
            chosen: 0,
            tick: 0.0,
            speed: 2.0,
            is_playing: is_single,
            is_watching: is_single,
            layers: ReplayLayers { trails: true, deaths: true, time_spent: !is_single },
            playback: Arc::default(),
            moment: Derived::new("Playing the recording", repaint),
        }
    }

    pub fn recordings(&self) -> &[NamedRecording] {
        &self.set.recordings
    }

    /// The chosen one.
    pub fn recording(&self) -> &Recording {
        &self.recordings()[self.chosen].recording
    }

    pub fn time_spent(&self) -> &Arc<Wash> {
        &self.set.time_spent
    }

    /// What is being watched.
    pub fn moment(&self) -> Option<&Moment> {
        let (recording, moment, _) = &**self.moment.latest()?;
        (self.is_watching && *recording == self.chosen).then_some(moment)
    }

    /// These sheets with the images of the kit that the moment was played with.
    pub fn art(&self, sheets: &Art) -> Art {
        self.moment.latest().map_or(sheets.clone(), |latest| sheets.with_images(latest.2.kit_images()))
    }

    /// The stage being watched, up to now; or else all that every recording has on this map.
    pub fn in_view(&self) -> (Vec<&Stage>, Tick) {
        if !self.is_watching {
            return (self.recordings().iter().map(NamedRecording::stage).collect(), Tick::MAX);
        }
        let (stages, now) = (&self.recording().stages, self.tick as Tick);
        (vec![&stages[stages.partition_point(|stage| stage.first_tick <= now).saturating_sub(1)]], now)
    }

    pub fn perform(&mut self, command: ReplayCommand) {
        match command {
            ReplayCommand::PlayOrPause => {
                self.is_playing = !self.is_playing;
                self.seek(if self.has_ended() { 0.0 } else { self.tick });
            }
            ReplayCommand::Seek(tick) => self.seek(tick),
            ReplayCommand::SetSpeed(speed) => self.speed = speed,
            ReplayCommand::Choose(index) => {
                self.chosen = index.min(self.recordings().len() - 1);
                self.playback = Arc::default();
                self.seek(0.0);
            }
            ReplayCommand::Show(layers) => self.layers = layers,
            ReplayCommand::StopWatching => (self.is_playing, self.is_watching) = (false, false),
        }
    }

    fn seek(&mut self, tick: f32) {
        self.tick = tick.min(self.recording().ticks as f32);
        self.is_watching = true;
    }

    fn has_ended(&self) -> bool {
        self.tick >= self.recording().ticks as f32
    }

    /// Lets this much time pass, if it is playing.
    pub fn advance(&mut self, seconds: f32) {
        if self.is_playing {
            self.seek(self.tick + seconds * self.speed * TICKS_PER_SECOND as f32);
            if self.has_ended() {
                self.perform(ReplayCommand::StopWatching);
            }
        }
    }

    pub(super) fn follow(&mut self) -> Option<WorkerFailure> {
        self.moment.follow((self.chosen, self.tick), |&(chosen, tick)| {
            let (set, playback) = (self.set.clone(), self.playback.clone());
            move || {
                let mut playback = playback.lock().unwrap_or_else(PoisonError::into_inner);
                let (playback, art) = &mut *playback;
                let moment = playback.at(&set.recordings[chosen].recording, tick);
                *art = art.with_kit(&moment.level.kit);
                (chosen, moment, art.clone())
            }
        })
    }
}
