//! A few runs of a whole open map after each edit, which show whether bots can finish it.

use std::sync::Arc;
use std::time::Duration;

use level::Level;
use sim::Campaign;
use sim::rating::Lineup;

use crate::analysis::Analysis;
use crate::coordinates::Origin;
use crate::project::Limits;
use crate::study::{Study, StudyPlan};
use crate::worker::{ByIdentity, CancelOnDrop, Repaint, Worker, WorkerFailure};

const RUNS: u32 = 16;
/// The rooms' first figures come before.
const DELAY: Duration = Duration::from_millis(400);
/// One run of a larger map is hours of play, and is left to `simulate`.
const MAX_ROOMS: usize = 1000;
const MAX_TILES: i32 = 1024 * 1024;

/// Why bots do not play this level from start to finish in the editor, if they do not.
pub fn why_bots_cannot_play(level: &Level) -> Option<String> {
    if level.map.width() * level.map.height() > MAX_TILES || level.layout.rooms().len() > MAX_ROOMS {
        return Some(
            "the map is too large to play from start to finish here; use the simulate command".to_owned(),
        );
    }
    level.check_playable().err().map(|why| why.to_string())
}

pub struct WholeRuns {
    pub study: Study,
    pub origin: Origin,
}

struct Request {
    subject: (ByIdentity<Level>, Lineup, Limits),
    _cancel: CancelOnDrop,
}

pub(crate) struct WholeRunFollower {
    worker: Worker<Option<WholeRuns>>,
    asked: Option<Request>,
    latest: Option<WholeRuns>,
}

impl WholeRunFollower {
    pub(crate) fn new(repaint: &Repaint) -> WholeRunFollower {
        let worker = Worker::gathering("Playing the map with bots", DELAY, repaint);
        WholeRunFollower { worker, asked: None, latest: None }
    }

    pub(crate) fn latest(&self) -> Option<&WholeRuns> {
        self.latest.as_ref()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// With no analysis, bots rest. After a failure there are no results until the next edit.
    pub(crate) fn follow(
        &mut self,
        analysis: Option<&Analysis>,
        lineup: Lineup,
        limits: Limits,
    ) -> Option<WorkerFailure> {
        let mut failure = None;
        match self.worker.take_newest() {
            Some(Ok(Some(found))) => self.latest = Some(found),
            Some(Err(error)) => (self.latest, failure) = (None, Some(error)),
            Some(Ok(None)) | None => {}
        }
        match analysis.filter(|analysis| {
            analysis.level.mode.can_be_won() && why_bots_cannot_play(&analysis.level).is_none()
        }) {
            Some(analysis) if analysis.version.is_mid_gesture() => {}
            Some(analysis) => self.ask(analysis, lineup, limits),
            None => (self.asked, self.latest) = (None, None),
        }
        failure
    }

    fn ask(&mut self, analysis: &Analysis, lineup: Lineup, limits: Limits) {
        let (level, origin) = (Arc::clone(&analysis.level), analysis.origin);
        let subject = (ByIdentity(Arc::clone(&level)), lineup, limits);
        if self.asked.as_ref().is_some_and(|asked| asked.subject == subject) {
            return;
        }
        let plan = StudyPlan {
            personas: vec![lineup.persona],
            reflexes: lineup.reflexes,
            runs: RUNS,
            depth: 1,
            players: lineup.players,
            seed: lineup.seed,
            limits,
            campaign: Campaign::default(),
            uses_every_core: false,
        };
        let cancel = CancelOnDrop::default();
        let is_cancelled = cancel.flag();
        self.asked = Some(Request { subject, _cancel: cancel });
        self.worker.request(move || {
            Some(WholeRuns { study: Study::run(&level, &plan, &is_cancelled, || ())?, origin })
        });
    }
}
