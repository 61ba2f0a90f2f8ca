//! Another version of an open map, whose differences are shown.

use std::sync::Arc;

use formats::{Map, Transform};
use level::align::shift_between;

use crate::editing::Document;
use crate::worker::{ByIdentity, Repaint, Worker};

pub struct Comparison {
    /// As in "changed since the last commit".
    pub name: String,
    pub(super) map: ByIdentity<Map>,
}

/// Reads the other version in the background, since that may mean asking git.
pub(super) struct Comparer {
    loader: Worker<Result<Comparison, String>>,
    pub(super) current: Option<Comparison>,
}

impl Comparer {
    pub(super) fn new(repaint: &Repaint) -> Comparer {
        Comparer { loader: Worker::new("Reading the other version", repaint), current: None }
    }

    pub(super) fn start(
        &mut self,
        name: String,
        document: &Document,
        load: impl FnOnce() -> Result<Map, String> + Send + 'static,
    ) {
        // Notes that are kept beside the file are in no other version of it, and are no news.
        let annotated = document.keeps_notes_apart().then(|| document.map().clone());
        self.loader.request(move || {
            let mut other = load()?;
            if let Some(map) = annotated.filter(|_| other.details().notes.is_empty()) {
                let onto_other = Transform::shift(shift_between(&map, &other));
                other.details_mut().notes = map.details().clone().transformed(onto_other).notes;
            }
            Ok(Comparison { name, map: ByIdentity(Arc::new(other)) })
        });
    }

    /// Once the reading has ended: whether the comparison has begun, or why not.
    pub(super) fn take_outcome(&mut self) -> Option<Result<(), String>> {
        let loaded = self.loader.take()?.unwrap_or_else(|failure| Err(failure.to_string()));
        Some(loaded.map(|comparison| self.current = Some(comparison)))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.loader.is_busy()
    }
}
