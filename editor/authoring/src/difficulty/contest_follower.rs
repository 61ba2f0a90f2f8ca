//! Rounds of an open arena or duel after each edit: a few for a first answer, and then enough for a good one.

use std::sync::Arc;
use std::time::Duration;

use level::Level;
use sim::rating::Lineup;

use super::whole_runs::why_bots_cannot_play;
use crate::analysis::Analysis;
use crate::contest::{Contest, ContestPlan};
use crate::coordinates::Origin;
use crate::worker::{ByIdentity, CancelOnDrop, Repaint, Worker, WorkerFailure, on_a_pool_of_its_own};

const ROUNDS: [u32; 2] = [32, 240];
const DELAY: Duration = Duration::from_millis(400);

pub struct ContestRuns {
    pub contest: Contest,
    pub origin: Origin,
}

struct Request {
    subject: (ByIdentity<Level>, Lineup),
    origin: Origin,
    rounds_left: std::array::IntoIter<u32, { ROUNDS.len() }>,
    cancel: CancelOnDrop,
}

pub(crate) struct ContestFollower {
    worker: Worker<Option<ContestRuns>>,
    asked: Option<Request>,
    latest: Option<Arc<ContestRuns>>,
}

impl ContestFollower {
    pub(crate) fn new(repaint: &Repaint) -> ContestFollower {
        ContestFollower {
            worker: Worker::gathering("Playing rounds with bots", DELAY, repaint),
            asked: None,
            latest: None,
        }
    }

    pub(crate) fn latest(&self) -> Option<&Arc<ContestRuns>> {
        self.latest.as_ref()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// With no analysis, bots rest. After a failure there are no results until the next edit.
    pub(crate) fn follow(&mut self, analysis: Option<&Analysis>, lineup: Lineup) -> Option<WorkerFailure> {
        let mut failure = None;
        match self.worker.take() {
            Some(Ok(Some(found))) => self.latest = Some(Arc::new(found)),
            Some(Err(error)) => (self.latest, failure) = (None, Some(error)),
            Some(Ok(None)) | None => {}
        }
        let is_played = |analysis: &&Analysis| {
            Contest::suits(analysis.level.mode) && why_bots_cannot_play(&analysis.level).is_none()
        };
        match analysis.filter(is_played) {
            Some(analysis) if analysis.version.is_mid_gesture() => {}
            Some(analysis) => self.ask(analysis, lineup),
            None => (self.asked, self.latest) = (None, None),
        }
        failure
    }

    fn ask(&mut self, analysis: &Analysis, lineup: Lineup) {
        let subject = (ByIdentity(Arc::clone(&analysis.level)), lineup);
        self.asked.take_if(|asked| asked.subject != subject);
        let asked = self.asked.get_or_insert_with(|| Request {
            subject,
            origin: analysis.origin,
            rounds_left: ROUNDS.into_iter(),
            cancel: CancelOnDrop::default(),
        });
        // The worker wakes the interface when it is done, so nothing is missed by waiting for it.
        if self.worker.is_busy() {
            return;
        }
        let Some(rounds) = asked.rounds_left.next() else { return };
        let Lineup { persona, reflexes, players, seed } = lineup;
        let plan = ContestPlan { personas: vec![persona], reflexes, players, seed, rounds };
        let (level, origin, cancel) = (Arc::clone(&analysis.level), asked.origin, asked.cancel.flag());
        self.worker.request(move || {
            let contest = on_a_pool_of_its_own(|| Contest::play(&level, &plan, &cancel, || ())).ok()??;
            Some(ContestRuns { contest, origin })
        });
    }
}
