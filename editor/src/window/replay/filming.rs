//! Recording a bot's run in the background, to show it as a replay.

use std::time::Duration;

use authoring::editing::Worker;
use authoring::words::capitalised;
use formats::Pos;
use level::Level;
use sim::recording::{Recorder, Recording};
use sim::trial::Trial;

use super::{Reel, Replay};
use crate::window::rehearsal::{Leash, obstacle};
use crate::window::{Editor, waker};

/// A bot's run that is being recorded, to be shown when it ends.
pub(in crate::window) struct Filming {
    worker: Worker<Option<Reel>>,
    origin: Pos,
    _leash: Leash,
}

impl Editor {
    pub(in crate::window) fn watch_bot(&mut self) {
        let Some(tab) = self.tabs.active_mut() else { return };
        let (level, _) = Level::lenient(tab.bench.map().clone(), &tab.setup);
        if let Some(why) = obstacle(&level) {
            return self.notices.warn(capitalised(&why));
        }
        let trial = Trial { seed: tab.seed, ..Trial::new(level.into(), tab.rehearsal.persona) };
        let (mut worker, leash) = (Worker::new(Duration::ZERO, waker(&self.ctx)), Leash::default());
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

    pub(in crate::window) fn advance_replay(&mut self) {
        let Some(tab) = self.tabs.active_mut() else { return };
        if let Some((reel, origin)) =
            tab.filming.as_mut().and_then(|filming| Some((filming.worker.take()?, filming.origin)))
        {
            tab.filming = None;
            tab.replay = reel.map(|reel| Replay::new(&self.ctx, vec![reel], origin));
        }
        if let Some(replay) = &mut tab.replay {
            replay.advance(&self.ctx);
        }
    }
}
