//! Applying problems' fixes, whose patches need the map analysed and so are made in the background.

use std::collections::VecDeque;

use formats::Patch;
use level::{Level, Setup};

use crate::editing::{Version, Workbench};
use crate::notice::Notice;
use crate::validation::{Fix, Validator};
use crate::worker::{Wake, Worker};

#[derive(Clone, Debug)]
pub enum Mending {
    One(Fix),
    AllSafeFixes,
}

pub(super) struct Mender {
    worker: Worker<(Version, Option<Patch>)>,
    /// The first is being worked on.
    pub(super) waiting: VecDeque<Mending>,
}

impl Mender {
    pub(super) fn new(wake: &Wake) -> Mender {
        Mender { worker: Worker::new("Making the fix", wake), waiting: VecDeque::new() }
    }

    /// Applies a finished patch as one step, and starts on the next. One made for an older version is made again.
    pub(super) fn follow(
        &mut self,
        bench: &mut Workbench,
        setup: &Setup,
        validator: &Validator,
    ) -> Option<Notice> {
        // An edit would end the drag.
        if self.waiting.is_empty() || bench.dragged().is_some() {
            return None;
        }
        bench.finish_typing();
        let notice = match self.worker.take() {
            Some(Ok((version, patch))) if version == bench.committed().version => {
                self.waiting.pop_front().and_then(|mending| apply(&mending, patch, bench))
            }
            Some(Err(failure)) => self.waiting.pop_front().map(|_| Notice::warning(failure)),
            Some(Ok(_)) | None => None,
        };
        if let Some(mending) = self.waiting.front().filter(|_| !self.worker.is_busy()).cloned() {
            let (map, version) = (bench.map().clone(), bench.committed().version);
            let (setup, validator) = (setup.clone(), validator.clone());
            self.worker.request(move || {
                let (level, _) = Level::lenient(map, &setup);
                let patch = match mending {
                    Mending::One(fix) => fix.patch(&level.map, &level.layout),
                    Mending::AllSafeFixes => Some(validator.safe_fixes(&level)),
                };
                (version, patch.filter(|patch| !patch.is_empty()))
            });
        }
        notice
    }
}

fn apply(mending: &Mending, patch: Option<Patch>, bench: &mut Workbench) -> Option<Notice> {
    let (label, if_done, if_nothing_to_do) = match mending {
        Mending::One(fix) => (fix.label, None, None),
        Mending::AllSafeFixes => {
            ("Safe fixes", Some("Applied the safe fixes"), Some("No problem has a safe fix"))
        }
    };
    match patch.map(|patch| bench.apply(label, &patch)) {
        Some(Ok(())) => if_done.map(Notice::plain),
        Some(Err(error)) => Some(Notice::warning(error)),
        None => if_nothing_to_do.map(Notice::plain),
    }
}
