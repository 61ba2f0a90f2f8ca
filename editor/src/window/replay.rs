//! Recordings laid over a map: what they add up to, and the moment being watched.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use authoring::editing::Worker;
use authoring::render::heat;
use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use formats::{Pos, Rect};
use sim::Level;
use sim::grid::tile_at;
use sim::recording::{Moment, Playback, Recorder, Recording, Stage};
use sim::time::{TICKS_PER_SECOND, Tick};
use sim::trial::Trial;

use super::Editor;
use super::dialogs::Question;
use super::panels::Page;
use super::rehearsal::{Leash, obstacle};
use super::widgets::capitalised;
use crate::sprites::color32;

const MAX_HEAT_PIXELS: u32 = 512;

/// A recording and its name.
pub(crate) struct Reel {
    pub(super) name: String,
    pub(super) recording: Recording,
}

impl Reel {
    /// A folder stands for the recordings in it.
    pub(crate) fn load_all(paths: &[PathBuf]) -> anyhow::Result<Vec<Reel>> {
        let mut files = Vec::new();
        for path in paths {
            let inside = std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
            let mut found: Vec<_> = inside
                .filter(|file| file.extension().is_some_and(|it| it == sim::recording::EXTENSION))
                .collect();
            found.sort_by(|a, b| b.cmp(a));
            files.extend(if found.is_empty() { vec![path.clone()] } else { found });
        }
        let name = |file: &PathBuf| file.file_stem().unwrap_or_default().display().to_string();
        files
            .iter()
            .map(|file| Ok(Reel { name: name(file), recording: crate::recordings::load(file)? }))
            .collect()
    }

    /// The stage on the map that the session began with.
    pub(super) fn home(&self) -> &Stage {
        &self.recording.stages[0]
    }
}

pub(super) struct Replay {
    pub(super) reels: Vec<Reel>,
    /// The document's origin when they were laid over it.
    pub(super) origin: Pos,
    pub(super) time_spent: Option<(TextureHandle, Rect)>,
    pub(super) chosen: usize,
    playback: Playback,
    pub(super) tick: f32,
    pub(super) speed: f32,
    pub(super) is_playing: bool,
    /// While this is set, the canvas shows it in place of the map being edited.
    pub(super) moment: Option<Moment>,
    pub(super) shows_trails: bool,
    pub(super) shows_deaths: bool,
    pub(super) shows_time: bool,
}

impl Replay {
    fn new(ctx: &egui::Context, reels: Vec<Reel>, origin: Pos) -> Replay {
        Replay {
            time_spent: time_spent(ctx, &reels),
            shows_time: reels.len() > 1,
            is_playing: reels.len() == 1,
            reels,
            origin,
            chosen: 0,
            playback: Playback::default(),
            tick: 0.0,
            speed: 2.0,
            moment: None,
            shows_trails: true,
            shows_deaths: true,
        }
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.reels[self.chosen].recording
    }

    /// The stage being watched, up to now; or else all that every recording has on this map.
    pub(super) fn in_view(&self) -> (Vec<&Stage>, Tick) {
        let (stages, now) = (&self.recording().stages, self.tick as Tick);
        match self.moment {
            Some(_) => (
                vec![&stages[stages.partition_point(|stage| stage.first_tick <= now).saturating_sub(1)]],
                now,
            ),
            None => (self.reels.iter().map(Reel::home).collect(), Tick::MAX),
        }
    }

    pub(super) fn choose(&mut self, reel: usize) {
        (self.chosen, self.playback) = (reel, Playback::default());
        self.seek(0.0);
    }

    pub(super) fn seek(&mut self, tick: f32) {
        self.tick = tick.min(self.recording().ticks as f32);
        self.moment = Some(self.playback.at(&self.reels[self.chosen].recording, self.tick));
    }

    pub(super) fn toggle(&mut self) {
        self.is_playing ^= true;
        self.seek(if self.tick < self.recording().ticks as f32 { self.tick } else { 0.0 });
    }

    /// Back to the map being edited, with everything that happened laid over it.
    pub(super) fn stop_watching(&mut self) -> bool {
        self.is_playing = false;
        self.moment.take().is_some()
    }

    pub(super) fn advance(&mut self, ctx: &egui::Context) {
        if self.is_playing {
            self.seek(
                self.tick
                    + ctx.input(|input| input.stable_dt).min(0.25) * self.speed * TICKS_PER_SECOND as f32,
            );
            if self.tick >= self.recording().ticks as f32 {
                self.stop_watching();
            }
            ctx.request_repaint();
        }
    }
}

/// A heatmap of where players stood, and the tiles that it covers.
fn time_spent(ctx: &egui::Context, reels: &[Reel]) -> Option<(TextureHandle, Rect)> {
    let bounds = reels.first()?.home().map.bounds();
    let step = (bounds.width().max(bounds.height()) as u32).div_ceil(MAX_HEAT_PIXELS) as i32;
    let pixels =
        Rect::spanning(Pos::ZERO, Pos::new((bounds.width() - 1) / step, (bounds.height() - 1) / step));
    let mut visits: HashMap<Pos, f32> = HashMap::new();
    let tiles =
        reels.iter().flat_map(|reel| reel.home().trails.values().flatten()).map(|mark| tile_at(mark.pos));
    for pixel in
        tiles.filter(|&tile| bounds.contains(tile)).map(|tile| Pos::new(tile.x / step, tile.y / step))
    {
        *visits.entry(pixel).or_default() += 1.0;
        for beside in pixel.surroundings().into_iter().filter(|&beside| pixels.contains(beside)) {
            *visits.entry(beside).or_default() += 0.4;
        }
    }
    let most = visits.values().copied().reduce(f32::max)?;
    let mut image =
        ColorImage::filled([pixels.width() as usize, pixels.height() as usize], Color32::TRANSPARENT);
    for (pixel, count) in visits {
        let share = count.ln_1p() / most.ln_1p();
        image[(pixel.x as usize, pixel.y as usize)] =
            color32(heat(share)).gamma_multiply(0.45 + 0.45 * share);
    }
    let area = Rect::new(Pos::ZERO, pixels.width() * step, pixels.height() * step);
    Some((ctx.load_texture("time spent", image, TextureOptions::LINEAR), area))
}

/// A bot's run that is being recorded, to be shown when it ends.
pub(super) struct Filming {
    worker: Worker<Option<Reel>>,
    origin: Pos,
    _leash: Leash,
}

impl Editor {
    pub(super) fn open_recordings(&mut self, paths: &[PathBuf]) {
        match Reel::load_all(paths) {
            Ok(reels) => self.show_reels(reels),
            Err(error) => self.ask(Question::failure("The recording cannot be opened", error)),
        }
    }

    /// Lays them over the map in front if they fit it, and else over the map that the first holds.
    pub(crate) fn show_reels(&mut self, mut reels: Vec<Reel>) {
        let fits = |reel: &Reel, map: &formats::Map| reel.home().map.bounds() == map.bounds();
        let Some(first) = reels.first() else { return };
        if !self.tabs.active().is_some_and(|tab| reels.iter().any(|reel| fits(reel, tab.bench.map()))) {
            self.open_untitled(&first.name, first.home().map.clone());
        }
        let Some(tab) = self.tabs.active_mut() else { return };
        let others = reels.extract_if(.., |reel| !fits(reel, tab.bench.map())).count();
        if others > 0 {
            self.notices.warn(format!(
                "Left out {} of another map",
                authoring::validation::counted(others, "recording")
            ));
        }
        tab.replay = Some(Replay::new(&self.ctx, reels, tab.bench.document().origin()));
        self.page = Some(Page::Play);
    }

    pub(super) fn watch_bot(&mut self) {
        let Some(tab) = self.tabs.active_mut() else { return };
        let (level, _) = Level::lenient(tab.bench.map().clone(), &tab.setup);
        if let Some(why) = obstacle(&level) {
            return self.notices.warn(capitalised(&why));
        }
        let trial = Trial { seed: tab.seed, ..Trial::new(level.into(), tab.rehearsal.persona) };
        let (mut worker, leash) = (Worker::new(Duration::ZERO, super::waker(&self.ctx)), Leash::default());
        let cancel = leash.0.clone();
        worker.request(move || {
            let (name, mut recorder, mut bytes) =
                (capitalised(trial.persona.name()), Recorder::default(), Vec::new());
            recorder.level(&trial.level, None);
            recorder.joined(sim::PlayerId(1), &name);
            trial.watch(0, &cancel, |game| {
                recorder.observe(game);
                bytes.extend(recorder.chunk_due(game.tick()).into_iter().flat_map(|chunk| chunk.encode()));
            })?;
            bytes.extend(recorder.chunk().encode());
            Some(Reel { name, recording: Recording::decode(bytes).ok()? })
        });
        tab.filming = Some(Filming { worker, origin: tab.bench.document().origin(), _leash: leash });
    }

    pub(super) fn advance_replay(&mut self) {
        let Some(tab) = self.tabs.active_mut() else { return };
        if let Some((reel, origin)) =
            tab.filming.as_mut().and_then(|filming| Some((filming.worker.take()?, filming.origin)))
        {
            tab.filming = None;
            tab.replay = reel.map(|reel| Replay::new(&self.ctx, vec![reel], origin));
        }
        tab.replay.iter_mut().for_each(|replay| replay.advance(&self.ctx));
    }
}
