//! Balancing an open map on a worker. What it finds is a proposal, which lapses when the map, its kit or its bots change.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use level::kit::Kit;
use level::{Level, ModeKind, Setup};
use sim::rating::Lineup;

use crate::balancing::{Balance, CannotBalance};
use crate::difficulty::why_rooms_are_not_rated;
use crate::editing::{Version, Workbench};
use crate::notice::Notice;
use crate::words::capitalised;
use crate::worker::{ByIdentity, CancelOnDrop, Repaint, Worker, on_a_pool_of_its_own};

/// All that a proposal rests on.
type Subject = (Version, ByIdentity<Kit>, Option<ModeKind>, Lineup);

struct Attempt {
    subject: Subject,
    percent_done: Arc<AtomicUsize>,
    proposal: Option<Arc<Balance>>,
    _cancel: CancelOnDrop,
}

pub struct Balancer {
    /// A cancelled job has neither a result nor a reason.
    worker: Worker<Result<Option<Balance>, String>>,
    attempt: Option<Attempt>,
    repaint: Repaint,
}

fn subject(bench: &Workbench, setup: &Setup, lineup: Lineup) -> Subject {
    (bench.committed().version, ByIdentity(Arc::clone(&setup.kit)), setup.mode, lineup)
}

impl Balancer {
    pub(super) fn new(repaint: &Repaint) -> Balancer {
        Balancer {
            worker: Worker::new("Balancing the rooms", repaint),
            attempt: None,
            repaint: repaint.clone(),
        }
    }

    pub(super) fn start(&mut self, bench: &Workbench, setup: &Setup, lineup: Lineup) {
        let (cancel, percent_done) = (CancelOnDrop::default(), Arc::new(AtomicUsize::new(0)));
        let (is_cancelled, percent, repaint) =
            (cancel.flag(), Arc::clone(&percent_done), self.repaint.clone());
        self.attempt = Some(Attempt {
            subject: subject(bench, setup, lineup),
            percent_done,
            proposal: None,
            _cancel: cancel,
        });
        let (map, setup) = (bench.map().clone(), setup.clone());
        self.worker.request(move || {
            let level = Arc::new(Level::lenient(map, &setup).0);
            let steps = Balance::steps(&level).map_err(|why| match why {
                CannotBalance::NoTargets => {
                    format!("{why}. Drag across the curve, or set one on the Rooms page")
                }
                CannotBalance::NoFights(_) => why.to_string(),
            })?;
            why_rooms_are_not_rated(&level).map_or(Ok(()), Err)?;
            let done = AtomicUsize::new(0);
            let on_step = || {
                percent
                    .fetch_max(100 * (done.fetch_add(1, Ordering::Relaxed) + 1) / steps, Ordering::Relaxed);
                repaint.request();
            };
            on_a_pool_of_its_own(|| Balance::find(&level, lineup, &is_cancelled, on_step))
        });
    }

    /// Whether it is at work or has a proposal.
    pub fn is_in_use(&self) -> bool {
        self.attempt.is_some()
    }

    /// The share that is done, while it works.
    pub fn progress(&self) -> Option<f32> {
        let attempt = self.attempt.as_ref().filter(|attempt| attempt.proposal.is_none())?;
        Some(attempt.percent_done.load(Ordering::Relaxed) as f32 / 100.0)
    }

    /// It is of the map as it is now.
    pub fn proposal(&self) -> Option<&Arc<Balance>> {
        self.attempt.as_ref()?.proposal.as_ref()
    }

    /// Stops the work, or drops the proposal.
    pub fn discard(&mut self) {
        self.attempt = None;
    }

    pub(super) fn accept(
        &mut self,
        bench: &mut Workbench,
        setup: &Setup,
        lineup: Lineup,
    ) -> Option<Arc<Balance>> {
        let attempt = self.attempt.take().filter(|attempt| attempt.subject == subject(bench, setup, lineup));
        let proposal = attempt?.proposal?;
        bench.edit_details("Balance", |details| proposal.apply(details));
        Some(proposal)
    }

    pub(super) fn follow(&mut self, bench: &Workbench, setup: &Setup, lineup: Lineup) -> Option<Notice> {
        let result = self.worker.take();
        let attempt = self.attempt.as_mut()?;
        let notice = match result {
            _ if attempt.subject != subject(bench, setup, lineup) => {
                Notice::plain("The map or its bots have changed, so its balancing was dropped")
            }
            Some(Ok(Ok(proposal))) => {
                attempt.proposal = proposal.map(Arc::new);
                return None;
            }
            Some(Ok(Err(why))) => Notice::warning(capitalised(&why)),
            Some(Err(failure)) => Notice::warning(failure),
            None => return None,
        };
        self.discard();
        Some(notice)
    }
}
