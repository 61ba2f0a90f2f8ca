//! Applying problems' fixes and adding locks, whose patches need the map analysed and so are made in the background.
//!
//! A fix counts as made from the moment it is asked for: whatever would next read or change the map waits for it
//! first, so edits, undo and saves keep their order.

use formats::{Patch, Pos};
use level::{Level, Setup};
use sim::generator::{AddedLock, add_lock_and_key};

use crate::editing::Workbench;
use crate::naming::Naming;
use crate::notice::Notice;
use crate::validation::{Fix, Validator};
use crate::words::capitalised;
use crate::worker::{Repaint, Worker, WorkerFailure};

#[derive(Clone, Debug)]
pub enum FixRequest {
    One(Fix),
    AllSafe,
    /// On the door at this tile if there is one, and else wherever it matters most.
    LockAndKey(Option<Pos>),
}

/// What a request comes to.
#[derive(Default)]
struct Made {
    label: &'static str,
    patch: Option<Patch>,
    notice: Option<String>,
    /// The ids of objects to select, so that they are seen.
    added: Vec<String>,
    /// The room that it digs a way to.
    connects: Option<String>,
}

pub(super) struct Fixer {
    worker: Worker<Made>,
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
        self.worker.request(move || make(request, &Level::lenient(map, &setup).0, &validator));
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

fn make(request: FixRequest, level: &Level, validator: &Validator) -> Made {
    match request {
        FixRequest::One(fix) => {
            let patch = fix.patch(&level.map, &level.layout);
            let notice = patch.is_none().then(|| "That fix finds nothing that it can do".to_owned());
            Made { label: fix.label, patch, notice, connects: fix.connects, added: Vec::new() }
        }
        FixRequest::AllSafe => {
            let patch = validator.safe_fixes(level);
            let notice =
                if patch.is_empty() { "No problem has a safe fix" } else { "Applied the safe fixes" };
            Made {
                label: "Safe fixes",
                patch: Some(patch),
                notice: Some(notice.to_owned()),
                ..Made::default()
            }
        }
        FixRequest::LockAndKey(tile) => match add_lock_and_key(level, tile) {
            Ok(added) => Made {
                label: "Add a lock and key",
                patch: Some(Patch::between(&level.map, &added.level.map, Pos::ZERO)),
                notice: describe(&added),
                added: added.locks.into_iter().chain([added.key]).collect(),
                connects: None,
            },
            Err(why) => Made { notice: Some(capitalised(&why.to_string())), ..Made::default() },
        },
    }
}

fn describe(AddedLock { level, locks, key }: &AddedLock) -> Option<String> {
    let naming = Naming::of(level);
    let title = |id: &str| Some(naming.title(level.layout.things().with_id(id)?));
    let doors = if locks.len() > 1 { format!(" on {} doors", locks.len()) } else { String::new() };
    Some(format!("Added {}{doors}, and {}", title(locks.first()?)?, title(key)?))
}

fn apply(outcome: Result<Made, WorkerFailure>, bench: &mut Workbench) -> Option<Notice> {
    let Made { label, patch, notice, added, connects } = match outcome {
        Ok(made) => made,
        Err(failure) => return Some(Notice::warning(failure)),
    };
    let applied = patch.filter(|patch| !patch.is_empty()).map(|patch| match connects {
        Some(room) => bench.apply_connection(&format!("{label} {room}"), &patch),
        None => bench.apply(label, &patch),
    });
    if let Some(Err(error)) = applied {
        return Some(Notice::warning(error));
    }
    if !added.is_empty() {
        bench.select_objects(added.into_iter().collect());
    }
    notice.map(Notice::plain)
}
