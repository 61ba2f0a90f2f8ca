//! Applying problems' fixes, whose patches need the map analysed and so are made in the background.
//!
//! A fix counts as made from the moment it is asked for: whatever would next read or change the map waits for it
//! first, so edits, undo and saves keep their order.

use formats::Patch;
use level::{Level, Setup};

use crate::editing::Workbench;
use crate::notice::Notice;
use crate::validation::{Fix, Validator};
use crate::worker::{Repaint, Worker, WorkerFailure};

#[derive(Clone, Debug)]
pub enum FixRequest {
    One(Fix),
    AllSafe,
}

type Outcome = Result<(FixRequest, Option<Patch>), WorkerFailure>;

pub(super) struct Fixer {
    worker: Worker<(FixRequest, Option<Patch>)>,
    pub(super) notices: Vec<Notice>,
}

impl Fixer {
    pub(super) fn new(repaint: &Repaint) -> Fixer {
        Fixer { worker: Worker::new("Making the fix", repaint), notices: Vec::new() }
    }

    pub(super) fn start(
        &mut self,
        request: FixRequest,
        bench: &Workbench,
        setup: Setup,
        validator: Validator,
    ) {
        let map = bench.map().clone();
        self.worker.request(move || {
            let (level, _) = Level::lenient(map, &setup);
            let patch = match &request {
                FixRequest::One(fix) => fix.patch(&level.map, &level.layout),
                FixRequest::AllSafe => Some(validator.safe_fixes(&level)),
            };
            (request, patch.filter(|patch| !patch.is_empty()))
        });
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(super) fn apply_if_ready(&mut self, bench: &mut Workbench) {
        self.notices.extend(self.worker.take().and_then(|outcome| apply(outcome, bench)));
    }

    pub(super) fn wait_and_apply(&mut self, bench: &mut Workbench) {
        self.notices.extend(self.worker.wait().and_then(|outcome| apply(outcome, bench)));
    }
}

fn apply(outcome: Outcome, bench: &mut Workbench) -> Option<Notice> {
    let (request, patch) = match outcome {
        Ok(made) => made,
        Err(failure) => return Some(Notice::warning(failure)),
    };
    let (label, if_done, if_nothing_to_do) = match request {
        FixRequest::One(fix) => (fix.label, None, None),
        FixRequest::AllSafe => {
            ("Safe fixes", Some("Applied the safe fixes"), Some("No problem has a safe fix"))
        }
    };
    match patch.map(|patch| bench.apply(label, &patch)) {
        Some(Ok(())) => if_done.map(Notice::plain),
        Some(Err(error)) => Some(Notice::warning(error)),
        None => if_nothing_to_do.map(Notice::plain),
    }
}
