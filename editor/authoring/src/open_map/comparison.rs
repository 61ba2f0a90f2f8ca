//! Another version of an open map, whose differences are shown.

use std::sync::Arc;

use formats::Map;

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
        load: impl FnOnce() -> Result<Map, String> + Send + 'static,
    ) {
        self.loader.request(move || Ok(Comparison { name, map: ByIdentity(Arc::new(load()?)) }));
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
