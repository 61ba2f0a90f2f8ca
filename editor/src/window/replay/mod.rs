//! Recordings laid over a map: what they add up to, and the moment being watched.

mod filming;
mod reel;
mod time_spent;

use std::path::PathBuf;

use egui::TextureHandle;
use formats::{Pos, Rect};
use sim::recording::{Moment, Playback, Recording, Stage};
use sim::time::{TICKS_PER_SECOND, Tick};

pub(super) use filming::Filming;
pub(crate) use reel::Reel;

use super::Editor;
use super::dialogs::Question;
use super::panels::Page;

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
            time_spent: time_spent::heatmap(ctx, &reels),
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

impl Editor {
    pub(super) fn open_recordings(&mut self, paths: &[PathBuf]) {
        match Reel::load_all(paths) {
            Ok(reels) => self.show_reels(reels),
            Err(error) => self.ask(Question::failure("The recording cannot be opened", error)),
        }
    }

    /// Lays them over the map in front if they fit it, and else over the map that the first holds.
    pub(crate) fn show_reels(&mut self, mut reels: Vec<Reel>) {
        let Some(first) = reels.first() else { return };
        if !self
            .tabs
            .active()
            .is_some_and(|tab| reels.iter().any(|reel| reel.shift_onto(tab.bench.map()).is_some()))
        {
            self.open_untitled(&first.name, first.home().map.clone());
        }
        let Some(tab) = self.tabs.active_mut() else { return };
        let shift = reels.iter().find_map(|reel| reel.shift_onto(tab.bench.map()));
        let others = reels.extract_if(.., |reel| reel.shift_onto(tab.bench.map()) != shift).count();
        if others > 0 {
            self.notices.warn(format!(
                "Left out {} of another map, or of this one at another size",
                authoring::words::counted(others, "recording")
            ));
        }
        tab.replay =
            Some(Replay::new(&self.ctx, reels, tab.bench.document().origin() - shift.unwrap_or_default()));
        self.page = Some(Page::Play);
    }
}
